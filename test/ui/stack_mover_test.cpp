#include "ui/stack_mover.h"

#include <gmock/gmock.h>

#include <deque>
#include <functional>

#include "support/property.h"
#include "ui/stack_marks.h"
#include "world/stack_moves.h"

namespace goanna::ui {
namespace {

using Slot = StackMover::Slot;
using testing::ElementsAre;
using world::ItemStack;

std::string text_of(const ItemStack& stack) {
    return stack.empty() ? "" : stack.name + " " + std::to_string(stack.count);
}

/// A server with one inventory, which answers at once unless it lags.
struct Server : StackMover::Lists {
    std::map<std::string, world::InventoryList, std::less<>> lists;
    std::deque<std::function<void()>> unanswered;
    bool lags = false;
    int dropped = 0, crafts = 0;

    ItemStack& at(const Slot& slot) { return lists.at(slot.list).stacks.at(slot.index); }
    void answer() {
        for (; !unanswered.empty(); unanswered.pop_front()) unanswered.front()();
    }
    void queue(std::function<void()> action) {
        unanswered.push_back(std::move(action));
        if (!lags) answer();
    }

    const world::InventoryList* list(std::string_view, std::string_view name) const override {
        return lists.contains(name) ? &lists.find(name)->second : nullptr;
    }
    int stack_max(const ItemStack&) const override { return 99; }
    void request(const net::MoveItem& move) override {
        EXPECT_GT(move.count, 0) << "0 would move the whole stack";
        queue([this, move] {
            if (move.anywhere)
                return world::move_into_list(at(move.from), lists[move.to.list], move.count, 99);
            world::move_stack(at(move.from), at(move.to), move.count, 99);
        });
    }
    void request(const net::DropItem& drop) override {
        EXPECT_GT(drop.count, 0);
        queue([this, drop] {
            ItemStack& from = at(drop.from);
            dropped += std::min<int>(drop.count, from.count);
            from = world::with_count(from, from.count - drop.count);
        });
    }
    void request(const net::CraftItem& craft) override {
        crafts += craft.count;
        queue([this] {
            ItemStack& result = at({"me", "craftresult"});
            result = {"plank", static_cast<uint16_t>(result.count + 4)};
        });
    }
};

constexpr auto kLeft = &Events::left, kRight = &Events::right, kMiddle = &Events::middle;

struct Table {
    using Button = Events::Button Events::*;

    Server server;
    StackMover mover{server};
    StackMover::Form form{.ring = {{"me", "main"}, {"me", "chest"}}, .crafting = "me"};
    Events events;
    double now = 0;

