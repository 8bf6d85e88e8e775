#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>

#include "client/controls.h"

struct SDL_TouchFingerEvent;

namespace goanna::client {

/// Follows the first finger on a touch screen: a drag turns the view, and a tap is short or long.
class Finger {
public:
    void add(const SDL_TouchFingerEvent& event, Controls& controls);
    /// After a frame's events. `now_ms` is on their clock.
    void finish(uint32_t now_ms, Controls& controls);
    void lift() { touch_.reset(); }

private:
    struct Touch {
        int64_t finger;
        uint32_t start_ms;
        glm::vec2 start;
        bool dragged = false, held = false;
    };
    std::optional<Touch> touch_;
};

}  // namespace goanna::client
