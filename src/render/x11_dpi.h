#pragma once

#include <optional>

namespace goanna::render {

/// Xft.dpi, by which X11 desktops tell their scale. SDL knows only a monitor's physical size.
std::optional<float> x11_dpi();

}  // namespace goanna::render
