#pragma once

#include <glm/vec3.hpp>

namespace goanna::ui {

/// From how an item stands in a slot: in degrees about X, then Y, then Z.
struct ItemTurn {
    glm::vec3 angle{0}, per_second{0};

    friend bool operator==(const ItemTurn&, const ItemTurn&) = default;
};

}  // namespace goanna::ui
