#include "world/node_metadata.h"

#include "base/bytes.h"
#include "base/error.h"

namespace goanna::world {
namespace {

constexpr int kNone = 0, kVersion = 2;
/// What a node or a field costs besides its text.
constexpr size_t kOverheadBytes = 128;
/// How often one `${key}` may lead to another, as in Luanti.
constexpr int kIndirections = 2;

std::optional<std::string_view> key_in(std::string_view text) {
    if (!text.starts_with("${") || !text.ends_with('}')) return std::nullopt;
    return text.substr(2, text.size() - 3);
}

std::string_view take_inventory_text(ByteReader& in) {
    constexpr std::string_view kEnd = "\nEndInventory\n";
    const std::string_view rest = ByteReader(in).rest();
    if (rest.starts_with(kEnd.substr(1))) return in.bytes(kEnd.size() - 1);
    const size_t end = rest.find(kEnd);
    if (end == rest.npos) throw DecodeError("a node's inventory has no end");
    return in.bytes(end + kEnd.size());
}

Vec3i node_in(Vec3i block, int index) {
    return block * kBlockSize + Vec3i{index & 15, index >> 4 & 15, index >> 8 & 15};
}

}  // namespace

void NodeMetadata::put_block(Vec3i block, std::string_view list) {
    drop_block(block);
    blocks_[block];
    read(list, block);
}

void NodeMetadata::drop_block(Vec3i block) {
    const auto dropped = blocks_.extract(block);
    if (!dropped) return;
    for (const auto& [node, entry] : dropped.mapped()) bytes_ -= entry.bytes;
}

void NodeMetadata::change(std::string_view list) {
    read(list, std::nullopt);
}

void NodeMetadata::clear(Vec3i node) {
    const Entry* entry = find(node);
    if (!entry) return;
    bytes_ -= entry->bytes;
    blocks_[block_of(node)].erase(node);
}

void NodeMetadata::read(std::string_view list, std::optional<Vec3i> block) {
    ByteReader in(list, "node metadata");
    const int version = in.u8();
    if (version == kNone) return;
    if (version != kVersion)
        throw DecodeError("node metadata has version {}, not {}", version, kVersion);
    for (int nodes = in.u16(); nodes > 0; --nodes) {
        const Vec3i node = block ? node_in(*block, in.u16()) : in.v3s16();
        clear(node);
        Entry entry;
        for (uint32_t fields = in.u32(); fields > 0; --fields) {
            const std::string_view key = in.str(), value = in.long_str();
            in.flag();  // private
            entry.bytes += key.size() + value.size() + kOverheadBytes;
            if (bytes_ + entry.bytes <= kMaxNodeMetadataBytes) entry.fields.emplace(key, value);
        }
        entry.inventory_text = take_inventory_text(in);
        entry.bytes += entry.inventory_text.size() + kOverheadBytes;
        const auto home = blocks_.find(block_of(node));
        if (home == blocks_.end()) continue;
        if (bytes_ + entry.bytes > kMaxNodeMetadataBytes)
            throw DecodeError("node metadata takes more than {} MB", kMaxNodeMetadataBytes >> 20);
        bytes_ += entry.bytes;
        home->second.emplace(node, std::move(entry));
    }
}

const NodeMetadata::Entry* NodeMetadata::find(Vec3i node) const {
    const auto block = blocks_.find(block_of(node));
    if (block == blocks_.end()) return nullptr;
    const auto found = block->second.find(node);
    return found == block->second.end() ? nullptr : &found->second;
}

std::string_view NodeMetadata::field(Vec3i node, std::string_view key) const {
    const Entry* entry = find(node);
    for (int step = 0; entry; ++step) {
        const auto found = entry->fields.find(key);
        if (found == entry->fields.end()) break;
        const auto next = key_in(found->second);
        if (!next || step == kIndirections) return found->second;
        key = *next;
    }
    return {};
}

std::string_view NodeMetadata::resolve(Vec3i node, std::string_view text) const {
    const auto key = key_in(text);
    return key ? field(node, *key) : text;
}

const Inventory* NodeMetadata::inventory(Vec3i node) const {
    const Entry* entry = find(node);
    if (!entry) return nullptr;
    if (entry->inventory) return &*entry->inventory;
    Inventory& parsed = entry->inventory.emplace();
    try {
        parsed.update(entry->inventory_text);
    } catch (const DecodeError&) {
        // It stays empty.
    }
    if (bytes_ + parsed.bytes() > kMaxNodeMetadataBytes) parsed = {};
    entry->bytes += parsed.bytes();
    bytes_ += parsed.bytes();
    return &parsed;
}

}  // namespace goanna::world
