#include "net/socket.h"

#include <netdb.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <system_error>

#include "base/error.h"

namespace goanna::net {
namespace {

constexpr size_t kMaxEndpoints = 8;
constexpr size_t kLargestDatagramBytes = 1 << 16;
/// Room for a server's bursts. The system grants no more than net.core.rmem_max.
constexpr int kReceiveBufferBytes = 8 << 20;
constexpr Duration kLongestWait = std::chrono::minutes(1);

}  // namespace

std::vector<Endpoint> resolve(const Address& address) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_DGRAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* list = nullptr;
    const int status =
        getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &list);
    if (status != 0) {
        throw Error("cannot find the host '{}' ({}); check its spelling and the network connection",
                    address.host, gai_strerror(status));
    }
    const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(list, freeaddrinfo);
    std::vector<Endpoint> endpoints;
    for (; list && endpoints.size() < kMaxEndpoints; list = list->ai_next) {
        Endpoint& endpoint = endpoints.emplace_back();
        std::memcpy(&endpoint.address, list->ai_addr, list->ai_addrlen);
        endpoint.size = list->ai_addrlen;
    }
    return endpoints;
}

Descriptor::~Descriptor() {
    if (fd_ >= 0) close(fd_);
}

UdpSocket::UdpSocket(const Endpoint& endpoint, Traffic& traffic)
    : descriptor_(socket(endpoint.address.ss_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)),
      traffic_(traffic) {
    // Connecting shuts out other senders, and makes the system report ICMP refusals.
    const auto* address = reinterpret_cast<const sockaddr*>(&endpoint.address);
    if (fd() < 0 || connect(fd(), address, endpoint.size) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    setsockopt(fd(), SOL_SOCKET, SO_RCVBUF, &kReceiveBufferBytes, sizeof(kReceiveBufferBytes));
    buffer_.resize(kLargestDatagramBytes);
}

void UdpSocket::send(std::string_view datagram) {
    if (::send(fd(), datagram.data(), datagram.size(), 0) < 0) return note_error();
    traffic_.sent += datagram.size();
}

std::optional<std::string_view> UdpSocket::receive() {
    const ssize_t size = recv(fd(), buffer_.data(), buffer_.size(), 0);
    if (size < 0) {
        note_error();
        return std::nullopt;
    }
    traffic_.received += size;
    return std::string_view(buffer_.data(), size);
}

void UdpSocket::note_error() {
    if (errno != EAGAIN && errno != EINTR && errno != ENOBUFS) error_ = errno;
}

Waker::Waker() : event_(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)) {
    if (event_.get() < 0) throw Error("cannot start networking: {}", std::strerror(errno));
}

void Waker::wake() {
    eventfd_write(event_.get(), 1);
}

void Waker::wait(std::span<const UdpSocket> sockets, Time until) {
    std::vector<pollfd> watched{{event_.get(), POLLIN, 0}};
    for (const UdpSocket& socket : sockets) watched.push_back({socket.fd(), POLLIN, 0});
    const Time now = Clock::now();
    const Duration wait = std::clamp(until, now, now + kLongestWait) - now;
    poll(watched.data(), watched.size(),
         std::chrono::ceil<std::chrono::milliseconds>(wait).count());
    eventfd_t count = 0;
    if (watched[0].revents != 0) eventfd_read(event_.get(), &count);
}

}  // namespace goanna::net
