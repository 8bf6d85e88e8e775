#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/nametag.h"

struct ImDrawData;
struct ImFont;

namespace goanna::ui {

struct Progress {
    std::string step;
    /// 0 to 1, where it can be told.
    std::optional<float> share;
};

/// What is drawn over the world. Owns the ImGui context. Each frame: begin(), any parts, end().
class Overlay {
public:
    Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    void begin(int width, int height, double now);
    ImDrawData* end();

    void loading_screen(const Progress& progress);
    void nametag(const Nametag& tag);
    /// Centred lines near the bottom of the frame.
    void notice(const std::string& text);
    /// A cross, turned when it is over an object.
    void crosshair(bool on_object);
    /// Lines of figures, over a graph of frame times in milliseconds, oldest first.
    void debug_panel(const std::vector<std::string>& lines, std::span<const float> frame_ms);

private:
    ImFont* text_font_ = nullptr;
    ImFont* title_font_ = nullptr;
    double now_ = 0;
};

}  // namespace goanna::ui
