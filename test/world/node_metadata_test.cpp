#include "world/node_metadata.h"

#include "base/bytes.h"
#include "base/error.h"
#include "support/property.h"

namespace goanna::world {
namespace {

constexpr Vec3i kBlock{-1, 2, 0}, kChest{-15, 34, 3}, kSign{-16, 32, 0};
constexpr const char* kStocked =
    "List main 2\nWidth 0\nEmpty\nItem dirt 7\nEndInventoryList\nEndInventory\n";

void write_node(ByteWriter& out, const std::map<std::string, std::string>& fields,
                const char* inventory = "EndInventory\n") {
    out.u32(fields.size());
    for (const auto& [key, value] : fields) out.str(key).long_str(value).u8(0);
    out.bytes(inventory);
}

std::string block_list() {
    ByteWriter out;
    write_node(out.u8(2).u16(2).u16(0x321), {{"infotext", "A chest"}}, kStocked);
    write_node(out.u16(0), {{"text", "Hello"}, {"infotext", "${text}"}, {"loop", "${loop}"}});
    return out.take();
}

std::string change_of(Vec3i node, const char* inventory = "EndInventory\n") {
    ByteWriter out;
    write_node(out.u8(2).u16(1).v3s16(node), {{"text", "Changed"}}, inventory);
    return out.take();
}

struct Metadata : testing::Test {
    NodeMetadata nodes;

    Metadata() { nodes.put_block(kBlock, block_list()); }
};

TEST_F(Metadata, ComesWithABlock) {
    EXPECT_EQ(nodes.field(kChest, "infotext"), "A chest");
    EXPECT_EQ(nodes.inventory(kChest)->stack("main", 1).count, 7);
    EXPECT_EQ(nodes.field(kChest, "text"), "");
    EXPECT_EQ(nodes.inventory({0, 0, 0}), nullptr);
}

TEST_F(Metadata, AFieldMayStandForAnother) {
    EXPECT_EQ(nodes.field(kSign, "infotext"), "Hello");
    EXPECT_EQ(nodes.field(kSign, "loop"), "${loop}");
    EXPECT_EQ(nodes.resolve(kSign, "${text}"), "Hello");
    EXPECT_EQ(nodes.resolve(kSign, "${text}!"), "${text}!");
}

TEST_F(Metadata, AChangeReplacesOneNodeOfAKnownBlock) {
    nodes.change(change_of(kChest));
    nodes.change(change_of({500, 0, 0}));
    EXPECT_EQ(nodes.field(kChest, "text"), "Changed");
    EXPECT_EQ(nodes.inventory(kChest)->find("main"), nullptr);
    EXPECT_EQ(nodes.field(kSign, "text"), "Hello");
    EXPECT_EQ(nodes.field({500, 0, 0}, "text"), "");
}

TEST_F(Metadata, GoesWithItsNodeOrBlock) {
    nodes.clear(kChest);
    EXPECT_EQ(nodes.inventory(kChest), nullptr);
    EXPECT_EQ(nodes.field(kSign, "text"), "Hello");
    nodes.put_block(kBlock, std::string(1, '\0'));
    EXPECT_EQ(nodes.field(kSign, "text"), "");
    nodes.change(change_of(kSign));
    nodes.drop_block(kBlock);
    EXPECT_EQ(nodes.field(kSign, "text"), "");
}

TEST_F(Metadata, AMalformedInventoryIsEmpty) {
    nodes.change(change_of(kChest, "List main 1\nEndInventory\n"));
    EXPECT_EQ(nodes.inventory(kChest)->find("main"), nullptr);
    EXPECT_EQ(nodes.field(kChest, "text"), "Changed");
}

TEST_F(Metadata, OpenedInventoriesCountTowardsTheLimit) {
    const auto opens = [&](int index) {
        const Vec3i node = kSign + Vec3i{index % 16, index / 16, 0};
        nodes.change(change_of(node, "List main 65536\nEndInventoryList\nEndInventory\n"));
        return nodes.inventory(node)->find("main") != nullptr;
    };
    const int most = kMaxNodeMetadataBytes / (65536 * sizeof(ItemStack));
    for (int i = 0; i < most; ++i) EXPECT_TRUE(opens(i));
    EXPECT_FALSE(opens(most));
    nodes.clear(kSign);
    EXPECT_TRUE(opens(most));
}

TEST_F(Metadata, BrokenListsAreRefused) {
    const std::string whole = block_list();
    for (size_t size = 0; size < whole.size(); ++size)
        EXPECT_THROW(nodes.put_block(kBlock, whole.substr(0, size)), DecodeError) << size;
    test::check_property([&](uint8_t place, char byte) {
        std::string list = whole;
        list[place % list.size()] = byte;
        try {
            nodes.put_block(kBlock, list);
        } catch (const DecodeError&) {
        }
        nodes.put_block(kBlock, whole);
        RC_ASSERT(nodes.field(kChest, "infotext") == "A chest");
    });
}

}  // namespace
}  // namespace goanna::world
