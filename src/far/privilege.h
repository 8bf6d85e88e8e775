#pragma once

#include <span>
#include <string>

#include "far/grant.h"

namespace goanna::far {

/// What a server's options grant to a player with these privileges. The options are broadcast, so
/// they state both grants, and the privilege that decides between them.
Grant grant_for(std::string_view options, std::span<const std::string> privileges);

}  // namespace goanna::far
