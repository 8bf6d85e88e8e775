#include "net/address.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna::net {
namespace {

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
    throw Error("'{}' is not a server address: {}; write HOST, HOST:PORT or [IPV6]:PORT",
                log::printable(text), cause);
}

bool is_host_character(unsigned char c) {
    return c > ' ' && c != 0x7f && c != '[' && c != ']' && c != '/';
}

}  // namespace

Address parse_address(std::string_view text) {
    text = trim(text);
    std::string_view host = text;
    std::string_view rest;
    if (text.starts_with('[')) {
        const size_t close = text.find(']');
        if (close == std::string_view::npos) refuse(text, "its bracket is not closed");
        host = text.substr(1, close - 1);
        rest = text.substr(close + 1);
    } else if (std::ranges::count(text, ':') == 1) {
        host = text.substr(0, text.find(':'));
        rest = text.substr(host.size());
    }
    if (text.find("://") != std::string_view::npos) refuse(text, "it is a URL");
    if (host.empty()) refuse(text, "it names no host");
    if (!std::ranges::all_of(host, is_host_character)) refuse(text, "no host has such a name");
    if (rest.empty()) return {std::string(host), kDefaultPort};

    const auto port = parse_number<uint16_t>(rest.substr(1));
    if (rest[0] != ':' || !port || *port == 0) refuse(text, "the port must be from 1 to 65535");
    return {std::string(host), *port};
}

std::string to_string(const Address& address) {
    if (address.host.find(':') == std::string::npos) {
        return fmt::format("{}:{}", address.host, address.port);
    }
    return fmt::format("[{}]:{}", address.host, address.port);
}

}  // namespace goanna::net
