#pragma once

#include <optional>

namespace goanna::client {

/// Hands a message to a part, if that has a receive() for it.
template <typename Part, typename Message>
void offer(Part& part, Message& message) {
    if constexpr (requires { part.receive(message); }) part.receive(message);
}

template <typename Part, typename Message>
void offer(std::optional<Part>& part, Message& message) {
    if (part) offer(*part, message);
}

}  // namespace goanna::client
