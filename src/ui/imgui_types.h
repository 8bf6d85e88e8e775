#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>

#include "base/colour.h"

namespace goanna::ui {

inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

inline ImU32 to_imgui(Rgba colour) {
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

}  // namespace goanna::ui
