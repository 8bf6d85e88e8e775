#pragma once

#include <glm/vec2.hpp>

namespace goanna::ui {

/// In pixels, from the top left corner of the frame.
struct Rect {
    glm::vec2 min{0}, max{0};

    static Rect at(glm::vec2 corner, glm::vec2 size) { return {corner, corner + size}; }
    static Rect around(glm::vec2 centre, glm::vec2 size) { return at(centre - size / 2.F, size); }

    glm::vec2 size() const { return max - min; }
    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    glm::vec2 centre() const { return (min + max) / 2.F; }
    bool contains(glm::vec2 p) const {
        return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y;
    }
    Rect moved(glm::vec2 by) const { return {min + by, max + by}; }
    Rect grown(glm::vec2 by) const { return {min - by, max + by}; }
    Rect grown(float by) const { return grown({by, by}); }

    friend bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace goanna::ui
