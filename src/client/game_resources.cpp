#include "client/game_resources.h"

#include "client/sounds.h"

namespace goanna::client {

ui::ImagePtr GameResources::image(std::string_view expression) {
    return expression.empty() ? nullptr : assets_.image(expression);
}

ui::ImagePtr GameResources::game_image(std::string_view name) {
    return assets_.from_server(name) ? assets_.image(name) : nullptr;
}

std::string GameResources::translate(std::string_view text) {
    return assets_.translate(text);
}

void GameResources::play_sound(std::string_view name) {
    sounds_.play({std::string(name)});
}

}  // namespace goanna::client
