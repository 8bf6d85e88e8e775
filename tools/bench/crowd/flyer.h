#pragma once

#include <memory>

#include "visitor.h"

namespace goanna::crowd {

struct Flight {
    /// Radians from +Z.
    float heading = 0;
    /// Nodes: from the spawn to the start, flown in a second, and of the viewing range.
    float spread = 0, speed = 0, range = 0;
};

/// Flies straight, following the ground, and fetches far terrain with the client's own feeds. It
/// meshes nothing.
std::unique_ptr<Visitor> make_flyer(uint16_t port, const std::string& name, const Flight& flight);

}  // namespace goanna::crowd
