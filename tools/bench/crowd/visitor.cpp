#include "visitor.h"

#include <fmt/core.h>

#include <chrono>

#include "base/error.h"

namespace goanna::crowd {
namespace {

/// A server that is generating land for a crowd answers late.
constexpr std::chrono::seconds kPatience{120};

}  // namespace

double seconds_now() {
    using Clock = std::chrono::steady_clock;
    static const Clock::time_point kStart = Clock::now();
    return std::chrono::duration<double>(Clock::now() - kStart).count();
}

Visitor::Visitor(uint16_t port, const std::string& name)
    : name_(name),
      session_({.host = "127.0.0.1",
                .port = port,
                .name = name,
                .timeouts = {.connect = kPatience, .login = kPatience, .silence = kPatience},
                .rejoin_delay = {}}) {}

void Visitor::tick(double now) {
    net::GotBlocks got;
    while (const std::optional<net::ServerMessage> message = session_.poll()) {
        if (const auto* heard = std::get_if<net::ModChannelMessage>(&*message)) {
            far_bytes_ += heard->message.size();
            hear(*heard, now);
        } else if (const auto* block = std::get_if<net::BlockData>(&*message)) {
            got.positions.push_back(block->position);
        } else if (const auto* nodes = std::get_if<net::NodeDefinitions>(&*message)) {
            learn_nodes(nodes->data);
        } else if (const auto* privileges = std::get_if<net::Privileges>(&*message)) {
            learn_privileges(privileges->names);
        } else if (const auto* move = std::get_if<net::MovePlayer>(&*message)) {
            spawn_ = spawn_.value_or(move->position);
        } else if (std::holds_alternative<net::MediaAnnouncement>(*message)) {
            send(net::ClientReady{});
        }
    }
    if (const std::optional<std::string> failure = session_.failure()) throw Error("{}", *failure);
    blocks_ += got.positions.size();
    if (!got.positions.empty()) send(got);
    if (spawn_) act(now);
}

std::string Visitor::report() const {
    return fmt::format(
        R"({{"name": "{}", "blocks": {}, "far_bytes": {}, "udp_received": {}, "udp_sent": {}, {}}})",
        name_, blocks_, far_bytes_, session_.bytes_received(), session_.bytes_sent(), figures());
}

}  // namespace goanna::crowd
