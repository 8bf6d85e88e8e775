#pragma once

#include <vector>

#include "mesh/block_mesher.h"

namespace goanna::test {

inline world::NodeDef node_def(const std::string& name, world::DrawType type,
                               const std::string& texture) {
    world::NodeDef def{.name = name, .draw_type = type};
    def.stores_light = type != world::DrawType::normal;
    def.alpha = def.stores_light ? world::AlphaMode::clip : world::AlphaMode::opaque;
    for (world::TileDef& tile : def.tiles) tile.texture = texture;
    return def;
}

/// A few nodes of each kind, whose textures need no files.
struct SmallGame {
    using enum world::DrawType;
    static constexpr const char* kHoled = "[combine:2x1:0,0=[fill\\:1x1\\:green";

    world::NodeDefs defs;
    world::ContentId stone = defs.add(node_def("stone", normal, "[fill:1x1:gray"));
    world::ContentId dirt = defs.add(node_def("dirt", normal, "[fill:1x1:brown"));
    world::ContentId leaves = defs.add(node_def("leaves", allfaces_optional, kHoled));
    world::ContentId glass = defs.add(node_def("glass", glasslike, kHoled));
    world::ContentId grass = defs.add(node_def("grass", plantlike, kHoled));
    world::ContentId water = add_liquid("water", liquid, "water", "#0000ffa0");
    world::ContentId stream = add_liquid("stream", flowing_liquid, "water", "#0000ffa0");
    world::ContentId lava = add_liquid("lava", liquid, "lava", "orange");

    world::ContentId add_liquid(const std::string& name, world::DrawType type,
                                const std::string& source, const std::string& colour) {
        world::NodeDef def = node_def(name, type, "[fill:1x1:" + colour);
        def.alpha = world::AlphaMode::blend;
        def.liquid_source = source;
        return defs.add(def);
    }
};

/// 3 x 3 x 3 blocks of sunlit air. Coordinates are from the middle block's lowest corner.
class Scene {
public:
    Scene() {
        for (size_t i = 0; i < around.size(); ++i) {
            blocks_[i].content.fill(world::kAir);
            blocks_[i].param1.fill(15);
            around[i] = &blocks_[i];
        }
    }
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    void set(Vec3i node, world::ContentId id, uint8_t light = 15, uint8_t param2 = 0) {
        const Vec3i offset = block_of(node);
        world::Block& block = blocks_[mesh::around_index(offset.x, offset.y, offset.z)];
        const int index = world::Block::index(node.x & 15, node.y & 15, node.z & 15);
        block.content[index] = id;
        block.param1[index] = light;
        block.param2[index] = param2;
    }

    /// Both corners are included.
    void fill(Vec3i low, Vec3i high, world::ContentId id, uint8_t light = 15) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) set({x, y, z}, id, light);
            }
        }
    }

    void remove(Vec3i offset) {
        around[mesh::around_index(offset.x, offset.y, offset.z)] = nullptr;
    }

    mesh::Around around{};

private:
    std::vector<world::Block> blocks_{27};
};

}  // namespace goanna::test
