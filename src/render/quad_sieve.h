#pragma once

#include <span>
#include <vector>

#include "base/coords.h"
#include "far/patch_mesh.h"
#include "render/camera.h"
#include "render/skyline.h"

namespace goanna::render {

/// Whether some face of this kind inside the box can be turned towards the eye.
inline bool may_face_eye(int face, const far::Box& box, glm::vec3 eye) {
    const int axis = face <= kDown ? 1 : face <= kWest ? 0 : 2;
    return face % 2 == 0 ? eye[axis] > box.min[axis] : eye[axis] < box.max[axis];
}

/// Culls far land quad by quad. That costs a twentieth of what a software renderer takes to find
/// that a quad does not show.
struct QuadSieve {
    glm::vec3 eye;
    const Frustum& frustum;
    const Skyline& skyline;

    /// Adds to `kept` those that may show.
    void sift(std::span<const far::Quad> quads, std::vector<far::Quad>& kept) const;
};

}  // namespace goanna::render
