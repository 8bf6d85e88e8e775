#pragma once

#include "net/options.h"
#include "ui/menu/page.h"
#include "ui/menu/settings_page.h"

namespace goanna::ui {

/// What Escape opens during a visit.
class PauseMenu {
public:
    enum class Choice : uint8_t { none, resume, change_password, reconnect, leave, quit };

    /// The player has no password to change on an `own_server`.
    PauseMenu(SettingsFile& file, bool own_server);

    Choice show(Widgets& widgets);

    // After Choice::change_password, until end_password_change().
    const std::string& old_password() const { return old_password_.text; }
    const std::string& new_password() const { return new_password_.text; }
    void end_password_change(net::PasswordChange::Outcome outcome);

private:
    enum class Page : uint8_t { choices, settings, password };

    void open(Page page);
    Choice show_choices(Widgets& widgets);
    void show_keys(Widgets& widgets, Rect place);
    Choice show_password(Widgets& widgets);
    bool has_waiting_settings() const;

    const Settings& settings_;
    const Settings at_start_;
    bool own_server_;
    Page page_ = Page::choices;
    /// Takes the focus at the next frame.
    const char* first_ = "Continue";
    SettingsPage settings_page_;

    TextField old_password_{TextField::Kind::password}, new_password_{TextField::Kind::password},
        repeated_{TextField::Kind::password};
    bool awaits_server_ = false;
    std::string fault_;
    std::optional<page::Dialog> report_;
};

}  // namespace goanna::ui
