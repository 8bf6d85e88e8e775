#pragma once

#include "app/goanna/lobby.h"
#include "launcher/favourites.h"

namespace goanna::app {

/// The favourite servers, and the form for an account on one.
class JoinPage {
public:
    explicit JoinPage(Lobby& lobby) : lobby_(lobby) {}

    void show(ui::Widgets& widgets);

private:
    void come_up(ui::Widgets& widgets);
    void show_favourites(ui::Widgets& widgets);
    void fill_in(const launcher::Favourite& favourite);
    void join();

    Lobby& lobby_;
    std::filesystem::path file_ = lobby_.visits.dirs().favourites_file();
    std::vector<launcher::Favourite> favourites_;
    float scroll_ = 0;
    bool registers_ = false;
    ui::TextField address_, name_;
    ui::TextField password_{ui::TextField::Kind::password}, again_{ui::TextField::Kind::password};
    std::string fault_;
};

}  // namespace goanna::app
