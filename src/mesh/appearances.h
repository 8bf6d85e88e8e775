#pragma once

#include <vector>

#include "base/colour.h"
#include "media/image.h"
#include "media/library.h"
#include "mesh/node_look.h"
#include "world/node_defs.h"

namespace goanna::mesh {

constexpr int kMinTileSize = 16;
constexpr int kMaxTileSize = 512;
constexpr size_t kMaxTiles = 16384;
/// Further tiles whose file is missing keep the placeholder for good.
constexpr size_t kMaxAwaitedTiles = 1024;
/// Of one animation, and besides the first of each in all.
constexpr int kMaxFramesPerTile = 512;
constexpr size_t kMaxLaterFrames = 49152;
constexpr int kLongestFrameMs = 250000;
constexpr size_t kMaxTileBytes = size_t{64} << 20;
/// A node box keeps this many boxes of each list, and reaches no further than this from its node.
constexpr size_t kMaxBoxesPerList = 128;
constexpr float kMaxNodeReach = 8;
/// A mesh node keeps this many triangles, or pairs of them.
constexpr size_t kMaxQuadsPerModel = 16384;

/// Plain white, for quads that are all tint.
constexpr uint16_t kWhiteTile = 0;

/// What a node amounts to from afar.
enum class Bulk : uint8_t {
    /// Air, plants and small things.
    none,
    /// A full cube that hides what is behind it.
    opaque,
    /// Leaves, glass and other full cubes that can be seen through.
    foliage,
    liquid,
};

struct MeanColours {
    Rgba top, side;
};

/// What follows a tile's first image, if it is animated.
struct TileMotion {
    std::vector<media::Image> later_frames;
    int frame_ms = 0;
};

/// A tile made of a file that the server has not sent, and may yet push.
struct AwaitedTile {
    uint16_t tile = 0;
    world::TileDef def;
    bool opaque = false;
};

/// The player's choices.
struct LookOptions {
    bool waving = false;
    /// Whether glass that leaves it open joins into large panes.
    bool connected_glass = false;
};

/// How every node of a game is drawn. Not changed once built, so any thread may read it.
struct Appearances {
    /// Distinct square images, each a power of two from kMinTileSize to kMaxTileSize across.
    /// Transparent texels have their neighbours' colour.
    std::vector<media::Image> tiles;
    /// By tile.
    std::vector<TileMotion> motions;
    std::vector<AwaitedTile> awaited;

    /// The unknown node comes first.
    std::vector<NodeLook> looks;
    /// Indices into `looks`, for all 65,536 content ids.
    std::vector<uint16_t> look_of;
    /// Of all 65,536 content ids. Apart from the looks, so that scanning a block stays in cache.
    std::vector<Traits> traits;
    std::vector<Palette> palettes;

    const NodeLook& look(world::ContentId id) const { return looks[look_of[id]]; }

    Bulk bulk(world::ContentId id) const;

    /// The mean of the node's textures, weighted by alpha, with overlays and colouring applied.
    /// Alpha is a liquid's mean opacity, and 255 for every other node.
    MeanColours mean_colours(world::ContentId id, uint8_t param2) const;

    /// The colour that multiplies a layer of a node with this param2.
    Rgba tint(const NodeLook& look, const Layer& layer, uint8_t param2) const {
        return layer.uses_palette ? palettes[look.palette][param2] : layer.colour;
    }
};

/// Slow: run it on a worker. A texture or model that is missing or broken becomes a placeholder.
Appearances build_appearances(const world::NodeDefs& defs, const media::Library& library,
                              const LookOptions& options = {});

/// The tiles and motions alone, with those that were awaited made again. Slow too.
Appearances with_pushed_tiles(const Appearances& appearances, const media::Library& library);

}  // namespace goanna::mesh
