#include "world/map.h"

#include <algorithm>

namespace goanna::world {
namespace {

constexpr int kSunlight = 15;

int index_in_block(Vec3i node) {
    return Block::index(node.x & 15, node.y & 15, node.z & 15);
}

/// Changes to a map, made in copies of its blocks.
class Draft {
public:
    explicit Draft(const Map& map) : map_(map) {}

    Node node(Vec3i position) {
        const Block* block = visit(position).current;
        if (block == nullptr) return {};
        const int i = index_in_block(position);
        return {block->content[i], block->param1[i], block->param2[i]};
    }

    /// Its block must be in the map.
    void set(Vec3i position, Node node) {
        Entry& entry = visit(position);
        if (!entry.copy) {
            entry.copy = std::make_shared<Block>(*entry.current);
            entry.current = entry.copy.get();
        }
        const int i = index_in_block(position);
        entry.copy->content[i] = node.content;
        entry.copy->param1[i] = node.param1;
        entry.copy->param2[i] = node.param2;
    }

    ChangedBlocks changes() const {
        ChangedBlocks changed;
        for (const auto& [position, entry] : entries_) {
            if (entry.copy && *entry.copy != *map_.block(position)) {
                changed.emplace_back(position, entry.copy);
            }
        }
        return changed;
    }

private:
    struct Entry {
        const Block* current = nullptr;
        std::shared_ptr<Block> copy;
    };

    Entry& visit(Vec3i node) {
        const Vec3i position = block_of(node);
        if (last_ == nullptr || position != last_position_) {
            const auto [found, fresh] = entries_.try_emplace(position);
            if (fresh) found->second.current = map_.block(position);
            last_ = &found->second;
            last_position_ = position;
        }
        return *last_;
    }

    const Map& map_;
    std::unordered_map<Vec3i, Entry, Vec3iHash> entries_;
    Entry* last_ = nullptr;
    Vec3i last_position_;
};

/// Where in param1 a kind of light lies.
enum Bank : uint8_t { kDay = 0, kNight = 4 };

/// Mends one bank of light around a node that was set: takes away all that may have come through
/// the old node, then lets what is left at the rim of that darkness flow back.
class Relighter {
public:
    Relighter(Draft& draft, const NodeDefs& defs, Bank bank)
        : draft_(draft), defs_(defs), bank_(bank) {}

    /// Returns false, with the work half done, past kMaxRelitNodes.
    bool run(Vec3i position, Node old) {
        const Node node = draft_.node(position);
        const bool open_above = draft_.node(position + kFaceNormals[kUp]).content == kIgnore;
        // Of what lies beyond the map, only the old node's sunlight tells.
        const bool keeps_sun =
            open_above && level(old) == kSunlight && defs_[node.content].sunlight_propagates;
        store(position, node, keeps_sun ? kSunlight : 0);
        shine_from(position, draft_.node(position));
        return darken(position, level(old)) && spread();
    }

private:
    int level(Node node) const {
        const NodeDef& def = defs_[node.content];
        return std::max<int>(def.stores_light ? node.param1 >> bank_ & 15 : 0, def.light_source);
    }

    void store(Vec3i position, Node node, int level) {
        const NodeDef& def = defs_[node.content];
        if (!def.stores_light) return;
        node.param1 = (node.param1 & ~(15 << bank_)) | std::max<int>(level, def.light_source)
                                                           << bank_;
        draft_.set(position, node);
    }

    /// What a node with this level gives the one toward `face`. Sunlight falls undimmed.
    int passed_on(int level, int face, const NodeDef& receiver) const {
        const bool falls = bank_ == kDay && level == kSunlight && face == kDown;
        return falls && receiver.sunlight_propagates ? kSunlight : level - 1;
    }

    void shine_from(Vec3i position, Node node) {
        if (const int own = level(node); own > 1) shining_[own].push_back(position);
    }

