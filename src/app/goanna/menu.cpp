#include "app/goanna/menu.h"

#include "app/goanna/join_page.h"
#include "app/goanna/new_world_page.h"
#include "app/goanna/worlds_page.h"
#include "base/log.h"
#include "ui/menu/settings_page.h"

namespace goanna::app {
namespace {

using Page = Lobby::Page;
using ui::Rect;
using ui::Widgets;

class Menu {
public:
    Menu(client::Desktop& desktop, Visits& visits) : desktop_(desktop), lobby_{visits} {}

    void run(const std::string& complaints);

private:
    void show(Widgets& widgets);
    void show_home(Widgets& widgets);
    void run_task();

    client::Desktop& desktop_;
    Lobby lobby_;
    WorldsPage worlds_{lobby_};
    NewWorldPage new_world_{lobby_};
    JoinPage join_{lobby_};
    ui::SettingsPage settings_{desktop_.settings_file()};
};

void Menu::run(const std::string& complaints) {
    if (!complaints.empty()) lobby_.ask({"Some settings are passed over", complaints});
    lobby_.refresh();
    for (bool arriving = true; !desktop_.has_quit();) {
        desktop_.show_menu([this](Widgets& widgets) { show(widgets); });
        if (arriving) log::info("the menu is drawn");
        arriving = lobby_.task != nullptr;
        if (arriving) run_task();
    }
}

void Menu::run_task() {
    try {
        std::exchange(lobby_.task, {})();
    } catch (const std::exception& fault) {
        const std::string reason = log::printable(fault.what());
        log::warning("{}", reason);
        lobby_.ask({lobby_.page == Page::join ? "Cannot join" : "That did not work",
                    ui::page::sentence(reason)});
    }
    lobby_.refresh();
    worlds_.forget();
    lobby_.wants_focus = true;
}

void Menu::show(Widgets& widgets) {
    if (const auto& files = widgets.events().dropped; !files.empty()) {
        new_world_.set_files(files);
        lobby_.open(Page::new_world);
    }
    if (lobby_.dialog) {
        const auto answer = lobby_.dialog->show(widgets);
        if (!answer) return;
        if (*answer == lobby_.dialog->answers.size() - 1) lobby_.task = lobby_.on_consent;
        lobby_.dialog.reset();
        lobby_.wants_focus = true;
    } else if (lobby_.page == Page::home) {
        show_home(widgets);
    } else if (lobby_.page == Page::worlds) {
        worlds_.show(widgets);
    } else if (lobby_.page == Page::new_world) {
        new_world_.show(widgets);
    } else if (lobby_.page == Page::join) {
        join_.show(widgets);
    } else if (settings_.show(widgets)) {
        lobby_.open(Page::home);
    }
}

void Menu::show_home(Widgets& widgets) {
    constexpr float kLeft = 84;
    widgets.text("Goanna", {{kLeft - 3, 56}, {600, 136}}, {.size = 72, .bold = true});
    widgets.text("Luanti, to the horizon", {{kLeft, 132}, {600, 162}}, {20, {255, 226, 196}});
    widgets.text(GOANNA_VERSION, {{700, 500}, {936, 524}}, {12, Widgets::kMuted, {1, 0.5F}});

    if (std::exchange(lobby_.wants_focus, false)) widgets.focus("start");
    Rect place = Rect::at({kLeft, 204}, {270, 46});
    const auto next = [&] { return std::exchange(place, place.moved({0, 56})); };
    const auto latest =
        std::ranges::find(lobby_.worlds, false, &launcher::WorldEntry::needs_consent);
    if (latest == lobby_.worlds.end()) {
        if (widgets.button("New world", next(), Widgets::Look::primary, "start"))
            lobby_.open(Page::new_world);
    } else if (widgets.button("Play " + latest->name, next(), Widgets::Look::primary, "start")) {
        lobby_.play(*latest);
    }
    for (const auto& [label, page] : {std::pair{"Worlds", Page::worlds},
                                      {"Join a server", Page::join},
                                      {"Settings", Page::settings}}) {
        if (widgets.button(label, next(), Widgets::Look::glass)) lobby_.open(page);
    }
    if (widgets.button("Quit", next(), Widgets::Look::glass)) desktop_.quit();
}

}  // namespace

void run_menu(client::Desktop& desktop, Visits& visits, const std::string& complaints) {
    Menu(desktop, visits).run(complaints);
}

}  // namespace goanna::app
