#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include <atomic>
#include <functional>
#include <thread>

#include "base/descriptor.h"
#include "base/error.h"

namespace goanna::test {

/// Answers each HTTP request on a loopback port of its own with what `respond` makes of the path.
class WebServer {
public:
    explicit WebServer(const std::function<std::string(const std::string& path)>& respond) {
        setenv("no_proxy", "*", 1);
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        socklen_t size = sizeof address_;
        if (bind(listener_.get(), address, size) != 0 || listen(listener_.get(), 64) != 0 ||
            getsockname(listener_.get(), address, &size) != 0) {
            throw Error("cannot listen: {}", system_reason());
        }
        thread_ = std::jthread([this, respond] {
            while (const Descriptor peer{accept(listener_.get(), nullptr, nullptr)}) {
                std::string request(4096, ' ');
                if (recv(peer.get(), request.data(), request.size(), 0) <= 0) continue;
                ++requests;
                const std::string answer = respond(request.substr(4, request.find(' ', 4) - 4));
                send(peer.get(), answer.data(), answer.size(), MSG_NOSIGNAL);
            }
        });
    }
    ~WebServer() { shutdown(listener_.get(), SHUT_RDWR); }

    std::string url() const {
        return fmt::format("http://127.0.0.1:{}/", ntohs(address_.sin_port));
    }

    static std::string answer(const std::string& status, const std::string& body = "") {
        return "HTTP/1.1 " + status + "\r\nConnection: close\r\n\r\n" + body;
    }

    std::atomic<int> requests = 0;

private:
    sockaddr_in address_{.sin_family = AF_INET};
    Descriptor listener_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
    std::jthread thread_;
};

}  // namespace goanna::test
