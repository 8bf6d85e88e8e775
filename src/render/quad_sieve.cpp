#include "render/quad_sieve.h"

namespace goanna::render {
namespace {

far::Box box_of(const far::Quad& quad) {
    const glm::vec3 corner(quad.x - far::kQuadOrigin, quad.y, quad.z - far::kQuadOrigin);
    const int face = quad.face(), length = quad.length();
    return {corner, corner + (face <= kDown   ? glm::vec3(length, 0, quad.depth)
                              : face <= kWest ? glm::vec3(0, quad.depth, length)
                                              : glm::vec3(length, quad.depth, 0))};
}

}  // namespace

void QuadSieve::sift(std::span<const far::Quad> quads, std::vector<far::Quad>& kept) const {
    for (const far::Quad& quad : quads) {
        const far::Box box = box_of(quad);
        if (may_face_eye(quad.face(), box, eye) && frustum.touches(box) && !skyline.hides(box))
            kept.push_back(quad);
    }
}

}  // namespace goanna::render
