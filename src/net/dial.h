#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "net/options.h"
#include "net/socket.h"

namespace goanna::net {

struct Answer {
    UdpSocket socket;
    std::string datagram;
};

/// Calls the endpoints in turn, and listens to them all, until one answers as a Luanti server.
/// Empty if `cancelled` is set and `waker` woken first. Throws Error if none answers in time.
std::optional<Answer> dial(std::span<const Endpoint> endpoints, const SessionOptions& options,
                           Traffic& traffic, Waker& waker, const std::atomic<bool>& cancelled);

}  // namespace goanna::net
