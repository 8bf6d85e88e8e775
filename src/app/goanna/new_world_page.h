#pragma once

#include "app/goanna/lobby.h"

namespace goanna::app {

class NewWorldPage {
public:
    explicit NewWorldPage(Lobby& lobby) : lobby_(lobby) {}

    void show(ui::Widgets& widgets);
    /// Takes elevation files that were dropped on the window.
    void set_files(const std::vector<std::string>& paths);

private:
    bool show_land(ui::Widgets& widgets, ui::Rect row);
    std::string suggested_name() const;
    void create();

    Lobby& lobby_;
    launcher::WorldRecipe recipe_;
    size_t game_ = 0;
    ui::TextField name_, seed_, file_;
    /// Besides the one in `file_`.
    std::vector<std::filesystem::path> more_files_;
    std::string fault_;
};

}  // namespace goanna::app
