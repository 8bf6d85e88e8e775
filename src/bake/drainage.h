#pragma once

#include "bake/noise.h"
#include "bake/work.h"

namespace goanna::bake {

/// Where water goes. It ends at the outlets, which must include the grid's whole border.
struct Drainage {
    /// Every cell but the outlets, each after the cell that it drains to.
    std::vector<int> order;
    /// The cell that each drains to. An outlet names itself.
    Grid<int> receiver;
    /// The cells that drain through each, itself included.
    Field area;
};

/// `sea` and the border.
Mask outlets_of(Mask sea);

/// The order in which water rising from the outlets reaches the cells, running down into each
/// hollow as it spills over (Barnes and others, "Priority-flood", 2014).
std::vector<int> flood_order(const Field& height, const Mask& outlets);

/// Drains each cell to a neighbour that is earlier in `order`, or an outlet. `chance` picks among
/// the steep ways down, since always taking the steepest draws lines at multiples of 45 degrees.
Drainage drain(const Field& height, std::vector<int> order, const Noise& chance, const Work& work);

}  // namespace goanna::bake
