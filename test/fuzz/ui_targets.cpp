#include "base/text.h"
#include "fuzz/target.h"
#include "net/decode.h"
#include "ui/form/form.h"
#include "ui/form_fakes.h"
#include "ui/hud/hud.h"

namespace goanna::fuzz {
namespace {

using namespace ui;

constexpr glm::vec2 kFrame{640, 360};

void draw_frame(Events events, const std::function<void(Screen&)>& draw) {
    static Screen screen;  // Dear ImGui has one context
    static double now = 0;
    events.pointer = kFrame / 2.F;
    screen.begin(kFrame, 1, ++now, std::move(events));
    draw(screen);
    screen.end();
}

/// A form, and after a zero byte the prepend. It is drawn and used, since most arguments are read
/// only by their widgets.
void run_formspec(std::string_view input) {
    const auto texts = split(input, '\0', 2);
    const form::Source source{.text = std::string(texts[0]),
                              .prepend = std::string(texts.size() == 2 ? texts[1] : ""),
                              .metadata = [](std::string_view key) { return std::string(key); }};
    form::FakeResources resources;
    form::FakeItems items;
    form::Form form(resources, items);
    form.set(source, false);
    for (const Events& events : {Events{.left = {true, true}}, Events{.left = {.released = true}},
                                 Events{.wheel = -1, .keys = {Key::tab, Key::down, Key::enter}}}) {
        draw_frame(events, [&](Screen& screen) { form.show(screen); });
    }
    if (!form::parse(source).problems.empty()) throw DecodeError("the form has a fault");
}

Seeds formspec_seeds() {
    Seeds seeds{"field[a;b;${c}]", std::string("size[4,4]list[context;m;0,0;4,2;1]listring[a;b]") +
                                       '\0' + "bgcolor[red;both]listcolors[red;blue;tan]"};
    for (const char* body : {
             "style_type[button;font_size=*2;font=mono,bold;bgimg=a;bgimg_middle=1,2;padding=3]"
             "style[b:hovered;content_offset=1,1]button[1,1;2,2;b;Yes]tooltip[b;tip;red;blue]",
             "image_button[1,1;2,2;a;b;c;true;false;d]item_image_button[0,0;1,1;a;b;c]",
             "animated_image[0,0;1,1;a;b;4;100;2;1]image[0,0;1,1;a;2]background9[0,0;1,1;a;1;2]",
             "style_type[box;colors=red,tan;borderwidths=1,-2]box[0,0;1,1;]vertlabel[1,1;ab]",
             "label[0,0;a\nb]label[0,0;2,2;a b]model[1,1;2,2;a;b;c,d;1,2;true;true;0,9;30]",
             "textarea[1,1;2,2;a;b;c d\ne]pwdfield[0,0;1,1;p;q]set_focus[a;true]",
             "dropdown[1,1;2,2;d;a,b;2;true]checkbox[0,0;c;C;true]tabheader[0,0;t;A,B;1]",
             "scrollbaroptions[min=1;max=50;thumbsize=3;smallstep=2]scrollbar[1,1;2,2;vertical;s;5]"
             "scroll_container[0,0;4,4;s;vertical;0.1;1]box[0,9;1,1;red]scroll_container_end[]",
             "tableoptions[opendepth=1]tablecolumns[color,span=2;tree;image,1=a;text,width=3;"
             "indent]"
             "table[0,0;4,4;t;red,0,1,a,1,#fff,1,1,b,2;1]",
             "container[1,1]textlist[0,0;2,2;l;#ff0000a,b;2;true]container_end[]",
             "hypertext[0,0;4,4;h;<global margin=3 valign=middle halign=justify><tag name=t size=9>"
             "<t>a</t> <style color=red size=20><action name=x>b</action></style>\n"
             "<img name=a float=left width=9><item name=b height=9 angle=1,2,3 rotate=yes>]",
         }) {
        seeds.push_back(std::string("formspec_version[11]size[4,4]") + body);
    }
    return seeds;
}

/// The body of a HUDADD, which is then drawn.
void run_hud(std::string_view input) {
    ByteReader body(input);
    HudState state;
    state.set_protocol(net::kNewestProtocol);
    state.receive(std::get<net::HudAdd>(
        net::find_decoder(net::ToClient::hud_add)->read(body, net::kNewestProtocol)));
    form::FakeResources resources;
    form::FakeItems items;
    const MapScene map{resources, [&](MapKind, Rect land, float) {
                           return MapSheet{{resources.picture}, land};
                       }};
    Minimap minimap;
    minimap.next_mode();
    const auto project = [](glm::dvec3 point) { return glm::vec2(point.x, point.y); };
    draw_frame({}, [&](Screen& screen) {
        draw_hud(state, {screen, resources, items, map, minimap, project, 8});
    });
}

Seeds hud_seeds() {
    Seeds seeds;
    for (int type = 0; type <= static_cast<int>(net::HudElement::Type::hotbar); ++type) {
        ByteWriter body;
        body.u32(7).u8(type).f32(0.5F).f32(0.5F).str("name").f32(2).f32(3).str("a").u32(5).u32(9);
        body.u32(2);
        for (const float number : {-1, 1, 4, 5, 6, 7, 8, 24, -25}) body.f32(number);
        seeds.push_back(body.u16(0).str("b").u32(5).take());
    }
    return seeds;
}

}  // namespace

Targets ui_targets() {
    return {
        {"hud", run_hud, hud_seeds(), ""},
        {"formspecs", run_formspec, formspec_seeds(),
         "position[ anchor[ padding[ no_prepend[] real_coordinates[false] hypertip[ button_url[ "
         "field[ style[ style_type[*; font_size= spacing= size= noclip=true padding= horizontal "
         "inline align=right <center> <big> <mono> float=right \x1b(c@red) \\ 99999 -99999 0,0"}};
}

}  // namespace goanna::fuzz
