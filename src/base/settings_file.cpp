#include "base/settings_file.h"

#include <algorithm>

#include "base/conf_file.h"
#include "base/files.h"
#include "base/log.h"

namespace goanna {

SettingsFile::~SettingsFile() {
    save();
    disk_.drain();
}

void SettingsFile::set(const std::string& key, const std::string& value) {
    ConfFile().set(key, value);  // refuses what a file could not hold
    settings_.set(key, value);
    unsaved_[key] = settings_.get_string(key);
}

void SettingsFile::reset(const std::string& key) {
    settings_.reset(key);
    unsaved_[key] = std::nullopt;
}

void SettingsFile::use_preset(size_t preset) {
    for (const SettingType& type : settings_.types()) {
        if (!type.presets.empty()) set(type.name, type.presets.at(preset));
    }
}

std::optional<size_t> SettingsFile::preset() const {
    for (size_t preset = 0; preset < kPresetNames.size(); ++preset) {
        const auto matches = [&](const SettingType& type) {
            if (type.presets.empty()) return true;
            const std::string &wanted = type.presets[preset], &is = settings_.get_string(type.name);
            return type.kind == SettingType::Kind::choice ? wanted == is
                                                          : type.parse(wanted) == type.parse(is);
        };
        if (std::ranges::all_of(settings_.types(), matches)) return preset;
    }
    return std::nullopt;
}

void SettingsFile::save() {
    if (unsaved_.empty()) return;
    disk_.submit([this, changes = std::exchange(unsaved_, {})] {
        try {
            ConfFile file = ConfFile::load(path_);
            for (const auto& [key, value] : changes)
                value ? file.set(key, *value) : file.remove(key);
            // Through a link, as people keep such files elsewhere.
            write_file(std::filesystem::weakly_canonical(path_), file.text());
        } catch (const std::exception& fault) {
            const std::string line = fmt::format("cannot save the settings: {}", fault.what());
            log::warning("{}", line);
            failures_.post(line);
        }
    });
}

}  // namespace goanna
