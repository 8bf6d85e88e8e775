#include "launcher/server_config.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include "base/descriptor.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna::launcher {
namespace {

constexpr size_t kPasswordBytes = 16;

constexpr std::string_view kFixedSettings = R"(# Goanna writes this file anew for every run.
ipv6_server = false
server_announce = false
enable_mod_channels = true

# The first line is for servers before 5.10, the second for those since.
disable_anticheat = true
anticheat_flags = nodigging,nointeraction,nomovement

max_block_send_distance = 12
max_block_generate_distance = 12

)";

constexpr std::string_view kFlightSettings = R"(
enable_damage = false
world_start_time = 9500
time_speed = 0
movement_speed_fast = 80
# A player in the air sees much that the server would take for hidden.
server_side_occlusion_culling = false
# Blocks and far tiles leave once a step.
dedicated_server_step = 0.02
)";

}  // namespace

ConfFile server_config(const LocalServerOptions& options, uint16_t port) {
    if (options.distance < 0 || options.distance > kMaxDistance) {
        throw Error("the distance cannot be {}: it must be from 0 to {} nodes", options.distance,
                    kMaxDistance);
    }
    ConfFile config = ConfFile::parse(kFixedSettings);
    config.set("bind_address", LocalServer::kHost);
    config.set("port", std::to_string(port));
    config.set(kNameKey, "goanna");
    config.set(kPasswordKey, hex_encode(random_bytes(kPasswordBytes)));
    config.set("goanna_far_rendering", options.distance > 0 ? "true" : "false");
    config.set("goanna_far_rendering_distance", std::to_string(options.distance));
    config.set("goanna_far_provider_distance", std::to_string(options.distance));
    for (const auto& [key, value] : options.settings) config.set(key, value);
    return config;
}

void add_rules(ConfFile& config, const WorldRules& rules) {
    const std::string text = fmt::format(
        "{}launcher_flight = {}\ncreative_mode = {}\nenable_damage = {}\n"
        "dedicated_server_step = 0.05",
        rules.flight ? kFlightSettings : "", rules.flight, rules.creative, rules.damage);
    for (const ConfFile::Entry& entry : ConfFile::parse(text).entries()) {
        if (!config.get(entry.key)) config.set(entry.key, entry.value);
    }
}

uint16_t configured_port(const ConfFile& config) {
    const std::string text = config.get("port").value_or("");
    const uint16_t port = parse_number<uint16_t>(text).value_or(0);
    if (port == 0) {
        throw Error("the server's port cannot be '{}': it must be from 1 to 65535",
                    log::printable(text));
    }
    return port;
}

uint16_t free_port() {
    const Descriptor probe(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (!probe || ::bind(probe.get(), generic, size) != 0 ||
        ::getsockname(probe.get(), generic, &size) != 0) {
        throw Error("cannot find a free port on {}: {}", LocalServer::kHost, system_reason());
    }
    return ntohs(address.sin_port);
}

}  // namespace goanna::launcher
