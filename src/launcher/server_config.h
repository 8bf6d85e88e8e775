#pragma once

#include <cstdint>

#include "base/conf_file.h"
#include "launcher/local_server.h"

namespace goanna::launcher {

// What mods/goanna_local reads. Not named goanna_*: the server tells every client of those.
constexpr const char* kNameKey = "launcher_name";
constexpr const char* kPasswordKey = "launcher_password";

/// The settings of one run, with a new password. Throws Error for an option that is not allowed.
ConfFile server_config(const LocalServerOptions& options, uint16_t port);

/// Adds what the rules call for, and leaves alone what is set already.
void add_rules(ConfFile& config, const WorldRules& rules);

/// The port that `config` serves on. Throws Error if it is not one.
uint16_t configured_port(const ConfFile& config);

/// A UDP port of 127.0.0.1 that was free a moment ago.
uint16_t free_port();

}  // namespace goanna::launcher
