#include "app/goanna/lobby.h"

#include "base/error.h"
#include "launcher/world_folder.h"

namespace goanna::app {
namespace {

constexpr const char* kConsentText =
    "Goanna will play it in place, in {}, so what you build there stays.\n\n"
    "It adds its own mods to the world's worldmods folder, and plays as a copy of your "
    "singleplayer character, named goanna. Luanti keeps the original as it is now.\n\n"
    "Close the world in Luanti first.";

}  // namespace

void Lobby::open(Page next) {
    page = next;
    wants_focus = true;
}

void Lobby::ask(ui::page::Dialog question, Task then) {
    dialog = std::move(question);
    on_consent = std::move(then);
}

void Lobby::refresh() {
    worlds = launcher::list_worlds(visits.dirs());
    launcher::ServerProgram server{"/usr/games/none"};
    try {
        server = launcher::find_server(launcher::program_folders());
    } catch (const Error&) {
        // Joining needs none, and playing says what is missing.
    }
    games = launcher::list_games(launcher::game_folders(launcher::resource_dir(), server));
    std::stable_partition(games.begin(), games.end(), [](const launcher::Game& game) {
        return game.id == launcher::kDefaultGame;
    });
}

void Lobby::play(const launcher::WorldEntry& world) {
    Task start = [this, world] {
        visits.play({.world = std::filesystem::canonical(world.path),
                     .distance = world.rules.distance,
                     .rules = world.rules});
    };
    if (!world.needs_consent) {
        task = std::move(start);
        return;
    }
    ask({"This world is Luanti's",
         fmt::format(kConsentText, world.path.string()),
         {"Cancel", "Play in place"},
         ui::Widgets::Look::danger},
        std::move(start));
}

const launcher::Game* Lobby::game_of(const launcher::WorldEntry& world) const {
    const auto found = std::ranges::find(games, launcher::game_id(world.game), &launcher::Game::id);
    return found == games.end() ? nullptr : &*found;
}

void show_rules(ui::Widgets& widgets, ui::Rect mode_row, ui::Rect distance_row, float label_width,
                launcher::WorldRules& rules) {
    if (const auto mode =
            widgets.chooser("mode", ui::page::labelled(widgets, "Mode", mode_row, label_width),
                            {"Survival", "Creative", "Flight"}, static_cast<size_t>(rules.mode())))
        rules.set_mode(static_cast<launcher::WorldRules::Mode>(*mode));

    constexpr int kDistances[] = {0, 2048, 8192, 32768, launcher::kMaxDistance};
    const size_t now = std::ranges::lower_bound(kDistances, rules.distance) - kDistances;
    if (const auto distance = widgets.chooser(
            "distance", ui::page::labelled(widgets, "Distance", distance_row, label_width),
            {"Near", "2 km", "8 km", "32 km", "Whole world"}, now))
        rules.distance = kDistances[*distance];
}

}  // namespace goanna::app