    Table() {
        fill("main", {"dirt 15", "dirt 90", "stone 3", "", ""});
        fill("chest", {"", "dirt 95"});
        fill("craftpreview", {"plank 4"});
        fill("craftresult", {""});
    }
    void fill(const std::string& name, std::initializer_list<const char*> items) {
        server.lists[name] = {};
        for (const char* item : items) server.lists[name].stacks.push_back(ItemStack::parse(item));
    }
    void frame() {
        mover.update(events, form, now += 0.01);
        for (const Button button : {kLeft, kRight, kMiddle})
            events.*button = {.held = (events.*button).held};
        events.wheel = 0;
        events.double_click = false;
    }
    void hover(int index, const char* list = "main") {
        form.hovered = Slot{"me", list, index};
        form.pointer_outside = false;
        frame();
    }
    void leave(bool outside) {
        form.hovered.reset();
        form.pointer_outside = outside;
        frame();
    }
    void act(Button button, Events::Button state) {
        events.*button = state;
        frame();
    }
    void down(Button button = kLeft) { act(button, {true, true, false}); }
    void up(Button button = kLeft) { act(button, {false, false, true}); }
    void click(int index, Button button = kLeft, const char* list = "main") {
        hover(index, list);
        act(button, {true, false, true});
    }
    void scroll(float notches) {
        events.wheel = notches;
        frame();
    }
    std::string held() const { return text_of(mover.held()); }
    std::vector<std::string> shown(const char* list = "main") {
        std::vector<std::string> texts;
        for (Slot slot{"me", list}; const ItemStack& stack : server.lists[list].stacks) {
            texts.push_back(text_of(mover.shown(slot).value_or(stack)));
            ++slot.index;
        }
        return texts;
    }
};

struct Moves : testing::Test, Table {};

TEST_F(Moves, AStackStaysInItsSlotUntilItIsPutDown) {
    click(0);
    EXPECT_EQ(held(), "dirt 15");
    EXPECT_THAT(shown(), ElementsAre("", "dirt 90", "stone 3", "", ""));
    mover.let_go();
    EXPECT_EQ(shown()[0], "dirt 15");
    click(0);
    click(3);
    EXPECT_FALSE(mover.holding());
    EXPECT_THAT(shown(), ElementsAre("", "dirt 90", "stone 3", "dirt 15", ""));
}

TEST_F(Moves, TheRightButtonTakesHalfAndPutsOne) {
    click(0, kRight);
    EXPECT_EQ(held(), "dirt 8");
    click(3, kRight);
    click(0, kRight);
    EXPECT_EQ(held(), "dirt 6");
    EXPECT_THAT(shown(), ElementsAre("dirt 8", "dirt 90", "stone 3", "dirt 1", ""));
}

TEST_F(Moves, TheMiddleButtonMovesTenAndTheWheelOne) {
    click(1, kMiddle);
    scroll(-2);
    EXPECT_EQ(held(), "dirt 12");
    hover(0);
    scroll(-1);
    click(3, kMiddle);
    hover(4);
    for (int i = 0; i < 3; ++i) scroll(0.5F);
    EXPECT_EQ(held(), "dirt 2");
    EXPECT_THAT(shown(), ElementsAre("dirt 14", "dirt 78", "stone 3", "dirt 10", "dirt 1"));
}

TEST_F(Moves, WhatDoesNotFitStaysInHand) {
    click(0);
    click(1);
    EXPECT_EQ(held(), "dirt 6");
    EXPECT_EQ(shown()[1], "dirt 99");
}

TEST_F(Moves, ASwapShowsBeforeTheServerAnswers) {
    server.lags = true;
    click(0);
    click(2);
    EXPECT_EQ(held(), "stone 3");
    click(3, kRight);
    server.answer();
    frame();
    EXPECT_EQ(held(), "stone 2");
    EXPECT_THAT(shown(), ElementsAre("", "dirt 90", "dirt 15", "stone 1", ""));
}

TEST_F(Moves, TheServerHasTheLastWord) {
    server.lags = true;
    click(0);
    click(2);
    now += 5;
    frame();
    EXPECT_EQ(held(), "dirt 3");
    fill("main", {});
    frame();
    EXPECT_FALSE(mover.holding());
}

TEST_F(Moves, DraggingCarriesAStackAndSweepsUpItsKind) {
    fill("main", {"dirt 5", "stone 1", "dirt 7", ""});
    hover(0);
    down();
    for (const int slot : {1, 2, 3}) hover(slot);
    up();
    EXPECT_THAT(shown(), ElementsAre("", "stone 1", "", "dirt 12"));
}

TEST_F(Moves, DraggingAHeldStackSpreadsItEvenly) {
    fill("main", {"dirt 17", "dirt 97", "stone 3", "", ""});
    click(0);
    hover(3);
    down();
    for (const int slot : {4, 2, 1, 4}) hover(slot);
    const auto spread = ElementsAre("", "dirt 99", "stone 3", "dirt 5", "dirt 5");
    EXPECT_THAT(shown(), spread);
    EXPECT_TRUE(server.at({"me", "main", 3}).empty()) << "until the button is let go";
    up();
    EXPECT_THAT(shown(), spread);
    EXPECT_EQ(held(), "dirt 5");
}

TEST_F(Moves, DraggingWithTheRightButtonLeavesOneInEachSlot) {
    click(0);
    hover(4);
    down(kRight);
    for (const int slot : {3, 2, 1}) hover(slot);
    up(kRight);
    EXPECT_THAT(shown(), ElementsAre("", "dirt 91", "stone 3", "dirt 1", "dirt 1"));
}

TEST_F(Moves, ADoubleClickGathersAFullStack) {
    server.lags = true;
    click(0);
    events.double_click = true;
    down();
    up();
    EXPECT_EQ(held(), "dirt 99");
    server.answer();
    EXPECT_THAT(shown(), ElementsAre("", "dirt 6", "stone 3", "", ""));
}

TEST_F(Moves, ShiftSendsStacksRoundTheRing) {
    events.shift = true;
    click(0);
    EXPECT_THAT(shown("chest"), ElementsAre("dirt 11", "dirt 99"));
    click(1, kRight, "chest");
    EXPECT_EQ(shown()[1], "dirt 91");
    form.ring.pop_back();
    click(1);
    EXPECT_EQ(shown()[1], "dirt 91");
    EXPECT_FALSE(mover.holding());
}

TEST_F(Moves, ShiftWithAStackInHandSendsAllOfItsKind) {
    click(1, kLeft, "chest");
    fill("main", {"dirt 1", "dirt 2", "stone 3"});
    events.shift = true;
    click(0);
    EXPECT_THAT(shown(), ElementsAre("", "", "stone 3"));
}

TEST_F(Moves, OnlyAClickOutsideTheFormDrops) {
    click(0);
    leave(false);
    act(kLeft, {true, false, true});
    EXPECT_EQ(server.dropped, 0);
    leave(true);
    act(kRight, {true, false, true});
    EXPECT_EQ(server.dropped, 1);
    act(kLeft, {true, false, true});
    EXPECT_EQ(server.dropped, 15);
    EXPECT_FALSE(mover.holding());
}

TEST_F(Moves, WhatIsCraftedComesToTheHand) {
    click(0, kLeft, "craftpreview");
    click(0, kMiddle, "craftpreview");
    frame();
    EXPECT_EQ(server.crafts, 11);
    EXPECT_EQ(held(), "plank 8");
    click(3);
    EXPECT_EQ(shown()[3], "plank 8");
    EXPECT_FALSE(mover.holding());
}

TEST_F(Moves, ShiftCraftsManyIntoTheListAfterTheGrid) {
    form.ring = {{"me", "main"}, {"me", "craft"}};
    events.shift = true;
    click(0, kLeft, "craftpreview");
    frame();
    EXPECT_EQ(server.crafts, 99);
    EXPECT_EQ(shown()[3], "plank 4");
    EXPECT_FALSE(mover.holding());
}

TEST(MovesAtRandom, WhatIsShownAddsUpToWhatThereIs) {
    test::check_property(
        [](const std::vector<uint8_t>& gestures) {
            Table table;
            for (const int gesture : gestures) {
                const Table::Button button = std::array{kLeft, kRight, kMiddle}[gesture / 8 % 3];
                table.events.shift = gesture > 220;
                table.events.double_click = gesture % 5 == 0;
                if (gesture % 8 < 3) table.hover(gesture / 8 % 6, gesture % 8 ? "main" : "chest");
                if (gesture % 8 == 3) table.leave(true);
                if (gesture % 8 == 4) table.scroll(gesture / 8 % 5 - 2);
                if (gesture % 8 > 4)
                    (table.events.*button).held ? table.up(button) : table.down(button);
                int items = table.server.dropped + table.mover.held().count;
                for (const char* list : {"main", "chest"}) {
                    for (const std::string& text : table.shown(list))
                        items += ItemStack::parse(text).count;
                }
                RC_ASSERT(items == 203);
            }
        },
        400);
}

TEST(StackMarks, WearRunsFromGreenToRedUnlessTheToolSaysOtherwise) {
    EXPECT_EQ(wear_colour(1, {}), (Rgba{10, 255, 0}));
    EXPECT_EQ(wear_colour(65535, {}), (Rgba{255, 0, 0}));
    const ItemStack tool{"pick", 1, 1, {{"wear_color", R"({"blend": "linear",
        "color_stops": {"0.25": "#000000ff", "0.75": "#0000c8ff"}})"}}};
    std::optional<world::WearBar> bar = tool.definition({}).wear_bar;
    ASSERT_TRUE(bar);
    EXPECT_EQ(wear_colour(32768, bar), (Rgba{0, 0, 100}));
    EXPECT_EQ(wear_colour(1, bar), (Rgba{0, 0, 200}));
    bar->blends = false;
    EXPECT_EQ(wear_colour(32768, bar), (Rgba{0, 0, 0}));
}

TEST(StackMarks, TheCountStandsWhereTheMetadataSays) {
    EXPECT_EQ(count_anchor({"dirt", 2}), glm::vec2(1, 1));
    EXPECT_EQ(count_anchor({"dirt", 2, 0, {{"count_alignment", "9"}}}), glm::vec2(0, 0.5F));
}

}  // namespace
}  // namespace goanna::ui
