#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/nametag.h"
#include "ui/screen.h"

namespace goanna::ui {

struct Progress {
    std::string step;
    /// 0 to 1, where it can be told.
    std::optional<float> share;
};

void draw_nametag(Screen& screen, const Nametag& tag);
/// Centred lines near the bottom of the frame.
void draw_notice(Screen& screen, const std::string& text);
/// Lines of figures, over a graph of frame times in milliseconds, oldest first. Returns its height.
float draw_debug_panel(Screen& screen, const std::vector<std::string>& lines,
                       std::span<const float> frame_ms);

}  // namespace goanna::ui
