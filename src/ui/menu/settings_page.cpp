#include "ui/menu/settings_page.h"

#include <cmath>

#include "base/error.h"
#include "ui/menu/page.h"

namespace goanna::ui {
namespace {

using Kind = SettingType::Kind;

constexpr float kRowPitch = 40, kLabelWidth = 300, kControlWidth = 340, kFieldWidth = 88;
constexpr const char* kPresetsId = "quality";

/// A slider's travel. One that spans orders of magnitude gives each the same length.
struct Travel {
    explicit Travel(const SettingType& type) : min(type.min), max(type.max) {
        const double usual = type.parse(type.initial).value_or(min) - min;
        if (usual < (max - min) / 6 || max - min > 2000) bend = max - min > 20000 ? 2000 : 60;
    }
    float share(double value) const {
        return std::log1p(bend * (value - min) / (max - min)) / std::log1p(bend);
    }
    double value(float share) const {
        return min + (max - min) * std::expm1(share * std::log1p(bend)) / bend;
    }

    double min, max, bend = 1e-6;
};

/// Rounded, yet different from `now` if a key asked for a step.
std::string slid_value(const SettingType& type, float share, double now, bool stepped) {
    const double exact = Travel(type).value(share);
    double grain = std::pow(10, std::floor(std::log10(std::max(std::abs(exact), 1e-3))) - 1);
    if (exact >= 100 && exact < 200) grain /= 2;
    if (type.kind == Kind::integer) grain = std::max(1.0, std::floor(grain));
    double value = std::round(exact / grain) * grain;
    if (stepped && std::abs(value - now) < grain / 2) value += std::copysign(grain, exact - now);
    value = share == 0 ? type.min : share == 1 ? type.max : std::clamp(value, type.min, type.max);
    return fmt::format("{:.7g}", value);
}

}  // namespace

SettingsPage::SettingsPage(SettingsFile& file) : file_(file), settings_(file.settings()) {
    for (const SettingType& type : settings_.types()) {
        if (std::ranges::count(sections_, type.section) == 0) sections_.push_back(type.section);
    }
}

bool SettingsPage::show(Widgets& widgets) {
    if (capturing_) capture_key(widgets);
    if (!std::exchange(shown_, true)) widgets.focus("sections");
    const bool leaving = page::frame(widgets, "Settings");
    if (const auto section =
            widgets.chooser("sections", {{200, 42}, {892, 76}}, sections_, section_)) {
        section_ = *section;
        scroll_ = 0;
        explained_ = nullptr;
    }

    std::vector<const SettingType*> types;
    for (const SettingType& type : settings_.types()) {
        if (type.section == sections_[section_]) types.push_back(&type);
    }
    const bool has_presets = section_ == 0;
    widgets.begin_scroll(scroll_, page::kContent, (types.size() + has_presets) * kRowPitch);
    Rect row = Rect::at(page::kContent.min, {page::kContent.width(), kRowPitch});
    if (has_presets) {
        const Rect rest = page::labelled(widgets, "Quality", row.grown({-10, -5}), kLabelWidth);
        if (const auto preset =
                widgets.chooser(kPresetsId, Rect::at(rest.min, {kControlWidth, rest.height()}),
                                {kPresetNames.begin(), kPresetNames.end()}, file_.preset()))
            file_.use_preset(*preset);
        row = row.moved({0, kRowPitch});
    }
    for (const SettingType* type : types)
        show_row(widgets, *type, std::exchange(row, row.moved({0, kRowPitch})));
    widgets.end_scroll();

    for (const std::string& failure : file_.take_failures()) fault_ = failure;
    widgets.text(
        !fault_.empty() ? page::sentence(fault_)
        : explained_    ? explain(*explained_)
                        : "",
        {{190, 452}, {720, 506}},
        {13, fault_.empty() ? Widgets::kMuted : Widgets::kWarning, {0, 0.5F}, false, true});
    if (!widgets.events().left.held) file_.save();
    if (leaving) {
        editors_.clear();
        fault_.clear();
        shown_ = false;
    }
    return leaving;
}

void SettingsPage::show_row(Widgets& widgets, const SettingType& type, Rect row) {
    const bool pointed = widgets.by_keyboard() ? widgets.focused().starts_with(type.name + " ")
                                               : widgets.hovered(row);
    if (pointed) {
        explained_ = &type;
        widgets.fill(row, {255, 255, 255, 9});
    }
    const Rect rest = page::labelled(widgets, type.label, row.grown({-10, -5}), kLabelWidth);
    show_control(widgets, type, Rect::at(rest.min, {kControlWidth, rest.height()}));
    if (type.applies != SettingType::Applies::at_once) {
        widgets.text(type.applies == SettingType::Applies::next_visit ? "next visit" : "next start",
                     rest, {12, Widgets::kMuted, {1, 0.5F}});
    }
    const Rect reset = Rect::at(rest.min + glm::vec2(kControlWidth + 12, 0), {64, rest.height()});
    if (settings_.get_string(type.name) != type.initial &&
        widgets.button("Reset", reset, Widgets::Look::quiet, type.name + " reset")) {
        file_.reset(type.name);
        widgets.focus(type.name + " control");
    }
}

void SettingsPage::show_control(Widgets& widgets, const SettingType& type, Rect place) {
    const std::string id = type.name + " control", value = settings_.get_string(type.name);
    if (type.kind == Kind::boolean) {
        const bool on = settings_.get_bool(type.name);
        if (widgets.toggle(id, place, on)) set(type, on ? "false" : "true");
    } else if (type.kind == Kind::choice) {
        const size_t chosen = std::ranges::find(type.choices, value) - type.choices.begin();
        if (const auto choice = widgets.chooser(id, place, type.choices, chosen))
            set(type, type.choices[*choice]);
    } else if (type.kind == Kind::key) {
        const bool waits = capturing_ == &type;
        const auto same_key = [&](const SettingType& other) {
            return other.kind == Kind::key && settings_.get_string(other.name) == value;
        };
        const bool clashes =
            !value.empty() && std::ranges::count_if(settings_.types(), same_key) > 1;
        const auto look = clashes ? Widgets::Look::danger : Widgets::Look::plain;
        if (widgets.button(waits           ? "Press a key"
                           : value.empty() ? "None"
                                           : value,
                           place, waits ? Widgets::Look::primary : look, id))
            capturing_ = &type;
    } else if (type.kind == Kind::text || type.max >= SettingType::kUnbounded) {
        show_field(widgets, type, place);
    } else {
        const double now = type.parse(value).value_or(type.min);
        const Rect track{place.min, {place.max.x - kFieldWidth - 10, place.max.y}};
        if (const auto share = widgets.slider(id, track, Travel(type).share(now)))
            set(type, slid_value(type, *share, now, widgets.by_keyboard()));
        show_field(widgets, type, {{place.max.x - kFieldWidth, place.min.y}, place.max});
    }
}

void SettingsPage::show_field(Widgets& widgets, const SettingType& type, Rect place) {
    Editor& editor = editors_[type.name];
    const std::string& value = settings_.get_string(type.name);
    if (!editor.changed && editor.field.text != value) editor.field.set(value);
    const TextField::Outcome outcome = widgets.field(type.name + " field", place, editor.field);
    editor.changed |= outcome.changed;
    if ((outcome.entered || !outcome.focused) && std::exchange(editor.changed, false))
        set(type, editor.field.text);
}

void SettingsPage::capture_key(Widgets& widgets) {
    Events& events = widgets.events();
    if (events.pressed.empty()) return;
    if (!events.has(Key::escape))
        set(*capturing_, events.has(Key::backspace) ? "" : events.pressed);
    capturing_ = nullptr;
    events = {.pointer = events.pointer};
}

void SettingsPage::set(const SettingType& type, const std::string& value) {
    try {
        file_.set(type.name, value);
        fault_.clear();
    } catch (const Error&) {
        fault_ = fmt::format("{} must be {}", type.label, type.allowed());
    }
}

std::string SettingsPage::explain(const SettingType& type) const {
    if (capturing_) return "Press a key or a mouse button. Backspace leaves none, and Esc cancels.";
    return fmt::format("{}{}({}; by default {})", type.help, type.help.empty() ? "" : " ",
                       type.name, type.initial.empty() ? "none" : type.initial);
}

}  // namespace goanna::ui
