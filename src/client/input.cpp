#include "client/input.h"

#include <SDL.h>

#include <utility>

#include "base/error.h"

namespace goanna::client {
namespace {

/// What is typed behind such a key stays in the queue, for what it opens.
bool opens_typing(const Controls& controls) {
    return controls.open_chat || controls.open_command || controls.open_console ||
           controls.open_map || controls.open_inventory;
}

/// A key press is followed by the letter that it types.
void drop_own_letter() {
    SDL_Event next;
    if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) == 1 &&
        next.type == SDL_TEXTINPUT) {
        SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
    }
}

}  // namespace

Input::Input(const Settings& settings) {
    const auto bind = [&](const char* setting, bool Controls::*action) {
        const std::string& name = settings.get_string(setting);
        const SDL_Scancode scancode = SDL_GetScancodeFromName(name.c_str());
        if (scancode == SDL_SCANCODE_UNKNOWN && !name.empty()) {
            throw Error("{} cannot be '{}': use a key name such as W, Space or Left Shift", setting,
                        name);
        }
        return Binding{scancode, action};
    };
    held_ = {
        bind("keymap_forward", &Controls::forward), bind("keymap_backward", &Controls::backward),
        bind("keymap_left", &Controls::left),       bind("keymap_right", &Controls::right),
        bind("keymap_jump", &Controls::jump),       bind("keymap_sneak", &Controls::sneak),
        bind("keymap_aux1", &Controls::aux1),       bind("keymap_zoom", &Controls::zoom)};
    pressed_ = {bind("keymap_freemove", &Controls::toggle_fly),
                bind("keymap_fastmove", &Controls::toggle_fast),
                bind("keymap_noclip", &Controls::toggle_noclip),
                bind("keymap_pitchmove", &Controls::toggle_pitch),
                bind("keymap_drop", &Controls::drop),
                bind("keymap_inventory", &Controls::open_inventory),
                bind("keymap_camera_mode", &Controls::next_camera),
                bind("keymap_chat", &Controls::open_chat),
                bind("keymap_cmd", &Controls::open_command),
                bind("keymap_console", &Controls::open_console),
                bind("keymap_minimap", &Controls::next_minimap),
                bind("keymap_world_map", &Controls::open_map),
                bind("keymap_toggle_hud", &Controls::toggle_hud),
                bind("keymap_toggle_chat", &Controls::toggle_chat),
                bind("keymap_toggle_debug", &Controls::toggle_debug),
                bind("keymap_toggle_layers", &Controls::toggle_layers)};
    const float sensitivity = settings.get_float("mouse_sensitivity");
    degrees_per_pixel_ = {-sensitivity,
                          settings.get_bool("invert_mouse") ? sensitivity : -sensitivity};
}

Controls Input::poll() {
    Controls controls;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            controls.quit = true;
        } else if (lent_) {
            events_.add(event, 1);
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            press_button(event.button.button, controls);
        } else if (event.type == SDL_MOUSEBUTTONUP) {
            buttons_ &= ~SDL_BUTTON(event.button.button);
        } else if (event.type == SDL_MOUSEWHEEL && has_pointer_) {
            controls.slot_step -= event.wheel.y;
        } else if (event.type == SDL_MOUSEMOTION && has_pointer_) {
            controls.turn += glm::vec2(event.motion.xrel, event.motion.yrel) * degrees_per_pixel_;
        } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            press_key(event.key.keysym.scancode, controls);
            if (opens_typing(controls)) {
                drop_own_letter();
                break;
            }
        }
    }
    if (lent_) return controls;
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    for (const Binding& binding : held_) controls.*binding.action |= keys[binding.scancode] != 0;
    controls.dig = controls.dig_pressed || (buttons_ & SDL_BUTTON_LMASK) != 0;
    controls.place = controls.place_pressed || (buttons_ & SDL_BUTTON_RMASK) != 0;
    return controls;
}

void Input::press_key(int scancode, Controls& controls) {
    for (const Binding& binding : pressed_)
        controls.*binding.action ^= binding.scancode == scancode;
    // A tap shorter than a frame still counts.
    for (const Binding& binding : held_) controls.*binding.action |= binding.scancode == scancode;
    if (scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_0)
        controls.slot = scancode - SDL_SCANCODE_1;
    if (scancode != SDL_SCANCODE_ESCAPE) return;
    controls.quit |= !has_pointer_;
    grab_pointer(false);
}

void Input::press_button(int button, Controls& controls) {
    // The click that takes the pointer back does nothing else.
    if (!has_pointer_) return grab_pointer(true);
    buttons_ |= SDL_BUTTON(button);
    controls.dig_pressed |= button == SDL_BUTTON_LEFT;
    controls.place_pressed |= button == SDL_BUTTON_RIGHT;
}

void Input::lend_to_interface(bool lent) {
    if (std::exchange(lent_, lent) == lent) return;
    events_.clear();
    grab_pointer(!lent);
}

void Input::grab_pointer(bool grab) {
    has_pointer_ = grab;
    buttons_ = 0;
    SDL_SetRelativeMouseMode(grab ? SDL_TRUE : SDL_FALSE);
}

}  // namespace goanna::client
