#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "launcher/baker.h"
#include "launcher/data_dirs.h"
#include "launcher/new_land.h"
#include "launcher/world_rules.h"

namespace goanna::launcher {

struct LocalServerOptions {
    DataDirs dirs;
    /// From resolve_world(). Made if it is missing.
    std::filesystem::path world;
    /// Empty: the world's own game, or `horizon` for a new world.
    std::string game;
    /// For a world that has no land yet. Without a generator, a new folder gets a bake.
    LandWish land;
    /// Nodes of far terrain to grant; 0 grants none.
    int distance = kDefaultDistance;
    /// Server settings that override the launcher's own.
    std::vector<std::pair<std::string, std::string>> settings;
    /// Polled while the constructor waits; true makes it throw Cancelled.
    std::function<bool()> cancelled;
    /// Of the bake, if the world needs one.
    ProgressCall on_progress;
    /// To be saved in the world, in place of its own.
    std::optional<WorldRules> rules;
    /// Flight for this run, whatever the rules say.
    bool for_flight = false;
};

/// The user asked to stop before the server had started.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// A stock Luanti server on 127.0.0.1 for one player. It ends with this object or, at the latest,
/// with the process. Ctrl-C does not reach it: catch SIGINT, disconnect, then destroy this.
class LocalServer {
public:
    static constexpr const char* kHost = "127.0.0.1";

    /// Prepares the world, which takes seconds if it needs a bake, and starts the server without
    /// waiting for it. May run on any thread, even one that then ends. Throws Error or Cancelled.
    explicit LocalServer(const LocalServerOptions& options);
    /// Waits for the server to save the world and exit.
    ~LocalServer();

    /// Whether the server has loaded its mods and takes connections. Does not wait.
    bool ready() const;
    /// Once the server has ended: one line with the reason and the log's path. Does not wait.
    std::optional<std::string> failure() const;
    /// What can be told of a server that is not ready yet, as a clause.
    std::string activity() const;

    bool in_flight() const;
    uint16_t port() const;
    const std::string& name() const;
    const std::string& password() const;
    /// 32 hex digits: the same on every run of this world, and for no other world.
    const std::string& cache_key() const;
    const std::filesystem::path& log_file() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::launcher
