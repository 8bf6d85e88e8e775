#include "client/live_map.h"

#include "base/error.h"
#include "base/log.h"
#include "client/clock.h"
#include "world/block_codec.h"
#include "world/node_shapes.h"

namespace goanna::client {
namespace {

/// Blocks are kept this far beyond the range that was asked for, which servers round up.
constexpr int kSpareBlocks = 4;
constexpr size_t kBlocksSweptPerFrame = 400;
constexpr int kMaxFaultsLogged = 10;
/// The map ends before this, and the heights of far terrain must fit 16 bits.
constexpr int kFarthestBlock = 2000;

}  // namespace

void LiveMap::receive(const net::BlockData& message) {
    const Vec3i position = message.position;
    received_.push_back(position);  // even a bad one, or the server would wait for ever
    const bool is_new = !map_.contains(position);
    if (is_new && map_.size() >= world::kMaxLiveBlocks) return dropped_.push_back(position);
    try {
        if (std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}) >
            kFarthestBlock) {
            throw DecodeError("it lies outside the world");
        }
        std::string metadata;
        const auto block =
            std::make_shared<const world::Block>(world::decode_block(message.data, &metadata));
        map_.put(position, block);
        terrain_.put_block(position, block);
        if (is_new) last_new_block_ = seconds_now();
        metadata_.put_block(position, metadata);
    } catch (const DecodeError& error) {
        if (++faults_ > kMaxFaultsLogged) return;
        log::warning("a fault in the block at {},{},{}: {}", position.x, position.y, position.z,
                     error.what());
    }
}

void LiveMap::receive(const net::NodeChange& message) {
    const world::Node node{message.content, message.param1, message.param2};
    last_edit_ = seconds_now();
    terrain_.put_edit(map_.set_node(message.position, node, defs_));
    if (!message.keep_metadata) metadata_.clear(message.position);
}

void LiveMap::receive(const net::NodeMetadataChanges& message) {
    try {
        metadata_.change(message.data);
    } catch (const DecodeError& error) {
        if (++faults_ <= kMaxFaultsLogged) log::warning("skipped node metadata: {}", error.what());
    }
}

void LiveMap::update(glm::dvec3 eye, int viewing_range) {
    const int radius = viewing_range / kBlockSize + 1 + kSpareBlocks;
    for (const Vec3i position :
         map_.sweep(block_of(world::node_at(eye)), radius, kBlocksSweptPerFrame)) {
        terrain_.drop_block(position);
        metadata_.drop_block(position);
        dropped_.push_back(position);
    }
    if (!received_.empty()) session_.send(net::GotBlocks{std::exchange(received_, {})});
    if (!dropped_.empty()) session_.send(net::DeletedBlocks{std::exchange(dropped_, {})});
}

}  // namespace goanna::client
