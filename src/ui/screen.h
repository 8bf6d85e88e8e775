#pragma once

#include <map>
#include <span>

#include "ui/canvas.h"
#include "ui/events.h"

struct ImDrawData;
struct ImFont;

namespace goanna::ui {

/// All that is drawn over the world. Owns the ImGui context, with one window that fills the frame.
/// Each frame: begin(), any drawing, end().
class Screen {
public:
    /// Throws Error.
    Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    /// `scale` is the pixels that a unit of the interface covers.
    void begin(glm::vec2 size, float scale, double now, Events events = {});
    ImDrawData* end();
    /// That the frame's draw commands refer to, by index.
    std::span<const media::Picture> pictures() const { return pictures_; }

    Canvas canvas();
    Fonts& fonts() { return fonts_; }
    /// A part that has acted on something takes it out.
    Events& events() { return events_; }
    float scale() const { return scale_; }
    double now() const { return now_; }
    /// A font whose size is given in units.
    Font font(float units = 16) const;

    /// For ImGui's text editing: the font, with the letters of `text` and those just typed.
    ImFont* editing_font(Font font, std::string_view text);

private:
    void feed_imgui();

    Fonts fonts_;
    std::map<Font, std::unique_ptr<ImFont>> editing_fonts_;
    std::vector<media::Picture> pictures_;
    Events events_;
    float scale_ = 1;
    double now_ = 0;
};

}  // namespace goanna::ui
