#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "media/textures.h"
#include "mesh/node_look.h"
#include "mesh/tile_set.h"

namespace goanna::mesh {

/// Resolves tile definitions, evaluating each texture once.
class SurfaceMaker {
public:
    /// A tile, and the cheapest way to treat its alpha that changes nothing.
    struct Picture {
        uint16_t tile;
        world::AlphaMode needs;
    };

    explicit SurfaceMaker(const media::Library& library) : textures_(library) {}

    Picture picture(const world::TileDef& tile, bool opaque);
    Surface surface(const world::NodeDef& node, const world::TileDef& base,
                    const world::TileDef& overlay = {});

    /// The index in palettes() of the node's palette, or 0 if it uses none.
    uint16_t palette(const world::NodeDef& node);

    const TileSet& tiles() const { return tiles_; }
    const std::vector<Palette>& palettes() const { return palettes_; }
    const std::vector<AwaitedTile>& awaited() const { return awaited_; }

private:
    /// Texture, animation type, width, height and length; whether alpha is ignored.
    using PictureKey = std::tuple<std::string, world::TileAnimation::Type, int, int, float, bool>;

    Layer layer(const world::NodeDef& node, const world::TileDef& tile, world::AlphaMode alpha);

    media::Textures textures_;
    TileSet tiles_;
    std::vector<AwaitedTile> awaited_;
    std::map<PictureKey, Picture> pictures_;
    std::vector<Palette> palettes_{1};
    std::map<std::string, uint16_t> palette_indices_;
};

}  // namespace goanna::mesh
