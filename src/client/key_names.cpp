#include "client/key_names.h"

#include <SDL.h>

namespace goanna::client {
namespace {

/// By SDL's number.
constexpr const char* kButtons[] = {"",        "Mouse Left", "Mouse Middle", "Mouse Right",
                                    "Mouse 4", "Mouse 5"};

}  // namespace

int mouse_code(int sdl_button) {
    return sdl_button <= SDL_BUTTON_X2 ? SDL_NUM_SCANCODES + sdl_button : 0;
}

int key_code(const std::string& name) {
    for (int button = SDL_BUTTON_LEFT; button <= SDL_BUTTON_X2; ++button) {
        if (SDL_strcasecmp(name.c_str(), kButtons[button]) == 0) return mouse_code(button);
    }
    return SDL_GetScancodeFromName(name.c_str());
}

std::string key_name(int code) {
    if (code >= SDL_NUM_SCANCODES) return kButtons[code - SDL_NUM_SCANCODES];
    return SDL_GetScancodeName(static_cast<SDL_Scancode>(code));
}

}  // namespace goanna::client
