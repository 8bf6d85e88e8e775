#include "mesh/tile_set.h"

#include <algorithm>
#include <bit>

#include "base/encoding.h"
#include "base/log.h"
#include "media/image_ops.h"
#include "media/textures.h"

namespace goanna::mesh {
namespace {

constexpr uint16_t kPlaceholderTile = 1;
/// Up to this size, an image that must be stretched gets twice the room, to keep its pixels even.
constexpr unsigned kLargestDoubled = 64;

static_assert((kMaxTiles + kMaxLaterFrames) * kMinTileSize * kMinTileSize * sizeof(Rgba) <=
              kMaxTileBytes);

int square_side(const media::Image& image, int largest) {
    const unsigned width = image.width, height = image.height;
    unsigned side = std::bit_ceil(std::max(width, height));
    if (side <= kLargestDoubled && (side % width != 0 || side % height != 0)) side *= 2;
    return std::clamp<int>(side, kMinTileSize, largest);
}

std::string hash_of(const media::Image& image) {
    const auto* bytes = reinterpret_cast<const char*>(image.pixels.data());
    return sha1({bytes, image.pixels.size() * sizeof(Rgba)}) + std::to_string(image.width);
}

}  // namespace

TileSet::TileSet() {
    add(media::Image::filled(1, 1, kWhite));
    add(media::placeholder_image());
}

uint16_t TileSet::add(const media::Image& image, TileMotion motion, bool shared) {
    std::string hash = hash_of(image);
    for (const media::Image& frame : motion.later_frames) hash = sha1(hash + hash_of(frame));
    hash += ' ' + std::to_string(motion.frame_ms);
    if (!shared) hash += ' ' + std::to_string(images_.size());
    if (const auto found = by_hash_.find(hash); found != by_hash_.end()) return found->second;
    if (images_.size() == kMaxTiles) {
        if (!overflowed_) log::warning("node textures past the first {} are not shown", kMaxTiles);
        overflowed_ = true;
        return kPlaceholderTile;
    }
    if (later_frames_ + motion.later_frames.size() > kMaxLaterFrames) motion = {};
    later_frames_ += motion.later_frames.size();

    const auto index = static_cast<uint16_t>(images_.size());
    by_hash_.emplace(std::move(hash), index);
    images_.push_back(image);
    motions_.push_back(std::move(motion));
    shrink(index);
    bytes_ += bytes_of(index);
    shrink_to_budget();
    return index;
}

size_t TileSet::bytes_of(size_t tile) const {
    const size_t side = square_side(images_[tile], largest_size_);
    return side * side * sizeof(Rgba) * (1 + motions_[tile].later_frames.size());
}

void TileSet::shrink(size_t tile) {
    const int width = std::min(images_[tile].width, largest_size_);
    const int height = std::min(images_[tile].height, largest_size_);
    if (width == images_[tile].width && height == images_[tile].height) return;
    images_[tile] = media::resized(images_[tile], width, height);
    for (media::Image& frame : motions_[tile].later_frames) {
        frame = media::resized(frame, width, height);
    }
}

void TileSet::shrink_to_budget() {
    while (bytes_ > kMaxTileBytes) {
        largest_size_ /= 2;
        bytes_ = 0;
        for (size_t tile = 0; tile < images_.size(); ++tile) {
            shrink(tile);
            bytes_ += bytes_of(tile);
        }
    }
}

void TileSet::finish(Appearances& appearances) const {
    appearances.tiles = images_;
    appearances.motions = motions_;
    for (size_t tile = 0; tile < images_.size(); ++tile) {
        const int side = square_side(images_[tile], largest_size_);
        const auto make_square = [side](media::Image& image) {
            image = media::resized(image, side, side);
            media::bleed_colours(image);
        };
        make_square(appearances.tiles[tile]);
        std::ranges::for_each(appearances.motions[tile].later_frames, make_square);
    }
}

}  // namespace goanna::mesh
