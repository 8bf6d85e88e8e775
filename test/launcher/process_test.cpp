#include <csignal>
#include <thread>

#include "base/conf_file.h"
#include "base/text.h"
#include "launcher/child_process.h"
#include "launcher/local_server.h"
#include "launcher/sandbox.h"
#include "launcher/world_lock.h"

namespace goanna::launcher {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Optional;

bool eventually(const std::function<bool()>& condition) {
    return wait_until(condition, 30s, {});
}

/// Serves until SIGTERM and then notes in the world, its second argument, that it saved.
constexpr const char* kFakeServer = R"(
trap 'echo saved >> "$2/saves"; exit 0' TERM
printf '%s\n' "$@" "home=$HOME" > "$2/arguments"
mkfifo idle && exec 4<> idle
echo 'ACTION[Server]: [goanna_local] ready for the player' >&2
read -r _ <&4)";

class FakeServer : public Sandbox {
protected:
    FakeServer() {
        write(root / "home/.minetest/games/fake/game.conf");
        write(world / "map_meta.txt");
        use_server(kFakeServer);
    }
    void use_server(const std::string& body) {
        set_variable("GOANNA_SERVER", script("server", body).c_str());
    }
    static bool becomes_ready(const LocalServer& server) {
        return eventually([&] { return server.ready() || server.failure(); }) && server.ready();
    }

    LocalServerOptions options{
        .dirs = DataDirs::locate(root / "data"), .world = world, .game = "fake"};
};

TEST_F(FakeServer, RunsInPrivateAndSavesOnce) {
    {
        const LocalServer server(options);
        ASSERT_TRUE(becomes_ready(server));
        const fs::path run = server.log_file().parent_path();
        const fs::path config = run / "server.conf";
        EXPECT_THAT(read(world / "arguments"),
                    AllOf(HasSubstr("--config\n" + config.string() + "\n"),
                          HasSubstr("--port\n" + std::to_string(server.port()) + "\n"),
                          HasSubstr("--gameid\nfake\n"), HasSubstr("home=" + run.string())));
        EXPECT_EQ(fs::status(config).permissions(), static_cast<fs::perms>(0600));
        EXPECT_EQ(ConfFile::load(config).get("launcher_password"), server.password());
    }
    EXPECT_EQ(read(world / "saves"), "saved\n");
    EXPECT_TRUE(fs::exists(world / "worldmods/tdl_far/init.lua"));
    EXPECT_FALSE(fs::exists(world / "worldmods/tdl"));
    EXPECT_EQ(std::distance(fs::recursive_directory_iterator(root / "home"), {}), 4);
}

TEST_F(FakeServer, ServesAFreshImportWithItsMapGenerator) {
    fs::remove_all(world);
    write(world / "terrain_diffusion/manifest.json", "imported");
    ASSERT_TRUE(becomes_ready(LocalServer(options)));
    EXPECT_EQ(read(world / "terrain_diffusion/manifest.json"), "imported");
    EXPECT_TRUE(fs::exists(world / "worldmods/tdl/init.lua"));
    EXPECT_TRUE(fs::exists(world / "worldmods/tdl_pads/init.lua"));
}

TEST_F(FakeServer, TakesANewWorldsGeneratorFromItsSettings) {
    fs::remove_all(world);
    options.settings = {{"mg_name", "v5"}, {"fixed_map_seed", "3"}};
    ASSERT_TRUE(becomes_ready(LocalServer(options)));
    EXPECT_EQ(read(world / "map_meta.txt"), "mg_name = v5\nseed = 3\n[end_of_params]\n");
    EXPECT_FALSE(fs::exists(world / "terrain_diffusion"));
}

TEST_F(FakeServer, SaysWhyItDied) {
    use_server("echo 'ERROR[Main]: ModError: boom' >&2; exit 1");
    const LocalServer server(options);
    EXPECT_FALSE(becomes_ready(server));
    EXPECT_THAT(server.failure(),
                Optional(AllOf(HasSubstr("ModError: boom"), HasSubstr(server.log_file()))));
}

TEST_F(FakeServer, SaysWhatKeepsIt) {
    use_server("exec sleep 1000");
    EXPECT_THAT(LocalServer(options).activity(), HasSubstr("loading"));
    use_server("echo first; echo '10:00:00: ACTION[Main]: [slow] counting sheep'; exec sleep 1000");
    const LocalServer server(options);
    EXPECT_TRUE(
        eventually([&] { return server.activity() == "it last said: [slow] counting sheep"; }));
}

TEST_F(FakeServer, SaysWhyItCannotRun) {
    write(root / "server", "no program");
    fs::permissions(root / "server", fs::perms::owner_all);
    EXPECT_THAT([&] { LocalServer{options}; }, fails_with("cannot run"));
}

TEST_F(FakeServer, WritesNothingForARefusedOption) {
    options.world = root / "new";
    options.game = "absent";
    EXPECT_THAT([&] { LocalServer{options}; }, fails_with("'absent' is not installed"));
    EXPECT_FALSE(fs::exists(options.world));
}

TEST_F(FakeServer, HasItsWorldToItself) {
    const LocalServer server(options);
    EXPECT_THAT([&] { LocalServer{options}; }, fails_with("open in another Goanna"));
    EXPECT_TRUE(becomes_ready(server));
}

TEST_F(FakeServer, WaitsForAnEarlierServerUnlessCancelled) {
    Descriptor earlier = lock_for_server(world, {});
    int polls = 0;
    options.cancelled = [&] { return ++polls == 4; };
    EXPECT_THROW(LocalServer{options}, Cancelled);
    options.cancelled = [&] {
        if (++polls == 8) earlier = Descriptor();
        return false;
    };
    EXPECT_TRUE(becomes_ready(LocalServer(options)));
    EXPECT_EQ(polls, 8);
}

TEST_F(FakeServer, OutlivesTheThreadThatStartedIt) {
    std::unique_ptr<LocalServer> server;
    std::thread([&] { server = std::make_unique<LocalServer>(options); }).join();
    EXPECT_TRUE(becomes_ready(*server));
    EXPECT_FALSE(fs::exists(world / "saves"));
}

TEST_F(FakeServer, SavesWhenItsLauncherIsKilled) {
    const auto play_and_die = [&] {
        const LocalServer server(options);
        if (becomes_ready(server)) ::raise(SIGKILL);
    };
    ASSERT_EXIT(play_and_die(), testing::KilledBySignal(SIGKILL), "");
    const LocalServer next(options);
    EXPECT_EQ(read(world / "saves"), "saved\n");
}

using Child = Sandbox;

TEST_F(Child, IsKilledIfItWillNotStop) {
    const fs::path program = script("stubborn", R"(
trap '' TERM
mkfifo idle && exec 4<> idle
echo up
read -r _ <&4)");
    ChildProcess child(
        {.program = program, .directory = root, .output = root / "log", .grace = 0ms});
    ASSERT_TRUE(eventually([&] { return !read(root / "log").empty(); }));
    EXPECT_EQ(child.stop(), ChildProcess::kSignalled + SIGKILL);
}

TEST_F(Child, IsOutOfReachOfTheTerminal) {
    const fs::path program = script("grouped", "cut -d ' ' -f 5 /proc/$$/stat; exit 3");
    ChildProcess child({.program = program, .output = root / "log"});
    ASSERT_TRUE(eventually([&] { return child.status().has_value(); }));
    EXPECT_EQ(child.status(), 3);
    EXPECT_THAT(parse_number<int>(trim(read(root / "log"))), Optional(testing::Ne(::getpgrp())));
}

}  // namespace
}  // namespace goanna::launcher
