#include "ui/menu/pause_menu.h"

namespace goanna::ui {

using Look = Widgets::Look;

PauseMenu::PauseMenu(SettingsFile& file, bool own_server)
    : settings_(file.settings()),
      at_start_(settings_),
      own_server_(own_server),
      settings_page_(file) {}

PauseMenu::Choice PauseMenu::show(Widgets& widgets) {
    widgets.veil({6, 10, 18, 110});
    if (report_) {
        if (report_->show(widgets)) report_.reset();
        return Choice::none;
    }
    if (first_) widgets.focus(std::exchange(first_, nullptr));
    if (page_ == Page::choices) return show_choices(widgets);
    if (page_ == Page::password) return show_password(widgets);

    if (settings_page_.show(widgets)) open(Page::choices);
    const bool applies =
        has_waiting_settings() && widgets.button("Rejoin to apply", page::action(0), Look::primary);
    return applies ? Choice::reconnect : Choice::none;
}

bool PauseMenu::has_waiting_settings() const {
    return std::ranges::any_of(settings_.types(), [&](const SettingType& type) {
        return type.applies == SettingType::Applies::next_visit &&
               settings_.get_string(type.name) != at_start_.get_string(type.name);
    });
}

PauseMenu::Choice PauseMenu::show_choices(Widgets& widgets) {
    widgets.fill({{150, 60}, {810, 480}}, page::kPanel, 14);
    widgets.text(own_server_ ? "Paused" : "Game menu", {{182, 80}, {440, 120}},
                 {.size = 26, .bold = true});
    show_keys(widgets, {{480, 90}, {778, 456}});

    Rect place = Rect::at({182, 136}, {256, 44});
    const auto button = [&](const char* label, Look look = Look::plain) {
        return widgets.button(label, std::exchange(place, place.moved({0, 54})), look);
    };
    Choice choice = Choice::none;
    if (button("Continue", Look::primary) || widgets.take(Key::escape)) choice = Choice::resume;
    if (button("Settings")) open(Page::settings);
    if (!own_server_ && button("Change password")) open(Page::password);
    if (!own_server_ && button("Reconnect")) choice = Choice::reconnect;
    if (button("Leave to the menu")) choice = Choice::leave;
    if (button("Quit")) choice = Choice::quit;
    if (choice != Choice::none) open(Page::choices);
    return choice;
}

void PauseMenu::show_keys(Widgets& widgets, Rect place) {
    constexpr float kLine = 21.5F;
    Rect line = Rect::at(place.min, {place.width(), kLine});
    for (const SettingType& type : settings_.types()) {
        if (type.kind != SettingType::Kind::key || line.max.y > place.max.y) continue;
        widgets.text(type.label, {line.min, line.max - glm::vec2(92, 0)}, {14, Widgets::kMuted});
        widgets.text(settings_.get_string(type.name), line, {14, theme::kInk, {1, 0.5F}});
        line = line.moved({0, kLine});
    }
}

PauseMenu::Choice PauseMenu::show_password(Widgets& widgets) {
    if (awaits_server_) {
        page::Dialog waiting{"Change password", "Waiting for the server.", {"Back"}};
        if (waiting.show(widgets)) open(Page::choices);
        return Choice::none;
    }
    const bool leaving = page::frame(widgets, "Change password");
    bool submitted = false;
    Rect row = Rect::at({220, 170}, {520, page::kRowHeight});
    for (const auto& [label, field] : {std::pair{"Old password", &old_password_},
                                       {"New password", &new_password_},
                                       {"New password again", &repeated_}}) {
        submitted |= widgets.field(label, page::labelled(widgets, label, row, 180), *field).entered;
        row = row.moved({0, 50});
    }
    widgets.text(fault_, row, {15, Widgets::kWarning});
    submitted |= widgets.button("Change", page::action(0), Look::primary);
    if (leaving) {
        open(Page::choices);
    } else if (submitted) {
        fault_ = new_password_.text.empty()             ? "Choose a new password."
                 : new_password_.text != repeated_.text ? "The two new passwords differ."
                                                        : "";
        awaits_server_ = fault_.empty();
    }
    return awaits_server_ ? Choice::change_password : Choice::none;
}

void PauseMenu::end_password_change(net::PasswordChange::Outcome outcome) {
    using Outcome = net::PasswordChange::Outcome;
    awaits_server_ = false;
    old_password_.set("");
    if (outcome == Outcome::refused) {
        fault_ = "The server refused the old password.";
        open(Page::password);
        return;
    }
    open(Page::choices);
    report_ = {"Change password",
               outcome == Outcome::sent
                   ? "The server has the new password, and confirms the change in the chat."
                   : "This server cannot change the password of an account that was made during "
                     "this visit. Reconnect, then try again."};
}

void PauseMenu::open(Page page) {
    page_ = page;
    first_ = page == Page::password ? "Old password" : page == Page::choices ? "Continue" : nullptr;
    if (page == Page::password || awaits_server_) return;
    for (TextField* field : {&old_password_, &new_password_, &repeated_}) field->set("");
    fault_.clear();
}

}  // namespace goanna::ui
