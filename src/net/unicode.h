#pragma once

#include <string>
#include <string_view>

namespace goanna::net {

// Both put U+FFFD in place of whatever is not a character.
std::u16string to_utf16(std::string_view utf8);
std::string to_utf8(std::u16string_view utf16);

}  // namespace goanna::net