    bool darken(Vec3i start, int start_level) {
        std::vector<std::pair<Vec3i, int>> queue{{start, start_level}};
        for (size_t next = 0; next < queue.size(); ++next) {
            if (++visits_ > kMaxRelitNodes) return false;
            const auto [position, lost] = queue[next];
            for (int face = 0; face < kFaceCount; ++face) {
                const Vec3i beside = position + kFaceNormals[face];
                Node node = draft_.node(beside);
                const NodeDef& def = defs_[node.content];
                const int own = level(node);
                if (own > def.light_source && own <= passed_on(lost, face, def)) {
                    store(beside, node, 0);
                    queue.emplace_back(beside, own);
                    node = draft_.node(beside);
                }
                shine_from(beside, node);
            }
        }
        return true;
    }

    /// Brightest first, so that each node is lit once.
    bool spread() {
        for (int own = kSunlight; own > 1; --own) {
            while (!shining_[own].empty()) {
                const Vec3i position = shining_[own].back();
                shining_[own].pop_back();
                if (level(draft_.node(position)) == own) light_neighbours(position, own);
                if (visits_ > kMaxRelitNodes) return false;
            }
        }
        return true;
    }

    void light_neighbours(Vec3i position, int own) {
        for (int face = 0; face < kFaceCount; ++face) {
            const Vec3i beside = position + kFaceNormals[face];
            const Node node = draft_.node(beside);
            const NodeDef& def = defs_[node.content];
            const int offered = passed_on(own, face, def);
            if (!def.light_propagates || !def.stores_light || offered <= level(node)) continue;
            store(beside, node, offered);
            shining_[offered].push_back(beside);
            ++visits_;
        }
    }

    Draft& draft_;
    const NodeDefs& defs_;
    Bank bank_;
    /// By level.
    std::array<std::vector<Vec3i>, kSunlight + 1> shining_;
    size_t visits_ = 0;
};

bool treat_light_alike(const NodeDef& p, const NodeDef& q) {
    return p.stores_light == q.stores_light && p.light_source == q.light_source &&
           p.light_propagates == q.light_propagates &&
           p.sunlight_propagates == q.sunlight_propagates;
}

ChangedBlocks edited(const Map& map, Vec3i position, Node node, const NodeDefs& defs) {
    const Node old = map.node(position);
    const NodeDef &before = defs[old.content], &after = defs[node.content];
    if (after.stores_light) node.param1 = before.stores_light ? old.param1 : 0;
    if (!treat_light_alike(before, after)) {
        Draft relit(map);
        relit.set(position, node);
        if (Relighter(relit, defs, kDay).run(position, old) &&
            Relighter(relit, defs, kNight).run(position, old)) {
            return relit.changes();
        }
    }
    Draft plain(map);
    plain.set(position, node);
    return plain.changes();
}

}  // namespace

const Block* Map::block(Vec3i position) const {
    const auto found = blocks_.find(position);
    return found == blocks_.end() ? nullptr : found->second.get();
}

Node Map::node(Vec3i position) const {
    const Block* found = block(block_of(position));
    if (found == nullptr) return {};
    const int i = index_in_block(position);
    return {found->content[i], found->param1[i], found->param2[i]};
}

ChangedBlocks Map::set_node(Vec3i position, Node node, const NodeDefs& defs) {
    if (!contains(block_of(position))) return {};
    ChangedBlocks changed = edited(*this, position, node, defs);
    for (const auto& [place, copy] : changed) put(place, copy);
    return changed;
}

std::vector<Vec3i> Map::sweep(Vec3i centre, int radius, size_t count) {
    std::vector<Vec3i> dropped;
    for (size_t seen = 0; seen < std::min(count, blocks_.bucket_count()); ++seen) {
        next_bucket_ = (next_bucket_ + 1) % blocks_.bucket_count();
        for (auto entry = blocks_.begin(next_bucket_); entry != blocks_.end(next_bucket_);
             ++entry) {
            const Vec3i offset = entry->first - centre;
            const int64_t x = offset.x, y = offset.y, z = offset.z;
            if (x * x + y * y + z * z > radius * radius) dropped.push_back(entry->first);
        }
    }
    for (const Vec3i position : dropped) blocks_.erase(position);
    return dropped;
}

}  // namespace goanna::world
