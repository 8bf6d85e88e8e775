#include "base/settings.h"

#include "base/conf_file.h"
#include "base/error.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna {
namespace {

using Kind = SettingType::Kind;

/// Without what people put around a value that is not free text: no-break spaces, a comment,
/// quotes.
std::string bare(std::string value) {
    for (size_t at; (at = value.find("\u00a0")) != value.npos;) value.erase(at, 1)[at] = ' ';
    std::string_view rest = trim(value);
    rest = trim(rest.substr(0, std::min(rest.find(" #"), rest.find("\t#"))));
    const bool quoted = rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"');
    return std::string(quoted ? rest.substr(1, rest.size() - 2) : rest);
}

}  // namespace

Settings::Settings(std::string_view declarations, KeyCheck is_key)
    : types_(parse_setting_types(declarations)), values_(types_.size()), is_key_(is_key) {
    for (const SettingType& type : types_) {
        if (!indices_.emplace(type.name, indices_.size()).second)
            throw Error("the setting declaration '{}' repeats a name", type.name);
        reset(type.name);
    }
}

void Settings::load_file(const std::filesystem::path& path,
                         const std::function<void(const std::string&)>& on_fault) {
    const ConfFile file = ConfFile::load(path);
    for (const int line : file.stray_lines()) {
        log::warning("{}:{}: ignoring a line that is not 'name = value'", path.string(), line);
    }
    Settings loaded = *this;
    for (const ConfFile::Entry& entry : file.entries()) {
        if (!indices_.contains(entry.key)) {
            log::warning("{}:{}: ignoring the unknown setting '{}'", path.string(), entry.line,
                         entry.key);
            continue;
        }
        try {
            const bool is_text = types_[index_of(entry.key)].kind == Kind::text;
            loaded.set(entry.key, is_text ? entry.value : bare(entry.value));
        } catch (const Error& fault) {
            const Error placed("{}:{}: {}", path.string(), entry.line, fault.what());
            if (!on_fault) throw placed;
            on_fault(placed.what());
        }
    }
    *this = std::move(loaded);
}

void Settings::set(std::string_view key, std::string_view value) {
    const size_t index = index_of(key);
    const SettingType& type = types_[index];
    std::string text(type.kind == Kind::text ? value : trim(value));
    const std::optional<double> parsed = type.parse(text);
    if (!parsed || (type.kind == Kind::key && is_key_ && !text.empty() && !is_key_(text))) {
        throw Error("{} cannot be '{}': it must be {}", key, log::printable(value), type.allowed());
    }
    values_[index] = {std::move(text), *parsed, true};
    ++revision_;
}

void Settings::reset(std::string_view key) {
    const size_t index = index_of(key);
    set(key, types_[index].initial);
    values_[index].is_set = false;
}

void Settings::use_software_defaults() {
    for (SettingType& type : types_) {
        if (type.software_initial.empty()) continue;
        type.initial = type.software_initial;
        if (!is_set(type.name)) reset(type.name);
    }
}

bool Settings::is_set(std::string_view key) const {
    return values_[index_of(key)].is_set;
}

int Settings::get_int(std::string_view key) const {
    return static_cast<int>(number(key, Kind::integer, "an int"));
}

float Settings::get_float(std::string_view key) const {
    return static_cast<float>(number(key, Kind::real, "a float"));
}

bool Settings::get_bool(std::string_view key) const {
    return number(key, Kind::boolean, "a bool") != 0;
}

const std::string& Settings::get_string(std::string_view key) const {
    return values_[index_of(key)].text;
}

double Settings::number(std::string_view key, Kind kind, const char* noun) const {
    const size_t index = index_of(key);
    const Kind declared = types_[index].kind;
    if (declared != kind && (kind != Kind::real || declared != Kind::integer))
        throw Error("{} is not {} setting", key, noun);
    return values_[index].number;
}

size_t Settings::index_of(std::string_view key) const {
    const auto found = indices_.find(key);
    if (found == indices_.end()) {
        throw Error("there is no setting named '{}': `goanna settings` lists them",
                    log::printable(key));
    }
    return found->second;
}

}  // namespace goanna
