#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "mesh/appearances.h"
#include "world/node_defs.h"

namespace goanna::far {

using Material = mesh::MeanColours;

/// A game's nodes and their looks. Any thread may read it.
struct Materials {
    std::shared_ptr<const world::NodeDefs> defs;
    std::shared_ptr<const mesh::Appearances> appearances;

    /// Nothing for air, and for a name that the game does not define.
    std::optional<Material> find(std::string_view name, uint8_t param2 = 0) const {
        const std::optional<world::ContentId> id = defs->find(name);
        if (!id || *id == world::kAir || *id == world::kIgnore) return std::nullopt;
        return appearances->mean_colours(*id, param2);
    }
};

}  // namespace goanna::far
