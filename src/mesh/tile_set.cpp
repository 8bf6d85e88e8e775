#include "mesh/tile_set.h"

#include <algorithm>
#include <bit>

#include "base/encoding.h"
#include "base/log.h"
#include "media/image_ops.h"
#include "media/textures.h"
#include "mesh/appearances.h"

namespace goanna::mesh {
namespace {

constexpr uint16_t kPlaceholderTile = 1;

media::Image at_most(const media::Image& image, int size) {
    return media::resized(image, std::min(image.width, size), std::min(image.height, size));
}

std::string hash_of(const media::Image& image) {
    const auto* bytes = reinterpret_cast<const char*>(image.pixels.data());
    return sha1({bytes, image.pixels.size() * sizeof(Rgba)}) + std::to_string(image.width);
}

}  // namespace

TileSet::TileSet() : largest_size_(kMaxTileSize) {
    add(media::Image::filled(1, 1, kWhite));
    add(media::placeholder_image());
}

uint16_t TileSet::add(const media::Image& image) {
    std::string hash = hash_of(image);
    if (const auto found = by_hash_.find(hash); found != by_hash_.end()) return found->second;
    if (images_.size() == kMaxTiles) {
        if (!overflowed_) log::warning("node textures past the first {} are not shown", kMaxTiles);
        overflowed_ = true;
        return kPlaceholderTile;
    }
    const auto index = static_cast<uint16_t>(images_.size());
    by_hash_.emplace(std::move(hash), index);
    images_.push_back(at_most(image, largest_size_));
    shrink_to_budget();
    return index;
}

void TileSet::shrink_to_budget() {
    if (images_.size() * largest_size_ * largest_size_ * sizeof(Rgba) <= kMaxTileBytes) return;
    largest_size_ /= 2;
    for (media::Image& image : images_) image = at_most(image, largest_size_);
}

int TileSet::common_size() const {
    std::vector<unsigned> sizes = {kMinTileSize};
    for (size_t i = kPlaceholderTile + 1; i < images_.size(); ++i) {
        sizes.push_back(std::max(images_[i].width, images_[i].height));
    }
    const auto quartile = sizes.begin() + static_cast<ptrdiff_t>(sizes.size() * 3 / 4);
    std::nth_element(sizes.begin(), quartile, sizes.end());
    return std::max<int>(kMinTileSize, std::bit_ceil(*quartile));
}

std::vector<media::Image> TileSet::finish() const {
    const int size = common_size();
    std::vector<media::Image> tiles;
    tiles.reserve(images_.size());
    for (const media::Image& image : images_) {
        tiles.push_back(media::resized(image, size, size));
        media::bleed_colours(tiles.back());
    }
    return tiles;
}

}  // namespace goanna::mesh
