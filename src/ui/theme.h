#pragma once

#include "base/colour.h"

/// The colours of Goanna's own screens.
namespace goanna::ui::theme {

constexpr Rgba kInk{240, 244, 248}, kPanel{10, 16, 24, 170}, kAccent{244, 190, 110};

}  // namespace goanna::ui::theme
