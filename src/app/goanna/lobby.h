#pragma once

#include "app/goanna/visits.h"
#include "launcher/worlds.h"

namespace goanna::app {

/// What the launcher's pages share.
struct Lobby {
    enum class Page : uint8_t { home, worlds, new_world, join, settings };
    using Task = std::function<void()>;

    Visits& visits;
    Page page = Page::home;
    std::vector<launcher::WorldEntry> worlds;
    /// `horizon` comes first.
    std::vector<launcher::Game> games;

    /// Runs after the frame, and may draw frames of its own. What it throws is shown.
    Task task;
    /// Shows in place of the page. Its last answer runs `on_consent`.
    std::optional<ui::page::Dialog> dialog;
    Task on_consent;
    /// For the page that has just come up.
    bool wants_focus = true;

    void open(Page next);
    void ask(ui::page::Dialog question, Task then = {});
    /// Reads the worlds and games anew.
    void refresh();
    /// Asks first about one of Luanti's.
    void play(const launcher::WorldEntry& world);
    /// Null if it is not installed.
    const launcher::Game* game_of(const launcher::WorldEntry& world) const;
};

/// The choices of mode and of distance.
void show_rules(ui::Widgets& widgets, ui::Rect mode_row, ui::Rect distance_row, float label_width,
                launcher::WorldRules& rules);

}  // namespace goanna::app
