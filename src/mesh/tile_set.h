#pragma once

#include <map>
#include <string>
#include <vector>

#include "media/image.h"

namespace goanna::mesh {

/// Collects the distinct images of a game's tiles, never holding more than kMaxTileBytes.
class TileSet {
public:
    /// Starts with kWhiteTile and the placeholder.
    TileSet();

    /// The image's index. Past kMaxTiles, the placeholder's.
    uint16_t add(const media::Image& image);

    /// The size that loses nothing of three tiles in four, if the budget allows it.
    int common_size() const;

    /// All at common_size(), with colour under their transparent texels.
    std::vector<media::Image> finish() const;

private:
    void shrink_to_budget();

    std::vector<media::Image> images_;
    std::map<std::string, uint16_t> by_hash_;
    int largest_size_;
    bool overflowed_ = false;
};

}  // namespace goanna::mesh
