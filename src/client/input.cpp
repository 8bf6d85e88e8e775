#include "client/input.h"

#include <SDL.h>

#include <utility>

#include "client/key_names.h"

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

/// SDL makes these of a finger, which lets it work menus and forms.
bool imitates_mouse(const SDL_Event& event) {
    return (event.type == SDL_MOUSEMOTION && event.motion.which == SDL_TOUCH_MOUSEID) ||
           (event.type == SDL_MOUSEBUTTONDOWN && event.button.which == SDL_TOUCH_MOUSEID);
}

}  // namespace

void Input::bind() {
    const auto code = [&](const char* setting) { return key_code(settings_.get_string(setting)); };
    const auto bind = [&](const char* setting, bool Controls::*action) {
        return Binding{code(setting), action};
    };
    held_ = {
        bind("keymap_forward", &Controls::forward), bind("keymap_backward", &Controls::backward),
        bind("keymap_left", &Controls::left),       bind("keymap_right", &Controls::right),
        bind("keymap_jump", &Controls::jump),       bind("keymap_sneak", &Controls::sneak),
        bind("keymap_dig", &Controls::dig),         bind("keymap_place", &Controls::place),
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
    screenshot_key_ = code("keymap_screenshot");
    fullscreen_key_ = code("keymap_fullscreen");
    const float sensitivity = settings_.get_float("mouse_sensitivity");
    degrees_per_pixel_ = {-sensitivity,
                          settings_.get_bool("invert_mouse") ? sensitivity : -sensitivity};
}

Controls Input::poll(float pixel_ratio) {
    if (std::exchange(bound_revision_, settings_.revision()) != settings_.revision()) bind();
    Controls controls;
    shortcuts_ = {};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            controls.quit = true;
        } else if (lent_) {
            events_.add(event, pixel_ratio);
            // A key that types is the interface's.
            if (event.type == SDL_KEYDOWN && !event.key.repeat &&
                (event.key.keysym.sym & SDLK_SCANCODE_MASK) != 0)
                press_shortcut(event.key.keysym.scancode);
        } else {
            steer(event, controls);
        }
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
        if (opens_typing(controls) || shortcuts_.pause) {
            drop_own_letter();
            break;
        }
    }
    if (lent_) return controls;
    finger_.finish(SDL_GetTicks(), controls);
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    for (const auto& [code, action] : held_)
        controls.*action |= code < SDL_NUM_SCANCODES ? keys[code] != 0 : buttons_.contains(code);
    return controls;
}

void Input::steer(const SDL_Event& event, Controls& controls) {
    if (imitates_mouse(event)) return;
    if (event.type >= SDL_FINGERDOWN && event.type <= SDL_FINGERMOTION) {
        finger_.add(event.tfinger, controls);
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
        buttons_.insert(mouse_code(event.button.button));
        press(mouse_code(event.button.button), controls);
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        buttons_.erase(mouse_code(event.button.button));
    } else if (event.type == SDL_MOUSEWHEEL) {
        controls.slot_step -= event.wheel.y;
    } else if (event.type == SDL_MOUSEMOTION) {
        controls.turn += glm::vec2(event.motion.xrel, event.motion.yrel) * degrees_per_pixel_;
    } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
        press(event.key.keysym.scancode, controls);
    }
}

void Input::press(int code, Controls& controls) {
    if (code == 0) return;
    for (const Binding& binding : pressed_) controls.*binding.action ^= binding.code == code;
    for (const auto& [bound, action] : held_) {
        if (bound != code) continue;
        // A tap shorter than a frame still counts.
        controls.*action = true;
        controls.dig_pressed |= action == &Controls::dig;
        controls.place_pressed |= action == &Controls::place;
    }
    if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_0) controls.slot = code - SDL_SCANCODE_1;
    shortcuts_.pause |= code == SDL_SCANCODE_ESCAPE;
    press_shortcut(code);
}

void Input::press_shortcut(int code) {
    shortcuts_.screenshot |= code != 0 && code == screenshot_key_;
    shortcuts_.fullscreen |= code != 0 && code == fullscreen_key_;
}

void Input::lend_to_interface(bool lent) {
    if (std::exchange(lent_, lent) == lent) return;
    events_.clear();
    buttons_.clear();
    finger_.lift();
    if (!may_grab_) return;
    SDL_SetRelativeMouseMode(lent ? SDL_FALSE : SDL_TRUE);
    if (SDL_Window* window = SDL_GetKeyboardFocus(); window && lent) {
        glm::ivec2 size;
        SDL_GetWindowSize(window, &size.x, &size.y);
        SDL_WarpMouseInWindow(window, size.x / 2, size.y / 2);
    }
}

}  // namespace goanna::client
