#include <gmock/gmock.h>

#include <random>

#include "base/log.h"
#include "ui/form/link_prompt.h"
#include "ui/form/page.h"
#include "ui/form_fakes.h"

namespace goanna::ui::form {
namespace {

using testing::ElementsAre;

constexpr glm::vec2 kFrame{1600, 900};
constexpr float kSlot = 60;

struct Forms : testing::Test {
    /// The form's corner is the frame's.
    void open(const std::string& body, bool continues = false) {
        form.set({"formspec_version[11]size[10,10]position[0,0]anchor[0,0]padding[0,0]" + body},
                 continues);
        step({});
    }

    /// Returns what was submitted, as "name=value ...", or "-".
    std::string step(Events events, bool close_key = false) {
        if (events.pointer.x >= 0) pointer = events.pointer * kSlot;
        events.pointer = pointer;
        items.drawn.clear();
        screen.begin(frame, 1, now += 0.1, std::move(events));
        outcome = form.show(screen, 1, close_key);
        screen.end();
        if (!outcome.fields) return "-";
        std::string text;
        for (const auto& [name, value] : *outcome.fields)
            text += (text.empty() ? "" : " ") + name + "=" + value;
        return text;
    }

    std::string click(glm::vec2 at, bool twice = false) {
        const std::string down = step({.pointer = at, .left = {true, true}, .double_click = twice});
        const std::string up = step({.left = {.released = true}});
        return up == "-" ? down : up;
    }

    std::string press(Key key, bool ctrl = false, bool shift = false) {
        return step({.shift = shift, .ctrl = ctrl, .keys = {key}});
    }

    std::string_view focus() const { return form.focused() ? form.focused()->element.name : "-"; }
    std::string edited() const { return *form.focused()->value(nullptr); }

