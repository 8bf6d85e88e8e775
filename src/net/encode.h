#pragma once

#include <vector>

#include "net/messages.h"
#include "net/transport.h"

namespace goanna::net {

/// One message for the wire, or as many as a list needs. Throws Error if a text is too long.
std::vector<Outgoing> encode(const ClientMessage& message);

}  // namespace goanna::net
