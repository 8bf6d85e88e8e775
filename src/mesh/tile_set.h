#pragma once

#include <map>
#include <string>
#include <vector>

#include "mesh/appearances.h"

namespace goanna::mesh {

/// Collects the distinct images of a game's tiles, never holding more than kMaxTileBytes.
class TileSet {
public:
    /// Starts with kWhiteTile and the placeholder.
    TileSet();

    /// The tile's index. Past kMaxTiles, the placeholder's; past kMaxLaterFrames, it stands still.
    /// Tiles that look the same have one index, if they are `shared`.
    uint16_t add(const media::Image& image, TileMotion motion = {}, bool shared = true);

    /// Fills in `tiles` and `motions`, with colour under the transparent texels.
    void finish(Appearances& appearances) const;

private:
    size_t bytes_of(size_t tile) const;
    void shrink(size_t tile);
    void shrink_to_budget();

    std::vector<media::Image> images_;
    std::vector<TileMotion> motions_;
    std::map<std::string, uint16_t> by_hash_;
    int largest_size_ = kMaxTileSize;
    size_t bytes_ = 0, later_frames_ = 0;
    bool overflowed_ = false;
};

}  // namespace goanna::mesh
