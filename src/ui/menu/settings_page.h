#pragma once

#include "base/settings_file.h"
#include "ui/menu/widgets.h"

namespace goanna::ui {

/// Every declared setting, by section. A change is made and saved at once.
class SettingsPage {
public:
    explicit SettingsPage(SettingsFile& file);

    /// Returns whether the player has left the page.
    bool show(Widgets& widgets);

private:
    void show_row(Widgets& widgets, const SettingType& type, Rect row);
    void show_control(Widgets& widgets, const SettingType& type, Rect place);
    void show_field(Widgets& widgets, const SettingType& type, Rect place);
    void capture_key(Widgets& widgets);
    void set(const SettingType& type, const std::string& value);
    std::string explain(const SettingType& type) const;

    SettingsFile& file_;
    const Settings& settings_;
    std::vector<std::string> sections_;
    size_t section_ = 0;
    float scroll_ = 0;
    bool shown_ = false;

    struct Editor {
        TextField field;
        bool changed = false;
    };
    std::map<std::string, Editor> editors_;
    /// The setting that waits for a key, and the one that the foot of the page explains.
    const SettingType *capturing_ = nullptr, *explained_ = nullptr;
    std::string fault_;
};

}  // namespace goanna::ui
