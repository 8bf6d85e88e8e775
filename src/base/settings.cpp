#include "base/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna {
namespace {

/// Removes the first word from `text`.
std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trim(text.substr(word.size()));
    return word;
}

/// Removes a leading "(label)", which may hold brackets of its own.
bool take_label(std::string_view& text) {
    if (!text.starts_with('(')) return false;
    int depth = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '(') ++depth;
        if (text[i] == ')' && --depth == 0) {
            text.remove_prefix(i + 1);
            return true;
        }
    }
    return false;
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

}  // namespace

bool Settings::Setting::assign(std::string_view text) {
    if (type != Type::text) text = trim(text);
    std::optional<double> parsed = 0;
    if (type == Type::integer) parsed = parse_number<int>(text);
    if (type == Type::real) parsed = parse_number<double>(text);
    if (type == Type::boolean) parsed = parse_bool(text);
    if (!parsed || *parsed < min || *parsed > max) return false;
    if (type == Type::choice && std::ranges::find(choices, text) == choices.end()) return false;
    value = text;
    number = *parsed;
    return true;
}

std::string Settings::Setting::allowed() const {
    if (type == Type::boolean) return "true or false";
    if (type == Type::choice) return fmt::format("one of {}", fmt::join(choices, ", "));
    const char* noun = type == Type::integer ? "a whole number" : "a number";
    if (max < kUnbounded) return fmt::format("{} from {} to {}", noun, min, max);
    return min > -kUnbounded ? fmt::format("{} of at least {}", noun, min) : noun;
}

Settings::Settings(std::string_view declarations) {
    for (const std::string_view untrimmed : split(declarations, '\n')) {
        const std::string_view line = trim(untrimmed);
        if (!line.empty() && line[0] != '#' && line[0] != '[') declare(line);
    }
}

void Settings::declare(std::string_view line) {
    const auto require = [line](bool holds, const char* fault) {
        if (!holds) throw Error("the setting declaration '{}' {}", line, fault);
    };
    std::string_view rest = line;
    const std::string name(take_word(rest));
    require(take_label(rest), "has no (label)");
    const std::string_view type = take_word(rest);
    const bool is_text = type == "string" || type == "key";
    const std::string_view initial = is_text ? std::exchange(rest, {}) : take_word(rest);

    Setting setting;
    if (type == "int" || type == "float") {
        setting.type = type == "int" ? Type::integer : Type::real;
        for (double* bound : {&setting.min, &setting.max}) {
            if (rest.empty()) break;
            const std::optional<double> number = parse_number<double>(take_word(rest));
            require(number.has_value(), "has a bound that is no number");
            *bound = number.value_or(0);
        }
    } else if (type == "enum") {
        setting.type = Type::choice;
        for (const std::string_view choice : split(std::exchange(rest, {}), ',')) {
            setting.choices.emplace_back(trim(choice));
        }
    } else if (type == "bool") {
        setting.type = Type::boolean;
    } else {
        require(is_text, "has an unknown type");
    }
    require(rest.empty(), "has words left over");
    require(setting.assign(initial), "has a default that it does not allow");
    require(settings_.emplace(name, std::move(setting)).second, "repeats a name");
}

void Settings::load_file(const std::filesystem::path& path) {
    const ConfFile file = ConfFile::load(path);
    for (const int line : file.stray_lines()) {
        log::warning("{}:{}: ignoring a line that is not 'name = value'", path.string(), line);
    }
    Settings loaded = *this;
    for (const ConfFile::Entry& entry : file.entries()) {
        if (!settings_.contains(entry.key)) {
            log::warning("{}:{}: ignoring the unknown setting '{}'", path.string(), entry.line,
                         entry.key);
            continue;
        }
        try {
            loaded.set(entry.key, entry.value);
        } catch (const Error& fault) {
            throw Error("{}:{}: {}", path.string(), entry.line, fault.what());
        }
    }
    *this = std::move(loaded);
}

void Settings::set(std::string_view key, std::string_view value) {
    Setting setting = find(key);
    if (!setting.assign(value)) {
        throw Error("{} cannot be '{}': it must be {}", key, log::printable(value),
                    setting.allowed());
    }
    setting.is_set = true;
    settings_.find(key)->second = std::move(setting);
}

bool Settings::is_set(std::string_view key) const {
    return find(key).is_set;
}

int Settings::get_int(std::string_view key) const {
    const Setting& setting = find(key);
    if (setting.type != Type::integer) throw Error("{} is not an int setting", key);
    return static_cast<int>(setting.number);
}

float Settings::get_float(std::string_view key) const {
    const Setting& setting = find(key);
    if (setting.type != Type::real && setting.type != Type::integer) {
        throw Error("{} is not a float setting", key);
    }
    return static_cast<float>(setting.number);
}

bool Settings::get_bool(std::string_view key) const {
    const Setting& setting = find(key);
    if (setting.type != Type::boolean) throw Error("{} is not a bool setting", key);
    return setting.number != 0;
}

const std::string& Settings::get_string(std::string_view key) const {
    return find(key).value;
}

const Settings::Setting& Settings::find(std::string_view key) const {
    const auto found = settings_.find(key);
    if (found == settings_.end()) {
        throw Error("there is no setting named '{}': builtin/settingtypes.txt lists them",
                    log::printable(key));
    }
    return found->second;
}

}  // namespace goanna
