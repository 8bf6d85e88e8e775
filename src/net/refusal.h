#pragma once

#include <string_view>

#include "base/bytes.h"
#include "base/error.h"

namespace goanna::net {

/// How the line for a crash begins. The server says so first, and then saves and exits.
constexpr const char* kCrashCause = "the server crashed";

/// The server has a player of that name in the game.
class NameInUse : public Error {
public:
    using Error::Error;
};

/// Throws one printable line, with cause and remedy, for any body of ACCESS_DENIED.
[[noreturn]] void throw_refusal(ByteReader& body, std::string_view player_name);

}  // namespace goanna::net
