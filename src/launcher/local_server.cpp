#include "launcher/local_server.h"

#include <csignal>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "launcher/character.h"
#include "launcher/child_process.h"
#include "launcher/installation.h"
#include "launcher/needed_mods.h"
#include "launcher/server_config.h"
#include "launcher/server_log.h"
#include "launcher/world_folder.h"
#include "launcher/world_health.h"
#include "launcher/world_lock.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

/// What mods/goanna_local logs once the account is ready.
constexpr const char* kReadyText = "[goanna_local] ready for the player";

/// The folder of one world's server, which is also its home, so that it meets none of the user's
/// own Luanti files.
class RunFolder {
public:
    explicit RunFolder(fs::path path) : path_(std::move(path)) {
        fs::remove_all(path_);
        fs::create_directories(user());
        fs::permissions(path_, fs::perms::owner_all);
        fs::create_directory(games());
    }

    const fs::path& path() const { return path_; }
    fs::path config() const { return path_ / "server.conf"; }
    fs::path log() const { return path_ / "server.log"; }
    fs::path games() const { return path_ / "games"; }
    fs::path user() const { return path_ / ".minetest"; }

private:
    fs::path path_;
};

void install_mods(const fs::path& resources, const fs::path& world, const Mods& mods) {
    ModNames names = far_mods(mods);
    if (has_bake(world)) names.insert(names.end(), {kGeneratorMod, kPadsMod});
    names.emplace_back("goanna_local");
    for (const std::string& name : names)
        install_mod(resources / "mods" / name, world, world_mod_folder(world, mods, name));
}

/// As in Luanti, the server's settings speak for a new world alone.
LandWish land_wish(const fs::path& world, LandWish wish, const ConfFile& config) {
    if (has_bake(world) || has_map(world)) return wish;
    const ConfFile own = ConfFile::load(world / "world.mt");
    for (const ConfFile* file : {&config, &own}) {
        if (wish.generator.empty()) wish.generator = file->get("mg_name").value_or("");
        if (wish.seed.empty()) wish.seed = file->get("fixed_map_seed").value_or("");
    }
    return wish;
}

void bake(const fs::path& world, const std::string& seed, const RunFolder& run,
          const LocalServerOptions& options) {
    log::info("baking a landscape in {}", world.string());
    std::vector<std::string> arguments{"new", world};
    if (!seed.empty())
        arguments.insert(arguments.end(), {"--seed", std::to_string(seed_number(seed))});
    run_baker(arguments, run.path() / "bake.log", options.on_progress, options.cancelled);
}

/// Without its mods, a world from the user's own Luanti would fill with unknown nodes.
void link_user_mods(const RunFolder& run) {
    for (const fs::path& user : luanti_user_folders()) {
        if (!fs::is_directory(user / "mods")) continue;
        fs::create_directory_symlink(user / "mods", run.user() / "mods");
        return;
    }
}

std::map<std::string, std::string> server_environment(const RunFolder& run) {
    // A colon would cut the search path in two, and a relative path would lose a game's schematics.
    const bool has_colon = run.games().string().find(':') != std::string::npos;
    const fs::path games = has_colon ? "/proc/self/cwd" / run.games().filename() : run.games();
    return {{"HOME", run.path()},
            {"XDG_CACHE_HOME", run.path()},
            {"LUANTI_USER_PATH", run.user()},
            {"MINETEST_USER_PATH", run.user()},
            {"LUANTI_GAME_PATH", games},
            {"MINETEST_GAME_PATH", games},
            {"MINETEST_SUBGAME_PATH", games}};
}

Command server_command(const ServerProgram& server, const fs::path& world, const Game& game,
                       const RunFolder& run, uint16_t port) {
    // No log file of the server's own: what it prints also covers the failures before it has one.
    std::vector<std::string> arguments{"--world",   world, "--config", run.config(),
                                       "--logfile", "",    "--port",   std::to_string(port)};
    if (server.is_client) arguments.insert(arguments.begin(), "--server");
    if (!game.path.empty()) arguments.insert(arguments.end(), {"--gameid", game.id});
    return {.program = server.path,
            .arguments = std::move(arguments),
            .environment = server_environment(run),
            .directory = run.path(),
            .output = run.log()};
}

}  // namespace

struct LocalServer::State {
    Descriptor launcher_lock;
    uint16_t port = 0;
    bool in_flight = false;
    std::string name, password, cache_key;
    fs::path world_folder, cache_folder, log_file;
    std::unique_ptr<LogWatch> readiness;
    std::unique_ptr<ChildProcess> server;

