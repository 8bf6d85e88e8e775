#include "app/goanna/worlds_page.h"

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "client/snapshots.h"
#include "media/image_codec.h"
#include "ui/menu/backdrop.h"

namespace goanna::app {
namespace {

using ui::Rect;
using ui::Widgets;

constexpr int kColumns = 3;
constexpr glm::vec2 kCard{264, 200}, kPitch{280, 214};
constexpr float kPictureHeight = 146, kMargin = 5;
constexpr Rect kGrid{{68, 84}, {892, 392}};

std::string id_of(size_t index) {
    return fmt::format("world {}", index);
}

std::string age(std::filesystem::file_time_type time) {
    const auto hours = std::chrono::duration_cast<std::chrono::hours>(
                           std::filesystem::file_time_type::clock::now() - time)
                           .count();
    if (hours < 2) return "just now";
    return hours < 48 ? fmt::format("{} hours ago", hours) : fmt::format("{} days ago", hours / 24);
}

}  // namespace

void WorldsPage::forget() {
    pictures_.clear();
    chosen_ = 0;
    scroll_ = 0;
}

ui::ImagePtr WorldsPage::picture(const std::filesystem::path& file) {
    const auto [entry, is_new] = pictures_.try_emplace(file);
    if (!is_new) return entry->second;
    loader_.submit([this, file] {
        try {
            const media::Image image = media::decode_image(read_file(file, kMaxPictureFileBytes));
            loaded_.post({file, std::make_shared<const media::Image>(
                                    client::shrink(image, client::kPreviewWidth))});
        } catch (const Error& fault) {
            log::info("{}: {}", file.string(), fault.what());
        }
    });
    return nullptr;
}

void WorldsPage::show(Widgets& widgets) {
    for (auto& [file, image] : loaded_.take()) pictures_[file] = std::move(image);
    const size_t count = lobby_.worlds.size();
    if (std::exchange(lobby_.wants_focus, false))
        widgets.focus(count > 0 ? id_of(chosen_) : "New world");
    if (widgets.events().left.pressed) double_click_ = widgets.events().double_click;
    if (ui::page::frame(widgets, "Worlds")) lobby_.open(Lobby::Page::home);
    if (widgets.button("New world", ui::page::action(count > 0)))
        lobby_.open(Lobby::Page::new_world);
    if (count == 0) {
        return widgets.text("There are no worlds yet.", ui::page::kContent,
                            {18, Widgets::kMuted, {0.5F, 0.5F}});
    }

    const size_t rows = (count + kColumns - 1) / kColumns;
    widgets.begin_scroll(scroll_, kGrid, rows * kPitch.y);
    for (size_t i = 0; i < count; ++i) {
        const glm::vec2 cell(glm::ivec2(i % kColumns, i / kColumns));
        show_card(widgets, i, Rect::at(kGrid.min + glm::vec2(0, kMargin) + cell * kPitch, kCard));
    }
    widgets.end_scroll();
    show_actions(widgets, lobby_.worlds[chosen_]);
}

void WorldsPage::show_card(Widgets& widgets, size_t index, Rect card) {
    const launcher::WorldEntry& world = lobby_.worlds[index];
    const Widgets::Touch touch = widgets.touch(id_of(index), card, false);
    // Passing over a card by keyboard, on the way to the buttons, leaves the choice alone.
    if (touch.held || touch.activated) chosen_ = index;
    if (touch.activated &&
        (widgets.by_keyboard() ? !widgets.events().has(ui::Key::space) : double_click_))
        lobby_.play(world);
    if (card.max.y < kGrid.min.y + scroll_ || card.min.y > kGrid.max.y + scroll_) return;

    const bool chosen = index == chosen_;
    widgets.fill(card, chosen          ? Rgba{62, 66, 78}
                       : touch.hovered ? Rgba{40, 50, 70}
                                       : Widgets::kWell);
    const Rect view = Rect::at(card.min, {kCard.x, kPictureHeight}).grown(-kMargin);
    const launcher::Game* game = lobby_.game_of(world);
    ui::ImagePtr image = world.picture.empty() ? nullptr : picture(world.picture);
    if (world.picture.empty() && game) image = picture(game->path / "screenshot.png");
    widgets.picture(image ? image : ui::backdrop(), view);

    const Rect line{{view.min.x + kMargin, view.max.y + 6}, {view.max.x, view.max.y + 30}};
    widgets.text(world.name, line, {.size = 17, .bold = true});
    widgets.text(fmt::format("{} \u00b7 {}", game ? game->title : log::printable(world.game),
                             world.is_luantis ? "in Luanti's folder" : age(world.changed)),
                 line.moved({0, 22}), {13, Widgets::kMuted});
    if (chosen) widgets.outline(card, ui::theme::kAccent);
    if (touch.focused && widgets.by_keyboard()) widgets.outline(card.grown(3), ui::theme::kInk);
}

void WorldsPage::show_actions(Widgets& widgets, launcher::WorldEntry& world) {
    show_rules(widgets, {{68, 408}, {400, 442}}, {{440, 408}, {892, 442}}, 76, world.rules);
    if (widgets.button("Play", ui::page::action(0), Widgets::Look::primary)) lobby_.play(world);
    if (world.is_luantis || !widgets.button("Delete", ui::page::action(2), Widgets::Look::quiet))
        return;
    lobby_.ask({fmt::format("Delete {}?", world.name),
                "Its land and all that is built there will be gone for good.",
                {"Keep it", "Delete it"},
                Widgets::Look::danger},
               [&visits = lobby_.visits, path = world.path] {
                   visits.show_work("Deleting the world",
                                    [&](auto&&...) { launcher::delete_world(path); });
               });
}

}  // namespace goanna::app
