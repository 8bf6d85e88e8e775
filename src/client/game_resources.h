#pragma once

#include "ui/resources.h"

namespace goanna::client {

class Assets;
class Sounds;

class GameResources : public ui::Resources {
public:
    GameResources(Assets& assets, Sounds& sounds) : assets_(assets), sounds_(sounds) {}

    ui::ImagePtr image(std::string_view expression) override;
    ui::ImagePtr game_image(std::string_view name) override;
    std::string translate(std::string_view text) override;
    void play_sound(std::string_view name) override;

private:
    Assets& assets_;
    Sounds& sounds_;
};

}  // namespace goanna::client
