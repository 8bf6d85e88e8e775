#include "client/input.h"

#include <SDL.h>
#include <gmock/gmock.h>

#include "base/files.h"
#include "client/key_names.h"
#include "client/snapshots.h"
#include "media/image_codec.h"
#include "support/scratch_dir.h"
#include "ui/screen.h"

namespace goanna::client {
namespace {

using testing::ElementsAre;

struct Inputs : testing::Test {
    Inputs() { SDL_Init(SDL_INIT_EVENTS); }
    ~Inputs() override { SDL_Quit(); }

    static void push(SDL_Event event) { SDL_PushEvent(&event); }
    static void press(SDL_Scancode code, SDL_Keycode letter = 0) {
        push({.key = {.type = SDL_KEYDOWN,
                      .keysym = {code, letter != 0 ? letter : SDL_SCANCODE_TO_KEYCODE(code)}}});
    }
    static void click(Uint8 button) {
        for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP})
            push({.button = {.type = type, .button = button, .clicks = 1, .x = 10, .y = 20}});
    }

    Settings settings{read_file(GOANNA_SOURCE_DIR "/builtin/settingtypes.txt", 1 << 20),
                      is_key_name};
    ui::Screen screen;
    Input input{settings, false};
};

TEST_F(Inputs, FollowANewBindingAtOnce) {
    input.lend_to_interface(false);
    click(SDL_BUTTON_LEFT);
    EXPECT_TRUE(input.poll(1).dig_pressed);
    settings.set("keymap_dig", "G");
    settings.set("keymap_jump", "mouse left");
    click(SDL_BUTTON_LEFT);
    const Controls controls = input.poll(1);
    EXPECT_TRUE(controls.jump);
    EXPECT_FALSE(controls.dig);
    press(SDL_SCANCODE_G);
    EXPECT_TRUE(input.poll(1).dig_pressed);
}

TEST_F(Inputs, GiveTheInterfaceOneStepAtATimeInPixels) {
    click(SDL_BUTTON_LEFT);
    push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("/a b.tif")}});
    EXPECT_FALSE(input.poll(2).dig);
    const ui::Events first = input.take_events();
    EXPECT_TRUE(first.left.pressed);
    EXPECT_EQ(first.pointer, glm::vec2(20, 40));
    EXPECT_EQ(first.pressed, "Mouse Left");
    EXPECT_TRUE(input.take_events().left.released);
    EXPECT_THAT(input.take_events().dropped, ElementsAre("/a b.tif"));
}

TEST_F(Inputs, FindTheEditingKeysOnAnyLayout) {
    const auto with_ctrl = [&](SDL_Scancode code, SDL_Keycode letter) {
        push({.key = {.type = SDL_KEYDOWN, .keysym = {code, letter, KMOD_LCTRL}}});
        input.poll(1);
        return input.take_events().keys;
    };
    EXPECT_THAT(with_ctrl(SDL_SCANCODE_V, U'м'), ElementsAre(ui::Key::v));
    EXPECT_THAT(with_ctrl(SDL_SCANCODE_Y, SDLK_z), ElementsAre(ui::Key::z));
}

TEST_F(Inputs, TakeAFingerForAFingerAndNotForTheMouse) {
    input.lend_to_interface(false);
    push({.button = {.type = SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = 1}});
    for (const Uint32 type : {SDL_FINGERDOWN, SDL_FINGERUP}) push({.tfinger = {.type = type}});
    const Controls controls = input.poll(1);
    EXPECT_FALSE(controls.dig);
    EXPECT_NE(controls.tap, Controls::Tap::none);
}

TEST(Finger, TapsShortOrLongOrDrags) {
    Finger finger;
    const auto after = [&](Uint32 type, Uint32 ms, float x = 0) {
        Controls controls;
        finger.add({.type = type, .timestamp = ms, .x = x, .dx = x}, controls);
        finger.finish(ms, controls);
        return controls;
    };
    EXPECT_EQ(after(SDL_FINGERDOWN, 0).tap, Controls::Tap::none);
    EXPECT_EQ(after(SDL_FINGERUP, 399).tap, Controls::Tap::brief);
    after(SDL_FINGERDOWN, 1000);
    EXPECT_EQ(after(SDL_FINGERMOTION, 1400).tap, Controls::Tap::held);
    EXPECT_EQ(after(SDL_FINGERUP, 1500, 0.5F).tap, Controls::Tap::held);
    after(SDL_FINGERDOWN, 2000);
    EXPECT_LT(after(SDL_FINGERMOTION, 2100, 0.1F).turn.x, 0);
    EXPECT_EQ(after(SDL_FINGERUP, 3000).tap, Controls::Tap::none);
}

TEST_F(Inputs, TakeNoScreenshotForALetterThatIsTyped) {
    press(SDL_SCANCODE_F12);
    input.poll(1);
    EXPECT_TRUE(input.shortcuts().screenshot);
    settings.set("keymap_screenshot", "O");
    press(SDL_SCANCODE_O, SDLK_o);
    input.poll(1);
    EXPECT_FALSE(input.shortcuts().screenshot);
}

TEST(Snapshots, NeverOverwriteEachOther) {
    const test::ScratchDir scratch;
    {
        Snapshots snapshots(scratch / "shots");
        for (const int width : {1, 2}) snapshots.save_screenshot(media::Image::filled(width, 1));
    }
    int widths = 0;
    for (const auto& file : std::filesystem::directory_iterator(scratch / "shots"))
        widths += media::decode_image(read_file(file, 1 << 20)).width;
    EXPECT_EQ(widths, 3);
}

}  // namespace
}  // namespace goanna::client