    void start(const LocalServerOptions& options);
    std::optional<std::string> full_disk() const;
};

std::optional<std::string> LocalServer::State::full_disk() const {
    const std::optional<std::string> lack = lack_of_room(world_folder, kLeastWorldRoom);
    return lack ? lack : lack_of_room(cache_folder, kLeastLogRoom);
}

void LocalServer::State::start(const LocalServerOptions& options) {
    // Whatever can be refused is refused before anything is written.
    const fs::path world = fs::absolute(options.world);
    const fs::path resources = resource_dir();
    const ServerProgram program = find_server(program_folders());
    check_world_folder(world);
    const Folders games = game_folders(resources, program);
    const Game game = choose_game(world, options.game, games);
    ConfFile config = server_config(options, free_port());
    const LandWish land = land_wish(world, options.land, config);
    const std::optional<std::string> generator = choose_generator(world, game, land);
    port = configured_port(config);
    name = config.get(kNameKey).value_or("");
    password = config.get(kPasswordKey).value_or("");
    world_folder = world;
    cache_folder = options.dirs.cache;
    if (const auto lack = full_disk()) throw Error("{}", *lack);

    fs::create_directories(world);
    launcher_lock = lock_for_launcher(world, options.cancelled);
    if (generator) write_map_settings(world, {*generator, land.seed});
    const bool needs_bake = !has_bake(world) && !has_map(world);
    // Should this bake be cancelled, the empty folder asks the next run for one.
    if (needs_bake) fs::create_directory(world / kBakeFolder);
    write_world_settings(world, game);
    const Descriptor server_lock = lock_for_server(world, options.cancelled);
    cache_key = world_key(world);
    const RunFolder run(fs::absolute(options.dirs.cache) / "servers" / cache_key);
    if (needs_bake) bake(world, land.seed, run, options);
    remove_unfinished_databases(world);
    if (carry_over_character(world, name)) log::info("the character is carried over to {}", name);
    install_mods(resources, world, list_mods(world, games));

    if (options.rules && options.rules != read_rules(world)) write_rules(world, *options.rules);
    WorldRules rules =
        within_game(read_rules(world), game.path.empty() ? world / "game" : game.path);
    in_flight = rules.flight |= options.for_flight;
    add_rules(config, rules);

    if (!game.path.empty()) fs::create_directory_symlink(game.path, run.games() / game.id);
    if (uses_outside_mods(world)) link_user_mods(run);
    write_file(run.config(), config.text(), {.durable = false, .secret = true});
    Command command = server_command(program, world, game, run, port);
    command.lock = server_lock.get();
    log_file = run.log();
    readiness = std::make_unique<LogWatch>(log_file, kReadyText);
    server = std::make_unique<ChildProcess>(command);
}

LocalServer::LocalServer(const LocalServerOptions& options) : state_(std::make_unique<State>()) {
    try {
        state_->start(options);
    } catch (const fs::filesystem_error& fault) {
        throw Error("cannot use {}: {}", fault.path1().string(), fault.code().message());
    }
}

LocalServer::~LocalServer() {
    if (state_->server->status()) return;
    const int status = state_->server->stop();
    // A server that is stopped before it has set up its signal handler has nothing to save.
    if (status != 0 && status != ChildProcess::kSignalled + SIGTERM) {
        log::warning("the server did not stop cleanly: {} (its log is {})",
                     exit_reason(status, log_file()), log_file().string());
    }
}

bool LocalServer::ready() const {
    return !state_->server->status() && state_->readiness->seen();
}

std::optional<std::string> LocalServer::failure() const {
    const std::optional<int> status = state_->server->status();
    if (!status) return std::nullopt;
    // On a full disk, its own words may not have reached the log.
    const std::optional<std::string> lack = state_->full_disk();
    return log::printable(fmt::format("the server stopped: {} (its log is {}){}",
                                      exit_reason(*status, log_file()), log_file().string(),
                                      lack ? "; " + *lack : ""));
}

std::string LocalServer::activity() const {
    const std::string said = last_words(log_file());
    return state_->full_disk().value_or(said.empty() ? "it is loading the game and its mods"
                                                     : "it last said: " + said);
}

bool LocalServer::in_flight() const {
    return state_->in_flight;
}

uint16_t LocalServer::port() const {
    return state_->port;
}

const std::string& LocalServer::name() const {
    return state_->name;
}

const std::string& LocalServer::password() const {
    return state_->password;
}

const std::string& LocalServer::cache_key() const {
    return state_->cache_key;
}

const fs::path& LocalServer::log_file() const {
    return state_->log_file;
}

}  // namespace goanna::launcher
