#pragma once

#include <string>

namespace goanna::client {

// A key's code is SDL's scancode. Mouse buttons follow the keys, and 0 is no key.

int mouse_code(int sdl_button);
/// SDL's names, and Mouse Left, Mouse Middle, Mouse Right, Mouse 4 and Mouse 5, in any case.
int key_code(const std::string& name);
std::string key_name(int code);

inline bool is_key_name(const std::string& name) {
    return key_code(name) != 0;
}

}  // namespace goanna::client
