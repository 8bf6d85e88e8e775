#pragma once

#include "ui/menu/widgets.h"
#include "ui/overlay.h"

/// What the pages of the menus have in common.
namespace goanna::ui::page {

constexpr Rgba kPanel{14, 20, 33, 238};
constexpr Rect kContent{{68, 92}, {892, 444}};
constexpr float kRowHeight = 34;

/// Draws the panel, the title and the button that leads back. Returns whether that or Escape was
/// pressed.
bool frame(Widgets& widgets, std::string_view title);
/// The place of a button at the foot, counted from the right.
Rect action(int index);
/// Writes `label` in the first `label_width` of a row, and returns the rest of it.
Rect labelled(Widgets& widgets, std::string_view label, Rect row, float label_width);
/// A message of the program's, as a sentence.
std::string sentence(std::string text);

/// The loading screen. Returns whether the player has cancelled.
bool show_progress(Widgets& widgets, const Progress& progress, bool may_cancel = true);

/// A question or a report that takes the place of a page.
struct Dialog {
    std::string title, text;
    /// Escape means the first.
    std::vector<std::string> answers{"OK"};
    /// Of the last answer. A dangerous one does not start with the focus.
    Widgets::Look look = Widgets::Look::primary;
    bool shown = false;

    /// Returns the answer, once there is one.
    std::optional<size_t> show(Widgets& widgets);
};

}  // namespace goanna::ui::page
