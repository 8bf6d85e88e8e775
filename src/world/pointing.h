#pragma once

// What a player points at, and what placing a node there is likely to do.

#include "world/item_defs.h"
#include "world/node_shapes.h"
#include "world/objects.h"

namespace goanna::world {

/// In nodes. An item that reaches farther is cut to this.
constexpr float kMaxPointingRange = 256;

/// In Luanti's positions.
struct Ray {
    glm::dvec3 origin{0};
    /// Of length 1.
    glm::dvec3 direction{0, 0, 1};
    double length = 0;
};

struct Pointed {
    enum class Kind : uint8_t { nothing, node, object };

    Kind kind = Kind::nothing;
    /// The node, and the place in front of the face that was hit.
    Vec3i under, above;
    ObjectId object = 0;
};

/// Its orientation without any scale.
glm::dmat3 rotation_of(const Object& object);

/// The first node or object along the ray that `item` can point at.
Pointed point(const Ray& ray, const ItemDef& item, const Map& map, const NodeDefs& defs,
              const std::vector<const Object*>& objects);

struct Placement {
    enum class Outcome : uint8_t {
        /// Only the server can tell what will happen.
        unknown,
        failed,
        placed,
    };
    Outcome outcome = Outcome::unknown;
    Vec3i position;
    Node node;
};

struct Placer {
    glm::dvec3 feet{0};
    /// A sneaking player builds against a node that would otherwise take the click.
    bool sneaking = false;
};

Placement predict_placement(const Pointed& pointed, const ItemStack& stack, const ItemDef& item,
                            const Placer& placer, const Map& map, const NodeDefs& defs);

}  // namespace goanna::world
