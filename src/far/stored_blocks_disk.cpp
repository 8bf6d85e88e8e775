#include "far/stored_blocks_disk.h"

#include "base/log.h"
#include "far/stored_blocks_codec.h"
#include "world/block_codec.h"

namespace goanna::far {
namespace {

std::optional<BlockLod> try_decode_lod(std::string_view data) {
    try {
        return decode_lod(data);
    } catch (const DecodeError&) {
        return std::nullopt;
    }
}

}  // namespace

void StoreDisk::open() {
    file_ = options_.folder /
            world::block_store_name(options_.server, options_.map_seed, *materials_.defs);
    names_ = world::NameOrder(*materials_.defs);
    recipe_ = lod_recipe(materials_);
    std::vector<Vec3i> regions;
    attempt([&](world::BlockStore& store) { regions = store.regions(); });
    listings.post(std::move(regions));
}

void StoreDisk::write(const std::vector<StoreChange>& changes) {
    attempt([&](world::BlockStore& store) {
        std::vector<Row> rows;
        for (const auto& [position, block, lod] : changes) {
            Row& row = rows.emplace_back(Row{.position = position, .recipe = recipe_});
            if (!block) continue;
            row.block = world::encode_block(names_.to_ranks(*block));
            const bool whole = lod && lod->finest == kFinestVoxelLevel;
            row.prepared = encode_lod(whole ? *lod : reduce_block(*block, *materials_.appearances));
        }
        store.write(rows);
    });
    queued_changes -= changes.size();
    for (const StoreChange& change : changes) queued_blocks -= change.block != nullptr;
}

void StoreDisk::load(Vec3i region, int level) {
    LoadedRegion loaded{region, level};
    attempt([&](world::BlockStore& store) { read_region(store, loaded); });
    loads.post(std::move(loaded));
}

void StoreDisk::attempt(const std::function<void(world::BlockStore&)>& work) {
    while (!failed_) {
        try {
            try {
                if (!store_) store_.emplace(file_, options_.disk_budget_bytes);
                return work(*store_);
            } catch (const world::DamagedDatabase& damage) {
                if (++rebuilds_ > kMaxStoreRebuilds) throw;
                store_.reset();
                world::Database::set_aside(file_);
                log::warning("the block store was set aside and starts afresh: {}", damage.what());
            }
        } catch (const std::exception& error) {
            store_.reset();
            failed_ = true;
            log::warning("visited land will not be remembered this time: {}", error.what());
        }
    }
}

void StoreDisk::read_region(world::BlockStore& store, LoadedRegion& loaded) {
    loaded.blocks.clear();
    std::vector<Row> rebuilt;
    std::unordered_map<std::string, BlockLodPtr> made;  // rock, air and sea repeat
    for (Row& row : store.read_prepared(loaded.region)) {
        const auto twin = row.recipe == recipe_ ? made.find(row.prepared) : made.end();
        if (twin != made.end()) {
            loaded.blocks.emplace_back(row.position, twin->second);
            continue;
        }
        auto lod = row.recipe == recipe_ ? try_decode_lod(row.prepared) : std::nullopt;
        if (!lod) {
            lod = rebuild(store, row);
            rebuilt.push_back(row);
        }
        if (!lod) continue;
        const auto shared = std::make_shared<BlockLod>(lod->coarsened(loaded.level));
        loaded.blocks.emplace_back(row.position, made[row.prepared] = shared);
    }
    if (!rebuilt.empty()) store.write(rebuilt);
}

/// Mends the row. If its block is damaged too, the row is left as one that deletes itself.
std::optional<BlockLod> StoreDisk::rebuild(world::BlockStore& store, Row& row) const {
    row.block = store.read_block(row.position);
    try {
        BlockLod lod =
            reduce_block(names_.to_ids(world::decode_block(row.block)), *materials_.appearances);
        row.prepared = encode_lod(lod);
        row.recipe = recipe_;
        return lod;
    } catch (const DecodeError&) {
        row.block.clear();
        return std::nullopt;
    }
}

}  // namespace goanna::far
