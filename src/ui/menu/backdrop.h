#pragma once

#include "ui/canvas.h"

namespace goanna::ui {

/// Blocky mountains at dawn, painted at the first call.
const ImagePtr& backdrop();
/// Fills the frame with it.
void draw_backdrop(Canvas canvas);

}  // namespace goanna::ui
