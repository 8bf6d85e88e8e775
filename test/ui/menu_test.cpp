#include <gmock/gmock.h>

#include "support/scratch_dir.h"
#include "ui/menu/pause_menu.h"

namespace goanna::ui {
namespace {

using Choice = PauseMenu::Choice;

/// The pause menu, with the settings page in it, on a frame as large as the sheet.
struct Menus : testing::Test {
    Choice frame(Events events = {}) {
        screen.begin(Widgets::kSheet, 1, now += 1, std::move(events));
        widgets.begin(screen);
        const Choice choice = menu.show(widgets);
        widgets.end();
        screen.end();
        return choice;
    }
    /// One a frame, with none between them.
    Choice press(std::initializer_list<Key> keys) {
        Choice choice = Choice::none;
        for (const Key key : keys) choice = frame({.keys = {key}});
        return choice;
    }
    Choice click(glm::vec2 at) {
        frame({.pointer = at, .left = {.pressed = true, .held = true}});
        return frame({.pointer = at, .left = {.released = true}});
    }
    void open_settings() { press({Key::down, Key::enter}); }

    const test::ScratchDir scratch;
    Settings settings{
        "[View]\n# Presets: 20, 40, 60, 80\nrange (Range) int 50 10 100\n"
        "# Applies: at once\nfog (Fog) bool true\n[Keys]\njump (Jump) key Space\n"};
    SettingsFile file{settings, scratch / "goanna.conf"};
    Screen screen;
    Widgets widgets;
    PauseMenu menu{file, false};
    double now = 0;
};

TEST_F(Menus, AnswerToKeysAndClicks) {
    EXPECT_EQ(press({Key::escape}), Choice::resume);
    EXPECT_EQ(press({Key::down, Key::tab, Key::down, Key::enter}), Choice::reconnect);
    EXPECT_EQ(click({300, 428}), Choice::quit);
    frame({.pointer = {300, 428}, .left = {.pressed = true, .held = true}});
    EXPECT_EQ(frame({.pointer = {300, 374}, .left = {.released = true}}), Choice::none);
}

TEST_F(Menus, ChangeSettingsByKeyboard) {
    open_settings();
    press({Key::down, Key::right});
    EXPECT_EQ(settings.get_int("range"), 20) << "the first preset";
    press({Key::down, Key::right});
    EXPECT_EQ(settings.get_int("range"), 22);
    press({Key::down, Key::space});
    EXPECT_FALSE(settings.get_bool("fog"));
}

TEST_F(Menus, TakeATypedNumberOnlyIfItIsAllowed) {
    open_settings();
    press({Key::down, Key::down, Key::tab});
    frame({.typed = "0"});
    press({Key::enter});
    EXPECT_EQ(settings.get_int("range"), 50);
    press({Key::backspace});
    frame({.typed = "7"});
    press({Key::enter});
    EXPECT_EQ(settings.get_int("range"), 57);
}

TEST_F(Menus, OfferToRejoinOnlyForASettingThatWaits) {
    open_settings();
    file.set("fog", "false");
    EXPECT_EQ(click(page::action(0).centre()), Choice::none);
    file.set("range", "11");
    EXPECT_EQ(click(page::action(0).centre()), Choice::reconnect);
}

TEST_F(Menus, BindTheNextKeyUnlessItIsEscape) {
    open_settings();
    press({Key::right, Key::down, Key::enter});
    frame({.keys = {Key::escape}, .pressed = "Escape"});
    EXPECT_EQ(settings.get_string("jump"), "Space");
    press({Key::enter});
    frame({.keys = {Key::enter}, .pressed = "Return"});
    frame({.pressed = "X"});
    EXPECT_EQ(settings.get_string("jump"), "Return");
}

TEST_F(Menus, SendAPasswordOnlyOnceItIsConfirmed) {
    press({Key::down, Key::down, Key::enter});
    for (const char* text : {"old", "n\u00e9w"}) {
        frame({.typed = text});
        press({Key::tab});
    }
    frame({.typed = "n\u00e9"});
    EXPECT_EQ(press({Key::enter}), Choice::none);
    frame({.typed = "w"});
    EXPECT_EQ(press({Key::enter}), Choice::change_password);
    EXPECT_EQ(frame(), Choice::none);
    EXPECT_EQ(menu.old_password(), "old");
    EXPECT_EQ(menu.new_password(), "n\u00e9w");
    menu.end_password_change(net::PasswordChange::Outcome::sent);
    EXPECT_EQ(menu.new_password(), "");
}

}  // namespace
}  // namespace goanna::ui
