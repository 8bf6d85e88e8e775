// The controls of Widgets, each made of touch() and some drawing.

#include "ui/menu/widgets.h"

namespace goanna::ui {
namespace {

constexpr Rgba kOnAccent{36, 26, 12}, kRaised{48, 60, 82}, kSunken{6, 10, 18, 200};
constexpr glm::vec2 kCentred{0.5F, 0.5F};

Rgba lit(Rgba colour, const Widgets::Touch& touch) {
    return mix(colour, kWhite, touch.hovered && !touch.held ? 34 : 0);
}

}  // namespace

bool Widgets::button(std::string_view label, Rect place, Look look, std::string_view id) {
    constexpr Rgba kFaces[] = {
        kRaised, theme::kAccent, {168, 62, 54}, {255, 255, 255, 0}, {14, 20, 36, 200}};
    const Touch touched = touch(id.empty() ? label : id, place);
    const bool primary = look == Look::primary;
    fill(place, lit(kFaces[static_cast<int>(look)], touched));
    const Rgba ink = primary ? kOnAccent : look == Look::quiet ? kMuted : theme::kInk;
    text(label, place.grown({-4, 0}), {place.height() > 40 ? 18.F : 15.F, ink, kCentred, primary});
    return touched.activated;
}

bool Widgets::toggle(std::string_view id, Rect place, bool on) {
    const Rect track = Rect::around({place.min.x + 22, place.centre().y}, {44, 22});
    const Touch touched = touch(id, track);
    fill(track, lit(on ? theme::kAccent : kRaised, touched), 11);
    fill(Rect::around(track.centre() + glm::vec2(on ? 11 : -11, 0), {16, 16}),
         on ? kOnAccent : kMuted, 8);
    return touched.activated;
}

int Widgets::take_sideways(const Touch& touch) {
    return touch.focused ? take(Key::right) - take(Key::left) : 0;
}

void Widgets::arrow(glm::vec2 centre, float direction) {
    const Rect box = pixels(Rect::around(centre, {7 * direction, 12}));
    screen_->canvas().triangle(box.min, {box.max.x, box.centre().y}, {box.min.x, box.max.y},
                               theme::kAccent);
}

std::optional<size_t> Widgets::chooser(std::string_view id, Rect place,
                                       const std::vector<std::string>& choices,
                                       std::optional<size_t> chosen) {
    const Touch touched = touch(id, place);
    const int count = choices.size();
    const bool clicked = touched.activated && events().left.released;
    int step = take_sideways(touched) + (touched.activated && !clicked);
    std::optional<size_t> picked = chosen;
    fill(place, kWell);

    Text style{14, theme::kInk, kCentred};
    float spare = place.width();
    for (const std::string& choice : choices) spare -= width(choice, style);
    if (spare >= 14 * count) {
        float left = place.min.x;
        for (size_t i = 0; i < choices.size(); ++i) {
            const float right = left + width(choices[i], style) + spare / count;
            const Rect part{{std::exchange(left, right), place.min.y}, {right, place.max.y}};
            if (i == chosen || hovered(part)) fill(part, i == chosen ? theme::kAccent : kWell);
            style.colour = i == chosen ? kOnAccent : theme::kInk;
            text(choices[i], part, style);
            if (clicked && hovered(part)) picked = i;
        }
    } else {
        arrow({place.min.x + 16, place.centre().y}, -1);
        arrow({place.max.x - 16, place.centre().y}, 1);
        if (chosen) text(choices.at(*chosen), place.grown({-28, 0}), style);
        if (clicked) step = hovered({place.min, {place.centre().x, place.max.y}}) ? -1 : 1;
    }
    if (step != 0 && count > 0) picked = chosen ? (*chosen + count + step) % count : 0;
    return picked == chosen ? std::nullopt : picked;
}

std::optional<float> Widgets::slider(std::string_view id, Rect place, float share) {
    constexpr float kKeyStep = 1.F / 40;
    const Touch touched = touch(id, place);
    const Rect track = Rect::around(place.centre(), {place.width() - 16, 4});
    const glm::vec2 knob{track.min.x + track.width() * share, track.centre().y};
    fill(track, kRaised, 2);
    fill({track.min, {knob.x, track.max.y}}, theme::kAccent, 2);
    fill(Rect::around(knob, {16, 16}), lit(theme::kAccent, touched), 8);
    if (const int step = take_sideways(touched))
        return std::clamp(share + step * kKeyStep, 0.F, 1.F);
    if (!touched.held) return std::nullopt;
    return std::clamp((events().pointer.x - pixels(track).min.x) / pixels(track).width(), 0.F, 1.F);
}

TextField::Outcome Widgets::field(std::string_view id, Rect place, TextField& field,
                                  std::string_view hint) {
    const bool entered = events().enter();
    const Touch touched = touch(id, place, false);
    fill(place, kSunken);
    outline(place, touched.focused ? theme::kAccent : lit(kRaised, touched));
    const Rect inside = place.grown({-6, 0}), words = inside.grown({-4, 0});
    if (field.text.empty()) text(hint, words, {15, {112, 124, 142}});
    if (!touched.focused) {
        const bool hidden = field.kind == TextField::Kind::password;
        text(hidden ? std::string(field.text.size(), '*') : field.text, words, {});
        return {};
    }
    // A click places the cursor by itself.
    if (!touched.held) field.focus();
    TextField::Outcome outcome = field.show(*screen_, pixels(inside), font({}), theme::kInk);
    take_sideways(touched);
    outcome.entered = entered;
    outcome.focused = true;
    return outcome;
}

}  // namespace goanna::ui
