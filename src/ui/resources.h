#pragma once

#include <string>
#include <string_view>

#include "ui/canvas.h"

namespace goanna::ui {

/// What the interface takes from a game's media.
class Resources {
public:
    virtual ~Resources() = default;

    /// Of a texture expression. Null while it is being made, and for an empty expression.
    virtual ImagePtr image(std::string_view expression) = 0;
    /// A file that replaces something of the client's own. Null unless the game has it.
    virtual ImagePtr game_image(std::string_view /*name*/) { return nullptr; }
    /// Into the player's language. Colour escapes stay.
    virtual std::string translate(std::string_view text) = 0;
    virtual void play_sound(std::string_view name) = 0;
};

}  // namespace goanna::ui
