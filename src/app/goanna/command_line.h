#pragma once

#include <variant>
#include <vector>

#include "base/error.h"
#include "client/options.h"
#include "launcher/local_server.h"

namespace goanna::app {

constexpr int kFailureStatus = 1, kUsageStatus = 2;

/// The command line makes no sense.
class UsageError : public Error {
public:
    using Error::Error;
};

using KeyValues = std::vector<std::pair<std::string, std::string>>;

struct MenuCommand {};
struct SettingsCommand {};

struct PlayCommand {
    std::string world, game;
    launcher::LandWish land;
    int distance = launcher::kDefaultDistance;
    KeyValues server_settings;
};

struct JoinCommand {
    net::Address address;
    std::string name;
    std::filesystem::path password_file;
};

struct CommandLine {
    std::variant<MenuCommand, SettingsCommand, PlayCommand, JoinCommand> command;
    client::ViewOptions view;
    KeyValues settings;
    std::filesystem::path data_dir;
};

/// Gives nothing after printing the help or the version. Throws UsageError.
std::optional<CommandLine> parse_command_line(int count, char** arguments);

}  // namespace goanna::app
