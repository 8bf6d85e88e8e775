#pragma once

// A tiny game, and land made of it.

#include <functional>

#include "far/block_lod.h"
#include "far/feed.h"
#include "media/library.h"

namespace goanna::far::fixtures {

constexpr world::ContentId kStone = 0, kGrass = 1, kWater = 2, kLeaves = 3;
constexpr Rgba kStoneColour{120, 120, 120}, kGrassColour{40, 160, 40}, kLeafColour{10, 90, 10};
constexpr std::string_view kRevision = "0123456789abcdef0123456789abcdef01234567";

/// t:stone, t:grass, t:water and t:leaves.
inline const Materials& materials() {
    static const Materials kMaterials = [] {
        auto defs = std::make_shared<world::NodeDefs>();
        const auto define = [&](world::ContentId id, const char* name, world::DrawType type,
                                const char* colour) {
            world::NodeDef def{.name = name, .draw_type = type};
            def.stores_light = type != world::DrawType::normal;
            if (type == world::DrawType::liquid) {
                def.liquid_type = world::LiquidType::source;
                def.liquid_source = name;
                def.alpha = world::AlphaMode::blend;
            }
            for (world::TileDef& tile : def.tiles)
                tile.texture = std::string("[fill:16x16:") + colour;
            defs->set(id, def);
        };
        define(kStone, "t:stone", world::DrawType::normal, "#787878");
        define(kGrass, "t:grass", world::DrawType::normal, "#28a028");
        define(kWater, "t:water", world::DrawType::liquid, "#2040c0a0");
        define(kLeaves, "t:leaves", world::DrawType::allfaces, "#0a5a0a");
        return Materials{defs, std::make_shared<mesh::Appearances>(
                                   mesh::build_appearances(*defs, media::Library()))};
    }();
    return kMaterials;
}

/// Y of the topmost ground node at (x, z).
using Relief = std::function<int(int x, int z)>;
constexpr int kDry = -32768;

inline TilePtr make_tile(TileKey key, const Relief& relief, int sea_level = kDry) {
    Tile tile{.key = key,
              .palette = {{},
                          *materials().find("t:grass"),
                          *materials().find("t:stone"),
                          *materials().find("t:water")}};
    for (int i = 0; i < kCellCount; ++i) {
        const int ground = relief(key.min_x() + i % kCells * key.step() + key.step() / 2,
                                  key.min_z() + i / kCells * key.step() + key.step() / 2);
        tile.samples[i] = {static_cast<int16_t>(ground), static_cast<int16_t>(sea_level), 1, 2,
                           static_cast<uint8_t>(sea_level > ground ? 3 : 0)};
    }
    tile.measure();
    return std::make_shared<Tile>(std::move(tile));
}

/// Everything that is not stone or grass is in full daylight.
inline world::BlockPtr make_block(Vec3i position,
                                  const std::function<world::ContentId(Vec3i)>& content_at) {
    auto block = std::make_shared<world::Block>();
    for (int i = 0; i < world::kBlockVolume; ++i) {
        block->content[i] = content_at(position * kBlockSize + Vec3i{i & 15, i >> 4 & 15, i >> 8});
        block->param1[i] = block->content[i] > kGrass ? 15 : 0;
    }
    return block;
}

inline world::BlockPtr make_ground_block(Vec3i position, const Relief& relief) {
    int heights[kBlockSize][kBlockSize];
    for (int i = 0; i < kCellCount; ++i) {
        heights[i >> 4][i & 15] =
            relief(position.x * kBlockSize + (i & 15), position.z * kBlockSize + (i >> 4));
    }
    return make_block(position, [&](Vec3i node) {
        const int ground = heights[node.z & 15][node.x & 15];
        return node.y > ground ? world::kAir : node.y == ground ? kGrass : kStone;
    });
}

inline BlockLodPtr lod_of(const world::Block& block) {
    return std::make_shared<BlockLod>(reduce_block(block, *materials().appearances));
}

/// For the player "ann", with the grant that `options` make.
inline FeedContext make_context(std::string_view options) {
    FeedContext context{.player = "ann", .materials = materials(), .grant = Grant::parse(options)};
    context.reach = context.grant.reach();
    return context;
}

}  // namespace goanna::far::fixtures
