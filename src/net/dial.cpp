#include "net/dial.h"

#include <algorithm>
#include <system_error>

#include "base/error.h"
#include "net/transport.h"

namespace goanna::net {
namespace {

constexpr Duration kCallInterval = std::chrono::milliseconds(250);

[[noreturn]] void fail_unreachable(const SessionOptions& options, int error) {
    const std::string server = to_string({options.host, options.port});
    if (error == ECONNREFUSED) {
        throw Error(
            "no server is listening at {}; check the address and port, and that the "
            "server is running",
            server);
    }
    throw Error("cannot reach {} ({}); check the address and the network connection", server,
                std::generic_category().message(error));
}

[[noreturn]] void fail_silent(const SessionOptions& options) {
    throw Error(
        "no answer from {} in {:g} s; check the address and port, and that no firewall "
        "blocks UDP",
        to_string({options.host, options.port}), in_seconds(options.timeouts.connect));
}

std::vector<UdpSocket> open_sockets(std::span<const Endpoint> endpoints,
                                    const SessionOptions& options, Traffic& traffic) {
    std::vector<UdpSocket> sockets;
    int error = EADDRNOTAVAIL;
    for (const Endpoint& endpoint : endpoints) {
        try {
            sockets.emplace_back(endpoint, traffic);
        } catch (const std::system_error& failure) {
            error = failure.code().value();
        }
    }
    if (sockets.empty()) fail_unreachable(options, error);
    return sockets;
}

std::string opening_datagram() {
    Transport transport;
    transport.open();
    return transport.flush(Time{}).front();
}

}  // namespace

std::optional<Answer> dial(std::span<const Endpoint> endpoints, const SessionOptions& options,
                           Traffic& traffic, Waker& waker, const std::atomic<bool>& cancelled) {
    std::vector<UdpSocket> sockets = open_sockets(endpoints, options, traffic);
    std::vector<int> errors(sockets.size());
    const std::string opening = opening_datagram();
    const Time start = Clock::now();
    Time next_call = start;
    for (size_t calls = 0; !cancelled;) {
        const Time now = Clock::now();
        if (now >= next_call) {
            sockets[calls++ % sockets.size()].send(opening);
            next_call = now + kCallInterval;
        }
        for (size_t i = 0; i < sockets.size(); ++i) {
            const auto datagram = sockets[i].receive();
            if (datagram && Transport::recognises(*datagram)) {
                std::string answer(*datagram);
                return Answer{std::move(sockets[i]), std::move(answer)};
            }
            if (const int error = sockets[i].take_error()) {
                errors[i] = error;
                // An address that has not been tried need not wait for one that has failed.
                if (calls < sockets.size()) next_call = now;
            }
        }
        const bool all_failed = std::ranges::count(errors, 0) == 0;
        const Time deadline =
            start + (all_failed ? options.timeouts.refused : options.timeouts.connect);
        if (now >= deadline && all_failed) fail_unreachable(options, errors.back());
        if (now >= deadline) fail_silent(options);
        waker.wait(sockets, std::min(next_call, deadline));
    }
    return std::nullopt;
}

}  // namespace goanna::net
