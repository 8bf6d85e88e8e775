#pragma once

#include <string>

#include "ui/screen.h"

namespace goanna::ui {

/// Typing and pasting stop here.
constexpr size_t kMaxFieldBytes = 1 << 16;

/// Text that the player edits, by Dear ImGui. The caller draws the background.
struct TextField {
    enum class Kind : uint8_t { line, password };

    struct Outcome {
        bool changed = false;
        /// Enter was pressed. The field keeps the keyboard.
        bool entered = false;
        bool focused = false;
    };

    Kind kind = Kind::line;
    std::string text;

    /// Draws it and lets the player edit it. Its address identifies it from frame to frame.
    Outcome show(Screen& screen, Rect rect, Font font, Rgba colour = kWhite);
    /// Takes the keyboard at the next show(), with the cursor at the end.
    void focus() { wants_focus = true; }
    /// Replaces the text, even while it is being edited.
    void set(std::string new_text);
    /// No field has the keyboard afterwards.
    static void drop_focus();

    bool wants_focus = false, replaced = false;
};

}  // namespace goanna::ui
