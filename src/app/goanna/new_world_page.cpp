#include "app/goanna/new_world_page.h"

#include "base/error.h"
#include "base/text.h"
#include "launcher/world_folder.h"

namespace goanna::app {
namespace {

namespace fs = std::filesystem;
namespace page = ui::page;
using Land = launcher::WorldRecipe::Land;
using ui::Rect;
using ui::Widgets;

constexpr float kLabelWidth = 120;
constexpr glm::vec2 kPitch{0, 48};
constexpr Rect kFirstRow = {{68, 100}, {620, 100 + page::kRowHeight}};

// By Land and by WorldRules::Mode.
constexpr const char* kLandNotes[] = {
    "Mountains, rivers and coasts, which you see to the horizon from the first moment.",
    "A real place. Drop GeoTIFF, SRTM or other elevation files on this window, or type a path.",
    "The land that Luanti would make. Its horizon is predicted, for most map generators."};
constexpr const char* kModeNotes[] = {"The game as its makers meant it.",
                                      "No damage, and no end of materials.",
                                      "Fly fast, under a sun that stands still."};

void note(Widgets& widgets, std::string_view text, Rect row) {
    widgets.text(text, {{row.max.x + 24, row.min.y + 9}, {page::kContent.max.x, row.max.y}},
                 {13, Widgets::kMuted, {0, 0}, false, true});
}

fs::path typed_path(std::string_view text) {
    const char* home = std::getenv("HOME");
    text = trim(text);
    return home && text.starts_with("~/") ? fs::path(home) / text.substr(2) : fs::path(text);
}

}  // namespace

void NewWorldPage::set_files(const std::vector<std::string>& paths) {
    recipe_.land = Land::elevation;
    file_.set(paths.front());
    more_files_.assign(paths.begin() + 1, paths.end());
}

std::string NewWorldPage::suggested_name() const {
    std::string stem = recipe_.land == Land::elevation ? typed_path(file_.text).filename() : "";
    stem.erase(std::min(stem.find('.'), stem.size()));
    if (stem.empty()) stem = "World";
    std::string name = stem;
    const auto is_taken = [&](const auto& world) { return world.path.filename() == name; };
    for (int number = 2; std::ranges::any_of(lobby_.worlds, is_taken); ++number)
        name = fmt::format("{} {}", stem, number);
    return name;
}

void NewWorldPage::show(Widgets& widgets) {
    if (std::exchange(lobby_.wants_focus, false)) widgets.focus("name");
    if (page::frame(widgets, "New world")) {
        lobby_.open(lobby_.worlds.empty() ? Lobby::Page::home : Lobby::Page::worlds);
        file_.set("");
        more_files_.clear();
        fault_.clear();
    }
    Rect row = kFirstRow;
    bool submitted = widgets
                         .field("name", page::labelled(widgets, "Name", row, kLabelWidth), name_,
                                suggested_name())
                         .entered;

    row = row.moved(kPitch);
    std::vector<std::string> titles;
    for (const launcher::Game& game : lobby_.games) titles.push_back(game.title);
    if (game_ >= titles.size()) game_ = 0;
    if (const auto game = widgets.chooser("game", page::labelled(widgets, "Game", row, kLabelWidth),
                                          titles, game_)) {
        game_ = *game;
        recipe_.rules = {.flight = lobby_.games[game_].id == launcher::kDefaultGame,
                         .distance = recipe_.rules.distance};
    }
    row = row.moved(kPitch);
    show_rules(widgets, row, row.moved(kPitch), kLabelWidth, recipe_.rules);
    note(widgets, kModeNotes[static_cast<int>(recipe_.rules.mode())], row);
    note(widgets, "How far the land is shown.", row.moved(kPitch));
    submitted |= show_land(widgets, row.moved(2.F * kPitch));

    widgets.text(fault_, {{190, 452}, {730, 506}}, {14, Widgets::kWarning, {0, 0.5F}, false, true});
    if (widgets.button("Create", page::action(0), Widgets::Look::primary) || submitted) create();
}

bool NewWorldPage::show_land(Widgets& widgets, Rect row) {
    if (const auto land = widgets.chooser("land", page::labelled(widgets, "Land", row, kLabelWidth),
                                          {"Generated", "Elevation file", "The game's own"},
                                          static_cast<size_t>(recipe_.land)))
        recipe_.land = static_cast<Land>(*land);
    note(widgets, kLandNotes[static_cast<int>(recipe_.land)], row);

    row = row.moved(kPitch);
    if (recipe_.land == Land::elevation) {
        if (!more_files_.empty()) {
            widgets.text(fmt::format("and {} more", more_files_.size()),
                         row.moved(kPitch + glm::vec2(kLabelWidth, -12)), {13, Widgets::kMuted});
        }
        note(widgets, "If its samples are under 30 m apart, it is magnified, heights too.", row);
        const auto outcome = widgets.field(
            "file", page::labelled(widgets, "File", row, kLabelWidth), file_, "Drop one here");
        if (outcome.changed) more_files_.clear();
        return outcome.entered;
    }
    const Rect seed = page::labelled(widgets, "Seed", row, kLabelWidth);
    const bool entered = widgets.field("seed", seed, seed_, "Random").entered;
    if (recipe_.land == Land::generated) {
        constexpr int kSizes[] = {4000, 16000, 32000, 62000};
        if (const auto size = widgets.chooser(
                "size", page::labelled(widgets, "Size", row.moved(kPitch), kLabelWidth),
                {"4 km", "16 km", "32 km", "62 km"},
                std::ranges::find(kSizes, recipe_.size_nodes) - kSizes))
            recipe_.size_nodes = kSizes[*size];
    }
    return entered;
}

void NewWorldPage::create() {
    recipe_.name = trim(name_.text).empty() ? suggested_name() : std::string(trim(name_.text));
    recipe_.seed = seed_.text;
    recipe_.elevation_files = more_files_;
    recipe_.elevation_files.insert(recipe_.elevation_files.begin(), typed_path(file_.text));
    try {
        launcher::new_world_folder(lobby_.visits.dirs(), recipe_.name);
        if (lobby_.games.empty()) throw Error("no game is installed");
        if (recipe_.land == Land::elevation && trim(file_.text).empty())
            throw Error("drop an elevation file on the window first");
    } catch (const Error& fault) {
        fault_ = page::sentence(fault.what());
        return;
    }
    fault_.clear();
    recipe_.game = lobby_.games[game_];
    lobby_.task = [this] {
        fs::path world;
        const auto make = [&](const auto& on_progress, const auto& cancelled) {
            world = launcher::make_world(lobby_.visits.dirs(), recipe_, on_progress, cancelled);
        };
        if (!lobby_.visits.show_work("Shaping a new world", make)) return;
        for (ui::TextField* field : {&name_, &seed_, &file_}) field->set("");
        more_files_.clear();
        lobby_.open(Lobby::Page::worlds);
        lobby_.visits.play({.world = world, .distance = recipe_.rules.distance});
    };
}

}  // namespace goanna::app