    Screen screen;
    FakeResources resources;
    FakeItems items;
    Form form{resources, items};
    Form::Outcome outcome;
    glm::vec2 frame = kFrame, pointer{-1};
    double now = 0;
};

const std::string kMixed =
    "field[0,0;2,1;f;;old]button[0,1;2,1;b;Yes]checkbox[0,2.5;c;C]dropdown[0,3;2,1;d;x,y;2]"
    "dropdown[3,3;2,1;e;x,y;1;true]scrollbar[0,6;8,1;horizontal;s;5]tabheader[0,8;t;A,B;1]"
    "textarea[5,0;2,2;;;read only]textlist[8,0;2,2;l;p,q]button_exit[0,9;2,1;x;X]";

TEST_F(Forms, EachWidgetSubmitsWhatLuantisDoes) {
    open("style[b;sound=ding]" + kMixed);
    EXPECT_EQ(click({1, 1.5}), "b=Ja d=y e=1 f=old s=VAL:5");
    EXPECT_THAT(resources.sounds, ElementsAre("ding"));
    EXPECT_EQ(click({0.1, 2.5}), "c=true d=y e=1 f=old s=VAL:5");
    EXPECT_EQ(click({7.5, 6.5}), "d=y e=1 f=old s=CHG:15");
    EXPECT_EQ(click({0.8, 7.7}), "d=y e=1 f=old s=VAL:15 t=2");
    EXPECT_EQ(click({9, 0.6}), "d=y e=1 f=old l=CHG:2 s=VAL:15");
    EXPECT_EQ(click({1, 3.5}), "-");
    EXPECT_EQ(click({1, 4.2}), "d=x f=old s=VAL:15");
    EXPECT_FALSE(outcome.closed);
    EXPECT_EQ(click({1, 9.5}), "d=x e=1 f=old quit=true s=VAL:15 x=X");
    EXPECT_TRUE(outcome.closed);
}

TEST_F(Forms, TranslationsCannotSwellOneWithoutBound) {
    struct Wordy : FakeResources {
        std::string translate(std::string_view text) override {
            long_texts += text == "x";
            return std::string(text == "x" ? kMaxFormTranslationGrowth / 4 : 0, ' ');
        }
        int long_texts = 0;
    } wordy;
    Form swelling(wordy, items);
    swelling.set({"size[9,9]textlist[0,0;9,9;l;x,x,x,x,x,x,x,x,x]"}, false);
    screen.begin(frame, 1, 0);
    swelling.show(screen, 1, false);
    screen.end();
    EXPECT_EQ(wordy.long_texts, 5);
}

TEST_F(Forms, KeysSubmitAndClose) {
    open("field[0,0;2,1;f;;]field_close_on_enter[f;false]pwdfield[0,2;2,1;p;]checkbox[0,4;c;C]");
    EXPECT_EQ(step({.typed = "i"}, true), "-");
    EXPECT_EQ(press(Key::enter), "f=i key_enter=true key_enter_field=f p=");
    EXPECT_EQ(press(Key::up), "f=i key_up=true p=");
    press(Key::tab);
    EXPECT_EQ(press(Key::keypad_enter), "f=i key_enter=true key_enter_field=p p= quit=true");
    press(Key::tab);
    EXPECT_EQ(press(Key::enter), "f=i key_enter=true p= quit=true");
    EXPECT_EQ(press(Key::escape), "quit=true");
    EXPECT_EQ(step({.typed = "i"}, true), "quit=true");
    EXPECT_TRUE(outcome.closed);
}

TEST_F(Forms, OneThatMayNotCloseOnlyTellsOfTheAttempt) {
    open("allow_close[false]field[0,0;2,1;f;;v]");
    EXPECT_EQ(press(Key::escape), "f=v try_quit=true");
    EXPECT_FALSE(outcome.closed);
}

TEST_F(Forms, OneWithoutASizeGetsAButton) {
    form.set({"field[text;;Hello]"}, false);
    step({});
    EXPECT_EQ(click(form.page()->widgets().back()->area.centre() / kSlot), "quit=true text=Hello");
}

TEST_F(Forms, AClickOutsideClosesUnlessAStackIsHeld) {
    open("list[a;b;1,1;4,4;3]");
    EXPECT_THAT(items.drawn, ElementsAre(3, 4, 5, 6, 7, 8, 9));
    step({.pointer = {2.5, 2.5}});
    EXPECT_EQ(items.hovered, 8);
    step({.pointer = {2.1, 2.5}});
    EXPECT_EQ(items.hovered, -1);
    items.holding = true;
    EXPECT_EQ(click({12, 1}), "-");
    EXPECT_TRUE(items.outside);
    items.holding = false;
    EXPECT_EQ(click({12, 1}), "quit=true");
}

TEST_F(Forms, TheFocusStartsWhereLuantiPutsItAndSurvivesAnUpdate) {
    const std::string buttons = "button[0,0;1,1;a;]button[1,0;1,1;b;]";
    open(buttons);
    EXPECT_EQ(focus(), "b");
    open(buttons + "field[0,2;1,1;full;;x]field[0,4;1,1;empty;;]");
    EXPECT_EQ(focus(), "empty");
    open("set_focus[a]" + buttons);
    EXPECT_EQ(focus(), "a");
    press(Key::tab, false, true);
    open("set_focus[a]label[0,0;new]" + buttons, true);
    EXPECT_EQ(focus(), "b");
    open("set_focus[a;true]" + buttons, true);
    EXPECT_EQ(press(Key::space), "a=");
}

TEST_F(Forms, TypingSurvivesAResizeButNotANewValue) {
    open("field[0,0;2,1;f;;a]");
    step({.typed = "b"});
    frame = {640, 480};
    step({});
    EXPECT_EQ(edited(), "ab");
    open("field[0,0;2,1;f;;c]", true);
    EXPECT_EQ(edited(), "c");
}

TEST_F(Forms, AnAreaWrapsAndIsEdited) {
    open("style[t;font=mono]textarea[0,0;1.9,3;t;;first second]");
    press(Key::end);
    step({.typed = "é"});
    press(Key::down);
    press(Key::home);
    press(Key::end, false, true);
    press(Key::x, true);
    EXPECT_EQ(press(Key::enter), "-");
    press(Key::v, true);
    step({.typed = " 𝄞語"});
    EXPECT_EQ(edited(), "firsté \nsecond 𝄞語");
    press(Key::backspace, true);
    EXPECT_EQ(edited(), "firsté \nsecond ");
    press(Key::z, true);
    EXPECT_EQ(edited(), "firsté \nsecond 𝄞語");

    open("pwdfield[0,0;2,1;p;]");
    step({.typed = "secret"});
    press(Key::a, true);
    press(Key::c, true);
    press(Key::v, true);
    EXPECT_EQ(edited(), "second");
}

TEST_F(Forms, ATreeOpensAndKeepsItsStateAcrossUpdates) {
    const std::string tree = "tablecolumns[tree;text]table[0,0;5,5;t;0,root,1,leaf,0,other]";
    open(tree);
    EXPECT_EQ(press(Key::enter), "t=INV");
    EXPECT_EQ(click({0.6, 0.6}), "t=CHG:3:2");
    EXPECT_EQ(press(Key::up), "t=CHG:1:0");
    EXPECT_EQ(press(Key::right), "-");
    open("label[0,0;new]" + tree, true);
    EXPECT_EQ(press(Key::down), "t=CHG:2:0");
    EXPECT_EQ(step({.typed = "O"}), "t=CHG:3:0");
    EXPECT_EQ(click({0.6, 0.2}, true), "t=DCL:1:2");
    EXPECT_EQ(press(Key::down), "t=CHG:3:0");
}

TEST_F(Forms, AContainerScrollsClipsAndFollowsTheFocus) {
    open(
        "scroll_container[0,0;2,2;s;vertical;0.1;1]button[0,0;2,1;a;]button[0,3;2,1;b;]"
        "scroll_container_end[]scrollbar[2,0;1,2;vertical;s;0]");
    EXPECT_EQ(click({1, 3.5}), "-");
    EXPECT_EQ(step({.pointer = {1, 1}, .wheel = -9}), "s=CHG:30");
    EXPECT_EQ(click({1, 0.5}), "b= s=VAL:30");
    press(Key::tab, false, true);
    EXPECT_EQ(press(Key::enter), "a= s=VAL:0");
}

TEST_F(Forms, ADragOutlivesTheServersAnswer) {
    const std::string bar = "scrollbaroptions[max=9;arrows=hide]scrollbar[0,0;10,1;horizontal;s;";
    open(bar + "0]");
    step({.pointer = {0.5, 0.5}, .left = {true, true}});
    EXPECT_EQ(step({.pointer = {3.5, 0.5}, .left = {.held = true}}), "s=CHG:3");
    form.set({"formspec_version[11]size[10,10]position[0,0]anchor[0,0]padding[0,0]" + bar + "3]"},
             true);
    EXPECT_EQ(step({.pointer = {7.5, 3}, .left = {.held = true}}), "s=CHG:7");
}

TEST_F(Forms, ImagesAndModelsMove) {
    open(
        "animated_image[0,0;1,1;a;a.png;4;200;2]model[1,0;2,2;m;m.b3d;t.png;0,90;false;true;10,20;"
        "5]");
    step({.pointer = {2, 1}, .left = {true, true}});
    step({.pointer = {2.5, 1}, .left = {.held = true}});
    EXPECT_EQ(press(Key::down), "a=3 key_down=true");
    EXPECT_EQ(items.model.rotation, glm::vec2(0, 120));
    EXPECT_NEAR(items.model.frame, 11.5, 1e-3);
}

TEST_F(Forms, LinksAreOnlyOffered) {
    open(
        "hypertext[0,0;5,2;h;<action name=go "
        "url=http://a>link</action>]button_url[0,3;2,1;u;U;http://b]");
    EXPECT_EQ(step({.pointer = {0.2, 0.2}, .left = {true, true}}), "h=action:go");
    EXPECT_EQ(outcome.link, "http://a");
    EXPECT_EQ(click({1, 3.5}), "u=U");
    EXPECT_EQ(outcome.link, "http://b");
}

TEST_F(Forms, ALinkOpensOnlyWhenConfirmed) {
    const auto answer = [&](const std::string& link, const std::vector<Key>& keys,
                            double pause = 1) {
        std::string opened;
        LinkPrompt prompt(link, resources, items,
                          [&](const std::string& address) { opened += address; });
        for (size_t i = 0; i <= keys.size(); ++i) {
            screen.begin(kFrame, 1, now += pause,
                         i == 0 ? Events{} : Events{.keys = {keys[i - 1]}});
            prompt.show(screen);
            screen.end();
        }
        return opened;
    };
    EXPECT_EQ(answer("https://a.test/?q=];x", {Key::tab, Key::enter}), "https://a.test/?q=];x");
    EXPECT_EQ(answer("https://a.test", {Key::tab, Key::enter}, 0.1), "");
    EXPECT_EQ(answer("https://a.test", {Key::enter}), "");
    EXPECT_EQ(answer("https://a.test", {Key::escape}), "");
    EXPECT_EQ(answer("file:///etc/hosts", {Key::tab, Key::enter}), "");
    // Text that would add a button if it were not escaped.
    EXPECT_EQ(
        answer("http://a.test/]button_exit[0,0;1,1;x;", {Key::tab, Key::tab, Key::tab, Key::enter}),
        "http://a.test/]button_exit[0,0;1,1;x;");
}

TEST(WebAddress, IsPlainHttpOrNothing) {
    EXPECT_EQ(web_address("http://a.test/é \"b\""), "http://a.test/%C3%A9%20%22b%22");
    for (const char* link : {"", "javascript:1", " http://a.test", "http://", "https:///x",
                             "http://a.test\n", "http://bank.test@a.test"})
        EXPECT_FALSE(web_address(link)) << link;
    EXPECT_FALSE(web_address("http://a.test/" + std::string(kMaxLinkBytes, 'x')));
}

TEST_F(Forms, DamagedTextAndAimlessInputDoNoHarm) {
    const std::string whole =
        kMixed +
        "style_type[*;font_size=+2;bgimg=a;bgimg_middle=2;padding=1,2;borderwidths=1,-2;size=1]"
        "scroll_container[1,1;4,4;s;vertical;0.1;1]list[a;b;0,0;3,3;1]box[0,0;1,1;]vertlabel[1,1;"
        "ab]"
        "image_button[2,2;1,1;a;i;I]scroll_container_end[]tooltip[b;Tip]hypertip[1,1;5,5;1,1;9;n;<"
        "b>t]"
        "tablecolumns[tree;color;image,1=a;text]table[3,5;4,1;t;0,red,1,a,1,,2,b,2,,1,c;2]"
        "textarea[5,5;2,2;a;;one "
        "two\nthree]animated_image[0,0;1,1;n;a;4;1;1;1]model[4,0;1,1;m;m;t;1,1;true;true;1,2;1]"
        "hypertext[6,6;3,3;h;<global margin=2><img name=a float=left width=9><action name='a'>a "
        "b</action>\n<center>c]";
    constexpr std::string_view kJunk[] = {"",  "]",    "[",   ";",           ",", "\\", "-",
                                          "0", "1e30", "nan", "99999999999", "<", ">",  "\xff"};
    std::mt19937 random(6);
    log::set_level(log::Level::warning);
    testing::internal::CaptureStderr();
    for (int run = 0; run < 150; ++run) {
        std::string text = whole;
        for (int i = 0; i < 12; ++i)
            text.replace(random() % text.size(), random() % 2, kJunk[random() % std::size(kJunk)]);
        open(text, run % 4 != 0);
        for (int i = 0; i < 4; ++i) {
            click(glm::vec2(random() % 100, random() % 100) / 10.F, i == 0);
            step({.wheel = -1,
                  .shift = i == 1,
                  .keys = {static_cast<Key>(random() % 22)},
                  .typed = "a"});
        }
        press(Key::escape);  // May only close a list.
        EXPECT_EQ(press(Key::escape), "quit=true") << text;
    }
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("skipped in a form"));
}

}  // namespace
}  // namespace goanna::ui::form
