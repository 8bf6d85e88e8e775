#include <gmock/gmock.h>

#include "support/property.h"
#include "ui/form_fakes.h"
#include "ui/hud/chat.h"
#include "ui/hud/chat_links.h"
#include "ui/hud/hud.h"
#include "ui/hud/hud_layout.h"
#include "ui/hud/hud_state.h"
#include "ui/hud/minimap.h"
#include "ui/hud/world_map.h"

namespace goanna::ui {
namespace {

using net::HudElement;
using Type = HudElement::Type;
using testing::ElementsAre;

constexpr glm::vec2 kFrame{800, 600};

std::vector<Type> types(const HudState& state) {
    std::vector<Type> result;
    for (const HudElement* element : state.elements()) result.push_back(element->type);
    return result;
}

TEST(HudState, OrdersByZIndexAndSuppliesWhatOldServersDoNotSend) {
    HudState state;
    state.set_protocol(41);
    state.receive(net::HudAdd{1, {.type = Type::text, .z_index = 5}});
    state.receive(net::HudAdd{2, {.type = Type::image}});
    EXPECT_THAT(types(state), ElementsAre(Type::image, Type::minimap, Type::hotbar, Type::text));
    state.receive(net::HudFlags{0, net::HudFlags::kMinimap});
    state.receive(net::HudChange{1, 11, {.z_index = -1}});
    state.receive(net::HudChange{9, 11, {}});
    EXPECT_THAT(types(state), ElementsAre(Type::text, Type::image, Type::hotbar));
    EXPECT_FALSE(state.has_minimap());
    state.set_protocol(46);
    state.receive(net::HudRemove{2});
    EXPECT_THAT(types(state), ElementsAre(Type::text));
    for (uint32_t id = 0; id < kMaxHudElements + 5; ++id) state.receive(net::HudAdd{id});
    EXPECT_EQ(state.elements().size(), kMaxHudElements);
}

TEST(HudLayout, PlacesByAlignmentOffsetScaleAndPercentage) {
    const HudElement element{.position = {1, 0.5F},
                             .scale = {2, -10},
                             .alignment = {-1, 1},
                             .offset = {-10, 5},
                             .size = {0, -25}};
    const HudLayout layout(element, kFrame, 2);
    EXPECT_EQ(layout.image({16, 16}), Rect::at({716, 310}, {64, 60}));
    EXPECT_EQ(layout.minimap(), Rect::at({630, 310}, {150, 150}));
}

TEST(HudLayout, StylesText) {
    const HudElement element{
        .type = Type::text, .alignment = {-1, 0}, .size = {2, 0}, .number = 0x80102030, .style = 5};
    const TextStyle style = HudLayout(element, kFrame, 1.5F).text_style();
    EXPECT_EQ(style.font, (Font{48, true, false, true}));
    EXPECT_EQ(style.colour, (Rgba{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(style.justify, 1);
    EXPECT_EQ(waypoint_distance({.text = " m"}, 12.38), "12.3 m");
    EXPECT_EQ(waypoint_distance({.item = 2}, 12.38), "12");
    EXPECT_FALSE(waypoint_distance({.item = 1}, 12.38));
}

TEST(HudLayout, AStatbarSplitsAnIconInItsDirection) {
    const HudElement element{.text2 = "gone", .number = 3, .item = 5, .direction = 1};
    std::vector<std::tuple<float, float, float, bool>> spans;
    for (const auto& piece : HudLayout(element, kFrame, 1).statbar({10, 10}))
        spans.emplace_back(piece.rect.min.x, piece.rect.max.x, piece.uv.min.x, piece.spent);
    EXPECT_THAT(spans, ElementsAre(std::tuple(0, 10, 0, false), std::tuple(-5, 0, 0.5, false),
                                   std::tuple(-10, -5, 0, true), std::tuple(-15, -10, 0.5, true)));
}

TEST(HudLayout, AStatbarCoversItsCountWithinTheLimit) {
    test::check_property([](int number, uint16_t item, uint8_t direction) {
        const HudElement element{.text2 = "gone",
                                 .number = static_cast<uint32_t>(number % 1000),
                                 .item = item % 600U,
                                 .direction = direction % 5U};
        float halves[2] = {};
        for (const auto& piece : HudLayout(element, kFrame, 1).statbar({2, 1}))
            halves[piece.spent] += piece.rect.width() * piece.rect.height();
        const int full = std::clamp(number % 1000, 0, 2 * kMaxStatbarIcons);
        RC_ASSERT(halves[0] == full);
        RC_ASSERT(halves[0] + halves[1] == std::clamp(item % 600, full, 2 * kMaxStatbarIcons));
    });
}

TEST(HudLayout, AHotbarTooWideTakesTwoRows) {
    HudElement element{.position = {0.5F, 1}, .alignment = {0, -1}};
    const HudLayout layout(element, kFrame, 1);
    EXPECT_EQ(layout.hotbar(8).at(0).slots.at(0), Rect::at({180, 548}, {48, 48}));
    const auto rows = layout.hotbar(17);
    EXPECT_EQ(rows.at(1).first_index, 8);
    EXPECT_EQ(rows.at(1).slots.size(), 9);
    EXPECT_LE(rows.at(0).background.max.y, rows.at(1).background.min.y);
    element.direction = 3;
    EXPECT_EQ(layout.slots(0, 3).slots.at(2).min, glm::vec2(376, 436));
}

TEST(Minimap, StepsThroughTheModesThatAreAllowed) {
    using Kind = Minimap::Mode::Type;
    Minimap minimap;
    EXPECT_EQ(minimap.next_mode(), "Minimap, 256 nodes across");
    minimap.receive({{{Kind::off}, {Kind::radar, "Sonar", 9999}, {Kind::texture, "Plan"}}, 1});
    EXPECT_EQ(minimap.mode().size, kMaxRadarNodes);
    EXPECT_FALSE(minimap.has_surface_mode());
    minimap.allow_radar(false);
    EXPECT_EQ(minimap.mode().type, Kind::off);
    EXPECT_EQ(minimap.next_mode(), "Plan");
    minimap.receive({{}, 3});
    EXPECT_EQ(minimap.next_mode(), "Minimap hidden");
}

TEST(WorldMap, ZoomsAboutThePointerAndStaysOverTheWorld) {
    MapView view{{100, 200}, 4, kFrame};
    EXPECT_EQ(view.to_land({410, 290}), glm::vec2(140, 240));
    view.zoom(2, {410, 290});
    EXPECT_EQ(view.to_pixel({140, 240}), glm::vec2(410, 290));
    view.drag({10, 10});
    EXPECT_EQ(view.to_pixel({140, 240}), glm::vec2(420, 300));
    view.zoom(1e-9F, {0, 0});
    view.drag({-1e6, 0});
    EXPECT_LT(view.land().height(), 80000);
    EXPECT_LT(view.centre.x, 33000);
}

struct HudFrames : testing::Test {
    Screen screen;
    form::FakeResources resources;
    MapScene map{.resources = resources,
                 .sheet = [](MapKind, Rect, float) { return MapSheet{}; },
                 .reach = 200};
};

TEST_F(HudFrames, TheWorldMapClosesByItsKeyWhateverThatTypes) {
    WorldMap world_map;
    const auto stays_open = [&](Events events) {
        world_map.open();
        screen.begin(kFrame, 1, 0, std::move(events));
        world_map.show(screen, map, "m");
        screen.end();
        return world_map.is_open();
    };
    EXPECT_FALSE(stays_open({.scancode = 16, .typed = ",", .pressed = "M"}));
    EXPECT_TRUE(stays_open({.scancode = 51, .typed = "m", .pressed = ";"}));
    EXPECT_TRUE(stays_open({.typed = "m", .pressed = "M"}));
}

TEST_F(HudFrames, StopAtTheLimitOfText) {
    const auto slots_drawn_after = [&](uint32_t count, const HudElement& element) {
        HudState state;
        state.set_protocol(46);
        for (uint32_t id = 0; id < count; ++id) state.receive(net::HudAdd{id, element});
        state.receive(net::HudAdd{count, {.type = Type::inventory, .text = "main", .number = 2}});
        form::FakeItems items;
        const Minimap minimap;
        screen.begin(kFrame, 1, 0);
        draw_hud(state, {screen, resources, items, map, minimap});
        screen.end();
        return items.drawn.size();
    };
    const HudElement text{.type = Type::text, .text = std::string(kMaxHudTextBytes / 8, ' ')};
    EXPECT_EQ(slots_drawn_after(8, text), 2);
    EXPECT_EQ(slots_drawn_after(9, text), 0);
}

TEST(ChatPrompt, RecallsLinesAndKeepsTheDraft) {
    ChatPrompt prompt;
    for (const char* line : {"one", "two", "one"}) prompt.remember(line);
    std::string line = "draft";
    std::vector<std::string> seen;
    for (const bool earlier : {true, true, true, false, false, false})
        seen.push_back(line = prompt.recall(line, earlier));
    EXPECT_THAT(seen, ElementsAre("one", "two", "two", "one", "draft", "draft"));
}

TEST(ChatPrompt, CyclesThroughTheNamesThatFit) {
    ChatPrompt prompt;
    prompt.receive({false, {"Anna", "andy", "anvil", "bob"}});
    prompt.receive({true, {"anvil"}});
    EXPECT_EQ(prompt.complete("/msg AN", false), "/msg Anna");
    EXPECT_EQ(prompt.complete("/msg Anna", false), "/msg andy");
    EXPECT_EQ(prompt.complete("/msg andy", false), "/msg Anna");
    EXPECT_EQ(prompt.complete("an", true), "andy: ");
    EXPECT_EQ(prompt.complete("hi z", false), "hi z");
}

TEST(ChatLinks, LeaveOutThePunctuationAroundThem) {
    EXPECT_THAT(
        find_links("ü (\x1b(c@red)http://a.b/c_(d)), https://e?f=g. http:// ftp://h"),
        ElementsAre(ChatLink{"http://a.b/c_(d)", 2, 18}, ChatLink{"https://e?f=g", 20, 33}));
}

TEST(MapMask, CoversWhatIsNotClearWithFewPieces) {
    const auto image = std::make_shared<media::Image>(media::Image::filled(4, 4, {0, 0, 0, 1}));
    image->at(1, 0).a = 0;
    const MapMask mask(image);
    EXPECT_THAT(mask.pieces(),
                ElementsAre(Rect{{-0.5F, -0.5F}, {-0.25F, -0.25F}},
                            Rect{{0, -0.5F}, {0.5F, -0.25F}}, Rect{{-0.5F, -0.25F}, {0.5F, 0.5F}}));
    EXPECT_FALSE(mask.shows({-0.1F, -0.4F}) || mask.shows({0.6F, 0}));
    EXPECT_TRUE(mask.shows({-0.1F, 0.4F}));
}

struct ChatConsole : testing::Test, Resources {
    ImagePtr image(std::string_view /*expression*/) override { return nullptr; }
    std::string translate(std::string_view text) override { return drawn.emplace_back(text); }
    void play_sound(std::string_view /*name*/) override {}

    /// Returns what is sent.
    std::string frame(Events events = {}) {
        drawn.clear();
        screen.begin(kFrame, 1, now += 0.1, std::move(events));
        std::string line = chat.is_open() ? chat.show_console(screen, *this).line : "";
        if (!chat.is_open()) chat.draw_recent(screen, *this, 2, 0);
        screen.end();
        return line;
    }

    Screen screen;
    Chat chat;
    std::vector<std::string> drawn;
    double now = 0;
};

TEST_F(ChatConsole, SendsWhatIsTypedFromTheFirstFrameOn) {
    chat.open(Chat::Opening::command);
    frame();
    frame({.typed = "größe 日"});
    EXPECT_EQ(frame({.keys = {Key::enter}}), "/größe 日");
    EXPECT_FALSE(chat.is_open());

    chat.open(Chat::Opening::console);
    frame();
    frame({.keys = {Key::up}});
    frame({.keys = {Key::backspace}});
    EXPECT_EQ(frame({.keys = {Key::enter}}), "/größe ");
    frame({.typed = "unsent"});
    EXPECT_EQ(frame({.keys = {Key::escape}}), "");
    EXPECT_FALSE(chat.is_open() || screen.events().has(Key::escape));
}

TEST_F(ChatConsole, ScrollsBackAndHoldsItsPlace) {
    for (size_t i = 0; i < kMaxChatMessages + 7; ++i) chat.add("", std::to_string(i));
    chat.open(Chat::Opening::console);
    frame({.wheel = 1e4});
    frame();
    EXPECT_EQ(drawn.front(), "7");
    frame({.keys = {Key::page_down}});
    const std::vector<std::string> page = drawn;
    EXPECT_NE(page.front(), "7");
    chat.add("ann", "news");
    frame();
    frame();
    EXPECT_EQ(drawn, page);
}

TEST_F(ChatConsole, TheLatestMessagesShowForAWhile) {
    for (const char* text : {"a", "b", "c"}) chat.add("ann", text);
    frame();
    EXPECT_THAT(drawn, ElementsAre("<ann> c", "<ann> b"));
    now += 60;
    frame();
    EXPECT_TRUE(drawn.empty());
}

}  // namespace
}  // namespace goanna::ui
