#pragma once

#include "far/survey.h"
#include "media/image.h"

namespace goanna::far {

// Maps with a pixel for each cell, and north at the top. They are slow: run them on a worker.

/// The land in its own colours, lit from the north-west. It is clear where nothing is known.
media::Image paint_surface(Survey& survey, const CellArea& area);
/// The more air a column holds, the greener. The area's level must be 0.
media::Image paint_radar(Survey& survey, const CellArea& area);

}  // namespace goanna::far
