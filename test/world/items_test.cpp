#include "base/bytes.h"
#include "base/error.h"
#include "support/property.h"
#include "world/inventory.h"
#include "world/samples.h"

namespace goanna::world {
namespace {

constexpr std::string_view kInventory =
    "List main 3\nWidth 0\nItem stone 99\nEmpty\nItem pick 1 200\nEndInventoryList\n"
    "List craft 1\nWidth 1\nEmpty\nEndInventoryList\nEndInventory\n";

TEST(ItemDefs, ReadsEveryProtocol) {
    for (const int protocol : {41, 43, 44, 50, 51, 53}) {
        SCOPED_TRACE(protocol);
        const ItemDefs defs = ItemDefs::decode(definitions(protocol), protocol);
        const ItemDef& pick = defs["old"];
        EXPECT_EQ(pick.short_description, "Pick");
        EXPECT_EQ(pick.wield_overlay.texture, "over.png");
        EXPECT_EQ(pick.place_param2, 7);
        EXPECT_EQ(pick.tool->digging.at("cracky").seconds.at(2), 1.5F);
        EXPECT_EQ(pick.use_sound.name, protocol >= 43 ? "use" : "");
        EXPECT_EQ(pick.pointabilities.nodes.names.size(), protocol >= 44);
        EXPECT_EQ(pick.wear_bar.has_value(), protocol >= 44);
        EXPECT_EQ(pick.inventory_image.animation.height, protocol >= 51 ? 4 : 1);
        EXPECT_EQ(defs["absent"].name, "unknown");
    }
}

TEST(ItemDefs, RefusesEveryTruncation) {
    const std::string data = definitions(53);
    for (size_t size = 0; size < data.size(); ++size)
        EXPECT_THROW(ItemDefs::decode(data.substr(0, size), 53), DecodeError) << size;
}

TEST(Items, CorruptionIsReadOrRefused) {
    const ItemDefs defs;
    const auto corrupt = [](std::string data) {
        for (int i = 0; i < 3; ++i)
            data[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, data.size()))] =
                *rc::gen::arbitrary<char>();
        return data;
    };
    test::check_property(
        [&] {
            ItemStack::parse(
                corrupt(
                    R"(a 1 0 "\u0001tool_capabilities\u0002{\"groupcaps\":{\"a\":{\"times\":[1]}}}\u0003")"))
                .definition(defs);
            try {
                ItemDefs::decode(corrupt(definitions(53)), 53);
            } catch (const DecodeError& error) {
                RC_ASSERT(*error.what() != '\0');
            }
            Inventory inventory;
            try {
                inventory.update(corrupt(std::string(kInventory)));
            } catch (const DecodeError&) {
                RC_ASSERT(inventory.list("main").stacks.empty());
            }
        },
        500);
}

TEST(DigTime, FollowsLevelsAndTheFastestGroup) {
    const ToolCapabilities tool{
        .digging = {{"cracky", {3, {{1, 3.F}, {2, 1.2F}}}}, {"crumbly", {1, {{3, 0.3F}}}}}};
    EXPECT_FLOAT_EQ(dig_time({{"cracky", 2}}, tool)->seconds, 0.4F);
    EXPECT_FLOAT_EQ(dig_time({{"cracky", 1}, {"level", 2}}, tool)->seconds, 3);
    EXPECT_FLOAT_EQ(dig_time({{"cracky", 1}, {"level", 3}}, tool)->seconds, 3);
    EXPECT_FALSE(dig_time({{"cracky", 1}, {"level", 4}}, tool));
    EXPECT_FALSE(dig_time({{"cracky", 3}}, tool));
    EXPECT_EQ(dig_time({{"cracky", 2}, {"crumbly", 3}}, tool)->group, "crumbly");
    EXPECT_EQ(dig_time({{"dig_immediate", 2}}, tool)->seconds, 0.5F);
    EXPECT_EQ(dig_time({{"dig_immediate", 3}}, tool)->seconds, 0);
    EXPECT_FALSE(dig_time({{"dig_immediate", 3}}, {.digging = {{"dig_immediate", {}}}}));
}

TEST(ItemStack, MetadataOverridesTheDefinition) {
    const ItemStack stack = ItemStack::parse(
        R"(pick 1 30 "\u0001range\u00029.5\u0003wield_image\u0002b.png\u0003)"
        R"(wield_scale\u0002(2, 3, 4)\u0003description\u0002\u00c3\u00a9 \"x\"\u0003)"
        R"(tool_capabilities\u0002{\"groupcaps\":{\"a\":{\"maxlevel\":0,\"times\":[null,2.5]}}}\u0003")");
    const ItemDef def = stack.definition(ItemDefs::decode(definitions(53), 53));
    EXPECT_EQ(stack.wear, 30);
    EXPECT_EQ(def.range, 9.5F);
    EXPECT_EQ(def.wield_image.texture, "b.png");
    EXPECT_EQ(def.inventory_image.texture, "pick.png");
    EXPECT_EQ(def.wield_scale, glm::vec3(2, 3, 4));
    EXPECT_EQ(def.description, "é \"x\"");
    EXPECT_EQ(dig_time({{"a", 1}}, *def.tool)->seconds, 2.5F);
}

TEST(Inventory, KeepsWhatItIsToldToKeep) {
    Inventory inventory;
    inventory.update(kInventory);
    inventory.update("KeepList main\nEndInventory\n");
    EXPECT_EQ(inventory.stack("main", 0).count, 99);
    EXPECT_TRUE(inventory.list("craft").stacks.empty());
    inventory.update("List main 3\nEmpty\nItem dirt\nKeep\nEndInventoryList\nEndInventory\n");
    EXPECT_TRUE(inventory.stack("main", 0).empty());
    EXPECT_EQ(inventory.stack("main", 1).count, 1);
    EXPECT_EQ(inventory.stack("main", 2).wear, 200);
    EXPECT_THROW(inventory.update("List main 4000000000\nEndInventoryList\nEndInventory\n"),
                 DecodeError);
    EXPECT_EQ(inventory.stack("main", 1).name, "dirt");
}

TEST(Inventory, CountsTheMemoryThatAShortTextStandsFor) {
    Inventory inventory;
    inventory.update("List main 65536\nEndInventoryList\nEndInventory\n");
    inventory.update("KeepList main\nEndInventory\n");
    EXPECT_GE(inventory.bytes(), 65536 * sizeof(ItemStack));

    // Each update is within the limit, but keeps what the last one brought.
    const std::string item = "Item " + std::string(kMaxInventoryBytes / 2, 'x') + "\n";
    inventory.update("List main 2\n" + item + "EndInventoryList\nEndInventory\n");
    EXPECT_THROW(
        inventory.update("List main 2\nKeep\n" + item + "EndInventoryList\nEndInventory\n"),
        DecodeError);
}

}  // namespace
}  // namespace goanna::world
