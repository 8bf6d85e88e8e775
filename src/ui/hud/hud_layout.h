#pragma once

#include <optional>
#include <vector>

#include "net/interface_messages.h"
#include "ui/text_layout.h"

namespace goanna::ui {

/// Of one element. The rest are left out.
constexpr int kMaxStatbarIcons = 256, kMaxHudSlots = 256;

/// Where the parts of a HUD element lie, in pixels.
class HudLayout {
public:
    struct StatbarPiece {
        Rect rect, uv;
        /// Drawn with the second image.
        bool spent = false;
    };
    struct SlotRow {
        Rect background;
        int first_index = 0;
        std::vector<Rect> slots;
    };

    /// The element must outlive it.
    HudLayout(const net::HudElement& element, glm::vec2 frame, float scale);

    /// For a waypoint, in place of the element's position.
    void anchor_at(glm::vec2 point) { anchor_ = point; }

    /// Of something that size, by the element's alignment and offset.
    Rect place(glm::vec2 size) const;
    Rect image(glm::vec2 image_size) const;
    Rect compass() const;
    Rect minimap() const;
    TextStyle text_style() const;
    std::vector<StatbarPiece> statbar(glm::vec2 image_size) const;
    SlotRow slots(int first_index, int count) const;
    /// In two rows if one would be wider than the frame.
    std::vector<SlotRow> hotbar(int count) const;
    /// Around each slot.
    float slot_padding() const;

private:
    /// A negative length is a percentage of the frame's.
    glm::vec2 or_percentage(glm::vec2 stated, glm::vec2 pixels) const;

    const net::HudElement& element_;
    glm::vec2 frame_, anchor_;
    float scale_;
};

/// A waypoint's second line, or nothing if it has none.
std::optional<std::string> waypoint_distance(const net::HudElement& element, double nodes);

}  // namespace goanna::ui
