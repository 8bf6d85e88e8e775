#pragma once

// The system calls: name lookup, UDP and waiting.

#include <sys/socket.h>

#include <atomic>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "net/address.h"
#include "net/clock.h"

namespace goanna::net {

struct Endpoint {
    sockaddr_storage address{};
    socklen_t size = 0;
};

/// The host's addresses, best first. May block for seconds. Throws Error.
std::vector<Endpoint> resolve(const Address& address);

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int fd) : fd_(fd) {}
    Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    ~Descriptor();

    int get() const { return fd_; }

private:
    int fd_;
};

struct Traffic {
    std::atomic<uint64_t> received = 0, sent = 0;
};

/// Exchanges datagrams with one endpoint, and never blocks.
class UdpSocket {
public:
    /// Adds to `traffic`, which must outlive it. Throws std::system_error.
    UdpSocket(const Endpoint& endpoint, Traffic& traffic);

    /// A datagram that cannot be sent is lost like any other.
    void send(std::string_view datagram);
    /// Valid until the next call.
    std::optional<std::string_view> receive();
    /// The errno of the last failure since the previous call, such as ECONNREFUSED, or 0.
    int take_error() { return std::exchange(error_, 0); }

    int fd() const { return descriptor_.get(); }

private:
    void note_error();

    Descriptor descriptor_;
    Traffic& traffic_;
    std::vector<char> buffer_;
    int error_ = 0;
};

/// Lets one thread sleep until a datagram comes or another thread needs it.
class Waker {
public:
    /// Throws Error.
    Waker();

    /// Ends the current wait, or else the next.
    void wake();
    void wait(std::span<const UdpSocket> sockets, Time until);

private:
    Descriptor event_;
};

}  // namespace goanna::net
