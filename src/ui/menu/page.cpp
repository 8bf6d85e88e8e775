#include "ui/menu/page.h"

#include <cmath>

namespace goanna::ui::page {
namespace {

constexpr glm::vec2 kButton{148, 38};
constexpr float kFoot = 460, kGap = 12;

}  // namespace

bool frame(Widgets& widgets, std::string_view title) {
    widgets.fill({{40, 22}, {920, 518}}, kPanel, 14);
    widgets.text(title, {{kContent.min.x, 38}, {kContent.max.x, 78}}, {.size = 26, .bold = true});
    return widgets.button("Back", Rect::at({kContent.min.x, kFoot}, {104, kButton.y})) ||
           widgets.take(Key::escape);
}

Rect action(int index) {
    return Rect::at({kContent.max.x - kButton.x - index * (kButton.x + kGap), kFoot}, kButton);
}

Rect labelled(Widgets& widgets, std::string_view label, Rect row, float label_width) {
    const float split = row.min.x + label_width;
    widgets.text(label, {row.min, {split - kGap, row.max.y}}, {});
    return {{split, row.min.y}, row.max};
}

std::string sentence(std::string text) {
    if (text.empty()) return text;
    if (text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
    return text.ends_with('.') ? text : text + ".";
}

bool show_progress(Widgets& widgets, const Progress& progress, bool may_cancel) {
    widgets.fill({{220, 392}, {740, 484}}, kPanel, 14);
    constexpr Rect kStep{{248, 410}, {620, 440}};
    const bool is_long = widgets.width(progress.step, {17}) > kStep.width();
    widgets.text(progress.step, kStep, {.size = is_long ? 12.F : 17.F, .wraps = is_long});
    // With no share to show, a short bar swings to and fro.
    const float from = progress.share ? 0 : 0.4F * (1 + std::sin(widgets.now() * 2.5));
    const float to = progress.share.value_or(from + 0.2F);
    constexpr Rect kBar{{248, 452}, {712, 458}};
    widgets.fill(kBar, Widgets::kWell, 3);
    widgets.fill({{kBar.min.x + kBar.width() * from, kBar.min.y},
                  {kBar.min.x + kBar.width() * to, kBar.max.y}},
                 theme::kAccent, 3);
    // An Enter too many, from the page before, must not cancel.
    std::erase_if(widgets.events().keys, [](Key key) { return key != Key::escape; });
    return may_cancel &&
           (widgets.button("Cancel", {{636, 410}, {712, 440}}, Widgets::Look::quiet) ||
            widgets.take(Key::escape));
}

std::optional<size_t> Dialog::show(Widgets& widgets) {
    constexpr float kWidth = 544, kLine = 19;
    // Breaking between words wastes the end of each line.
    const float lines = std::min<float>(
        18, 1 + std::ranges::count(text, '\n') + widgets.width(text, {}) * 1.15F / kWidth);
    const Rect inside = Rect::around(Widgets::kSheet / 2.F, {kWidth, 108 + lines * kLine});
    widgets.fill(inside.grown(28), kPanel, 14);
    widgets.text(title, Rect::at(inside.min, {kWidth, 28}), {.size = 22, .bold = true});
    widgets.text(text, inside.moved({0, 46}), {.anchor = {0, 0}, .wraps = true});
    if (!std::exchange(shown, true))
        widgets.focus(look == Widgets::Look::danger ? answers.front() : answers.back());

    std::optional<size_t> answer;
    for (size_t i = 0; i < answers.size(); ++i) {
        const size_t from_right = answers.size() - 1 - i;
        const Rect place =
            Rect::at(inside.max - kButton, kButton).moved({from_right * -(kButton.x + kGap), 0});
        if (widgets.button(answers[i], place, from_right == 0 ? look : Widgets::Look::plain))
            answer = i;
    }
    return widgets.take(Key::escape) ? 0 : answer;
}

}  // namespace goanna::ui::page
