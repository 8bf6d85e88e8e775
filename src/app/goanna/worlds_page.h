#pragma once

#include "app/goanna/lobby.h"

namespace goanna::app {

constexpr size_t kMaxPictureFileBytes = 16 << 20;

/// A card with a picture for each world.
class WorldsPage {
public:
    explicit WorldsPage(Lobby& lobby) : lobby_(lobby) {}

    void show(ui::Widgets& widgets);
    /// Call when the lobby has read the worlds anew.
    void forget();

private:
    void show_card(ui::Widgets& widgets, size_t index, ui::Rect card);
    void show_actions(ui::Widgets& widgets, launcher::WorldEntry& world);
    /// Null until it is loaded, and if it cannot be.
    ui::ImagePtr picture(const std::filesystem::path& file);

    Lobby& lobby_;
    size_t chosen_ = 0;
    float scroll_ = 0;
    /// Whether the click under way is the second of two.
    bool double_click_ = false;
    std::map<std::filesystem::path, ui::ImagePtr> pictures_;
    Mailbox<std::pair<std::filesystem::path, ui::ImagePtr>> loaded_;
    WorkerPool loader_{1};
};

}  // namespace goanna::app
