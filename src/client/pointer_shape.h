#pragma once

#include <map>
#include <memory>

struct SDL_Cursor;

namespace goanna::client {

/// Gives the system's pointer the shape that the interface has asked ImGui for.
class PointerShape {
public:
    /// Between frames.
    void follow();

private:
    /// By ImGuiMouseCursor.
    std::map<int, std::shared_ptr<SDL_Cursor>> cursors_;
    int shown_ = 0;
};

}  // namespace goanna::client
