#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace goanna::net {

constexpr uint16_t kDefaultPort = 30000;

struct Address {
    /// A name or a numeric address, without brackets.
    std::string host;
    uint16_t port = kDefaultPort;

    friend bool operator==(const Address&, const Address&) = default;
};

/// Reads HOST, HOST:PORT, IPV6, [IPV6] or [IPV6]:PORT. Throws Error.
Address parse_address(std::string_view text);

/// What parse_address reads.
std::string to_string(const Address& address);

}  // namespace goanna::net
