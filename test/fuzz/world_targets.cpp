#include "base/compress.h"
#include "fuzz/target.h"
#include "mesh/appearances.h"
#include "world/block_codec.h"
#include "world/node_metadata.h"
#include "world/object_commands.h"
#include "world/samples.h"

namespace goanna::fuzz {
namespace {

using namespace std::string_literals;
using namespace world;

enum Definitions : uint8_t { kNodeList, kOneNode };

/// The first byte is one of Definitions, or the protocol of a list of items.
void run_definitions(std::string_view input) {
    ByteReader in(input);
    const uint8_t kind = in.u8();
    if (kind == kNodeList) {
        NodeDefs::decode(in.rest());
    } else if (kind == kOneNode) {
        // No lengths have to agree here, so the fields can grow.
        const NodeDefs defs = NodeDefs::decode(listing({{0, std::string(in.rest())}}));
        mesh::build_appearances(defs, media::Library()).mean_colours(0, UINT8_MAX);
    } else {
        const ItemDefs defs = ItemDefs::decode(in.rest(), kind);
        if (const auto& tool = defs["old"].tool) dig_time({{"cracky", 2}}, *tool);
    }
}

Seeds definition_seeds() {
    return {"\0"s + listing({{1, record("a")}, {300, record("b")}}), "\1" + record("a"),
            char{41} + definitions(41), char{43} + definitions(43), char{53} + definitions(53)};
}

void run_inventory(std::string_view input) {
    static const ItemDefs defs;
    Inventory inventory;
    inventory.update("List old 1\nItem stone\nEndInventoryList\nEndInventory\n");
    inventory.update(input);
    const ItemDef def = inventory.stack("main", 0).definition(defs);
    require(std::isfinite(def.range), "an item's range is finite");
    if (def.tool) dig_time({{"cracky", 1}}, *def.tool);
}

Seeds inventory_seeds() {
    const auto holding = [](const std::string& item) {
        return "KeepList old\nList main 3\nWidth 3\nItem " + item +
               "\nEmpty\nKeep\nEndInventoryList\nEndInventory\n";
    };
    return {holding(R"("a b" 2 3 "\u0001range\u00024.5\u0003wield_scale\u0002(1, 2, 3)\u0003")"),
            holding("pick 1 0 \1tool_capabilities\2"
                    R"({"full_punch_interval":1,"damage_groups":{"fleshy":2},)"
                    R"("groupcaps":{"cracky":{"maxlevel":2,"times":[null,1.5]}}})"),
            holding("pick 1 0 \1wear_color\2"
                    R"({"blend":"linear","color_stops":{"0.5":"#ff0000ff"}})")};
}

/// The first byte is 0 for a new object, and else a command follows.
void run_object(std::string_view input) {
    ByteReader in(input);
    if (in.flag()) {
        decode_object_command(in.rest());
    } else {
        decode_object_introduction(in.rest());
    }
}

Seeds object_seeds() {
    const std::string zeros(240, '\0');
    ByteWriter introduction;
    introduction.u8(0).u8(1).str("ann").bytes(zeros.substr(0, 29)).u8(1).long_str("\4\0\7"s);
    Seeds seeds{introduction.take(), "\1\0\4"s + zeros};
    for (char code = 1; code <= 13; ++code) seeds.push_back("\1"s + code + zeros.substr(0, 64));
    return seeds;
}

enum BlockInput : uint8_t { kCompressed, kParts, kChanges };

/// The first byte is a BlockInput. The parts are a header, a pattern of nodes, and metadata.
void run_block(std::string_view input) {
    ByteReader in(input);
    const uint8_t kind = in.u8();
    NodeMetadata metadata;
    if (kind == kChanges) {
        metadata.put_block({}, "\0"s);
        metadata.change(in.rest());
    } else {
        std::string data(kind == kParts ? in.bytes(5) : in.rest()), list;
        if (kind == kParts) {
            data += repeated(in.str(), size_t{4} * kBlockVolume);
            data = zstd_compress(data.append(in.rest()));
        }
        decode_block(data, &list);
        metadata.put_block({}, list);
    }
    metadata.resolve({}, "${a}");
    metadata.inventory({});
}

Seeds block_seeds() {
    ByteWriter node;
    node.u32(2).str("a").long_str("${b}").u8(0).str("b").long_str("text").u8(1);
    node.bytes("List main 1\nEmpty\nEndInventoryList\nEndInventory\n");
    return {"\0"s + encode_block({}), "\1\0\0\0\2\2\0\1x\2\0\1\0\0"s + node.data(),
            "\2\2\0\1\0\0\0\0\0\0"s + node.data()};
}

}  // namespace

Targets world_targets() {
    constexpr std::string_view kInventoryWords =
        "List KeepList Item Empty Keep Width EndInventoryList\n EndInventory\n \\u00 ${a} "
        "description inventory_image";
    return {{"definitions", run_definitions, definition_seeds(), "[fill:8x32:red dig_immediate"},
            {"inventories", run_inventory, inventory_seeds(), kInventoryWords},
            {"objects", run_object, object_seeds(), "upright_sprite cube mesh wielditem node"},
            {"blocks", run_block, block_seeds(), kInventoryWords}};
}

}  // namespace goanna::fuzz
