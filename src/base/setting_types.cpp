#include "base/setting_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace goanna {
namespace {

using Kind = SettingType::Kind;

/// In the order of SettingType's Kind and Applies.
constexpr std::string_view kKinds[] = {"int", "float", "bool", "string", "key", "enum"};
constexpr std::string_view kMoments[] = {"at once", "next visit", "next start"};

constexpr std::string_view kManualHead = R"(# Settings

Change these in the menu, with `--set name=value` for one run, or as `name = value` lines in
`goanna.conf`. [Playing](playing.md#settings) says more about the menu and the file.

This page is made from `builtin/settingtypes.txt` by `build/goanna settings > doc/settings.md`.
)";

/// Removes the first word from `text`.
std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trim(text.substr(word.size()));
    return word;
}

/// Removes a leading "(label)", which may hold brackets of its own.
std::optional<std::string_view> take_label(std::string_view& text) {
    if (!text.starts_with('(')) return std::nullopt;
    int depth = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '(') ++depth;
        if (text[i] == ')' && --depth == 0)
            return std::exchange(text, text.substr(i + 1)).substr(1, i - 1);
    }
    return std::nullopt;
}

std::vector<std::string> list_of(std::string_view text) {
    std::vector<std::string> items;
    for (const std::string_view item : split(text, ',')) items.emplace_back(trim(item));
    return items;
}

std::optional<double> parse_bool(std::string_view text) {
    std::string word(text);
    for (char& c : word) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    if (word == "true" || word == "yes" || word == "on" || word == "1") return 1;
    if (word == "false" || word == "no" || word == "off" || word == "0") return 0;
    return std::nullopt;
}

void read_comment(std::string_view comment, SettingType& type) {
    const auto halves = split(comment, ':', 2);
    const std::string_view value = trim(halves.back());
    if (halves[0] == "Applies") {
        const auto* moment = std::ranges::find(kMoments, value);
        if (moment == std::end(kMoments))
            throw Error("'{}' must name one of: {}", comment, fmt::join(kMoments, ", "));
        type.applies = static_cast<SettingType::Applies>(moment - kMoments);
    } else if (halves[0] == "Presets") {
        type.presets = list_of(value);
    } else if (halves[0] == "Software default") {
        type.software_initial = value;
    } else {
        type.help.append(type.help.empty() ? "" : " ").append(comment);
    }
}

void read_declaration(std::string_view line, SettingType& type) {
    const auto require = [line](bool holds, const char* fault) {
        if (!holds) throw Error("the setting declaration '{}' {}", line, fault);
    };
    std::string_view rest = line;
    type.name = take_word(rest);
    const auto label = take_label(rest);
    require(label.has_value(), "has no (label)");
    type.label = label.value_or("");
    const auto* kind = std::ranges::find(kKinds, take_word(rest));
    require(kind != std::end(kKinds), "has an unknown type");
    type.kind = static_cast<Kind>(kind - kKinds);
    const bool is_text = type.kind == Kind::text || type.kind == Kind::key;
    type.initial = is_text ? std::exchange(rest, {}) : take_word(rest);

    if (type.kind == Kind::key) type.applies = SettingType::Applies::at_once;
    if (type.kind == Kind::choice) type.choices = list_of(std::exchange(rest, {}));
    for (double* bound : {&type.min, &type.max}) {
        if (rest.empty() || type.kind == Kind::boolean) break;
        const std::optional<double> number = parse_number<double>(take_word(rest));
        require(number.has_value(), "has a bound that is no number");
        *bound = number.value_or(0);
    }
    const auto allows = [&](const std::string& value) { return type.parse(value).has_value(); };
    require(rest.empty(), "has words left over");
    require(
        allows(type.initial) && (type.software_initial.empty() || allows(type.software_initial)),
        "has a default that it does not allow");
    require(type.presets.empty() || (type.presets.size() == kPresetNames.size() &&
                                     std::ranges::all_of(type.presets, allows)),
            "needs four presets that it allows");
}

}  // namespace

std::optional<double> SettingType::parse(std::string_view text) const {
    std::optional<double> parsed = 0;
    if (kind == Kind::integer) parsed = parse_number<int>(text);
    if (kind == Kind::real) parsed = parse_number<double>(text);
    if (kind == Kind::boolean) parsed = parse_bool(text);
    if (!parsed || *parsed < min || *parsed > max) return std::nullopt;
    if (kind == Kind::choice && std::ranges::find(choices, text) == choices.end()) return {};
    return parsed;
}

std::string SettingType::allowed() const {
    if (kind == Kind::boolean) return "true or false";
    if (kind == Kind::choice) return fmt::format("one of {}", fmt::join(choices, ", "));
    if (kind == Kind::key) return "a key's name, such as W, Left Shift or Mouse Right";
    if (kind == Kind::text) return "text";
    const char* noun = kind == Kind::integer ? "a whole number" : "a number";
    if (max < kUnbounded) return fmt::format("{} from {} to {}", noun, min, max);
    return min > -kUnbounded ? fmt::format("{} of at least {}", noun, min) : noun;
}

std::vector<SettingType> parse_setting_types(std::string_view text) {
    std::vector<SettingType> types;
    std::string section;
    SettingType next;
    for (const std::string_view untrimmed : split(text, '\n')) {
        const std::string_view line = trim(untrimmed);
        if (line.starts_with('#')) {
            read_comment(trim(line.substr(1)), next);
            continue;
        }
        if (line.starts_with('[')) {
            section = line.substr(1, line.find(']') - 1);
        } else if (!line.empty()) {
            next.section = section;
            read_declaration(line, next);
            types.push_back(next);
        }
        next = {};
    }
    return types;
}

std::string settings_manual(const std::vector<SettingType>& types) {
    std::string page(kManualHead), section, presets;
    for (const SettingType& type : types) {
        if (std::exchange(section, type.section) != type.section) {
            page += fmt::format(
                "\n## {}\n\n| Setting | Default | Values | Applies | Meaning |\n"
                "|---|---|---|---|---|\n",
                section);
        }
        std::string initial = type.initial;
        if (!type.software_initial.empty())
            initial += fmt::format("; {} on a software renderer", type.software_initial);
        page += fmt::format("| `{}` | {} | {} | {} | {}.{}{} |\n", type.name, initial,
                            type.kind == Kind::key ? "a key" : type.allowed(),
                            kMoments[static_cast<int>(type.applies)], type.label,
                            type.help.empty() ? "" : " ", type.help);
        if (!type.presets.empty())
            presets += fmt::format("| `{}` | {} |\n", type.name, fmt::join(type.presets, " | "));
    }
    return page + fmt::format("\n## Quality presets\n\n| Setting | {} |\n|---|---|---|---|---|\n{}",
                              fmt::join(kPresetNames, " | "), presets);
}

}  // namespace goanna
