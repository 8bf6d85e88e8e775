#include "launcher/sandbox.h"
#include "launcher/server_config.h"
#include "launcher/server_log.h"
#include "launcher/world_folder.h"

namespace goanna::launcher {
namespace {

using Paths = Sandbox;
using Discovery = Sandbox;
using Worlds = Sandbox;
using Logs = Sandbox;

TEST_F(Paths, FollowXdgUnlessADataDirIsGiven) {
    set_variable("XDG_CACHE_HOME", (root / "fast").c_str());
    set_variable("XDG_DATA_HOME", "relative");
    const DataDirs dirs = DataDirs::locate();
    EXPECT_EQ(dirs.config, root / "home/.config/goanna");
    EXPECT_EQ(dirs.worlds, root / "home/.local/share/goanna/worlds");
    EXPECT_EQ(dirs.cache, root / "fast/goanna");
    EXPECT_EQ(DataDirs::locate(root / "data/").cache, root / "data/cache");
    set_variable("HOME", "");
    EXPECT_THAT([] { DataDirs::locate(); }, fails_with("--data-dir"));
}

TEST_F(Paths, TellAWorldsNameFromItsFolder) {
    const DataDirs dirs = DataDirs::locate(root);
    write(world / "world.mt");
    write(root / "plain/file");
    const fs::path before = fs::current_path();
    fs::current_path(root);
    EXPECT_EQ(resolve_world(dirs, ""), dirs.worlds / "default");
    EXPECT_EQ(resolve_world(dirs, "plain"), dirs.worlds / "plain");
    EXPECT_EQ(resolve_world(dirs, "world"), world);
    EXPECT_EQ(resolve_world(dirs, "./new/"), root / "new");
    fs::current_path(before);
}

TEST_F(Discovery, PrefersADedicatedServer) {
    const Folders folders{root / "bin", root / "games"};
    write(root / "bin/luantiserver", "not executable");
    EXPECT_THAT([&] { find_server(folders); }, fails_with("no Luanti server"));
    script("bin/minetest");
    EXPECT_TRUE(find_server(folders).is_client);
    const fs::path dedicated = script("games/minetestserver");
    EXPECT_EQ(find_server(folders).path, dedicated);
    EXPECT_FALSE(find_server(folders).is_client);
}

TEST_F(Discovery, ObeysTheEnvironment) {
    script("bin/luantiserver");
    const fs::path own = script("own");
    set_variable("GOANNA_SERVER", (own.string() + " --server").c_str());
    EXPECT_EQ(find_server({root / "bin"}).path, own);
    EXPECT_TRUE(find_server({root / "bin"}).is_client);
    set_variable("GOANNA_SERVER", "absent");
    EXPECT_THAT([&] { find_server({root / "bin"}); }, fails_with("GOANNA_SERVER names 'absent'"));
}

TEST_F(Discovery, FindsGamesWhereverLuantiWould) {
    write(root / "home/.minetest/games/mine_game/game.conf", "aliases = older, oldest");
    write(scratch / "listed/theirs/game.conf");
    write(root / "prefix/share/luanti/games/stock/game.conf");
    set_variable("MINETEST_SUBGAME_PATH", (scratch / "listed").c_str());
    const Folders folders = game_folders(root, {root / "prefix/bin/luantiserver"});
    EXPECT_EQ(find_game(folders, "mine_game").id, "mine");
    EXPECT_EQ(find_game(folders, "oldest").id, "mine");
    EXPECT_EQ(find_game(folders, "theirs").path, scratch / "listed/theirs");
    EXPECT_EQ(find_game(folders, "stock").id, "stock");
    EXPECT_THAT([&] { find_game(folders, "absent"); }, fails_with("theirs"));
}

TEST_F(Worlds, KeepTheirGame) {
    write(root / "games/horizon/game.conf");
    write(root / "games/other_game/game.conf");
    const Folders games{root / "games"};
    EXPECT_EQ(choose_game(world, "", games).id, "horizon");
    write_world_settings(world, choose_game(world, "other_game", games));
    EXPECT_EQ(ConfFile::load(world / "world.mt").get("backend"), "sqlite3");
    EXPECT_EQ(choose_game(world, "", games).id, "other");
    EXPECT_EQ(choose_game(world, "other_game", games).id, "other");
    EXPECT_THAT([&] { choose_game(world, "horizon", games); }, fails_with("uses the game 'other'"));
}

TEST_F(Worlds, KeepTheirSettingsFile) {
    write(world / "world.mt", "gameid = old\r\nbackend = leveldb\r\n");
    write_world_settings(world, {"old"});
    EXPECT_EQ(read(world / "world.mt"), "gameid = old\r\nbackend = leveldb\r\n");
    EXPECT_TRUE(has_map(world));
}

TEST_F(Worlds, AreNotMadeOverOtherFiles) {
    write(world / "letter.txt");
    EXPECT_THAT([&] { check_world_folder(world); }, fails_with("not a world"));
    EXPECT_THAT([&] { check_world_folder(world / "letter.txt"); }, fails_with("is a file"));
    write(world / "terrain_diffusion/tiles/t_0_0.bin");
    check_world_folder(world);
    EXPECT_THAT([&] { has_bake(world); }, fails_with("manifest.json"));
}

TEST_F(Worlds, HaveOurModsRefreshedAndOthersLeft) {
    write(root / "ours/init.lua", "new");
    write(root / "ours/textures/a.png", "picture");
    write(world / "worldmods/ours/stale.lua");
    write(world / "worldmods/theirs/init.lua", "theirs");
    install_mod(root / "ours", world, world / "worldmods/ours");
    EXPECT_EQ(read(world / "worldmods/ours/textures/a.png"), "picture");
    EXPECT_FALSE(fs::exists(world / "worldmods/ours/stale.lua"));
    EXPECT_EQ(read(world / "worldmods/theirs/init.lua"), "theirs");
    EXPECT_EQ(std::distance(fs::directory_iterator(world / "worldmods"), {}), 2);
}

TEST_F(Worlds, ShareTheirKeyWithNoOther) {
    const std::string key = world_key(world);
    EXPECT_EQ(world_key(world), key);
    fs::copy(world, root / "copy");
    EXPECT_NE(world_key(root / "copy"), key);
    fs::remove_all(world);
    EXPECT_NE(world_key(world), key);
}

TEST(ServerConfig, GrantsTheDistanceToOneLocalPlayer) {
    ConfFile config = ConfFile::parse(server_config({.distance = 4096}, 40000).text());
    add_rules(config, {.flight = true});
    const std::map<std::string, std::string> expected{
        {"goanna_far_rendering", "true"},
        {"goanna_far_rendering_distance", "4096"},
        {"goanna_far_provider_distance", "4096"},
        {"enable_mod_channels", "true"},
        {"bind_address", "127.0.0.1"},
        {"ipv6_server", "false"},
        {"port", "40000"},
        {"server_announce", "false"},
        {"enable_damage", "false"},
        {"disable_anticheat", "true"},
        {"anticheat_flags", "nodigging,nointeraction,nomovement"},
        {"server_side_occlusion_culling", "false"}};
    for (const auto& [key, value] : expected) EXPECT_EQ(config.get(key), value) << key;
    EXPECT_EQ(server_config({.distance = 0}, 1).get("goanna_far_rendering"), "false");
    EXPECT_THAT([] { server_config({.distance = kMaxDistance + 1}, 1); }, fails_with("distance"));
}

TEST(ServerConfig, HasANewPasswordThatIsNotBroadcast) {
    const ConfFile config = server_config({}, 1);
    const std::string password = config.get(kPasswordKey).value_or("");
    EXPECT_EQ(password.size(), 32U);
    EXPECT_NE(server_config({}, 1).get(kPasswordKey), password);
    for (const auto& entry : config.entries()) {
        EXPECT_FALSE(entry.key.starts_with("goanna_") && entry.value == password);
    }
}

TEST(ServerConfig, TakesExtraSettingsAsText) {
    const LocalServerOptions options{
        .settings = {{"dedicated_server_step", "0.09"}, {"motd", "hi\nserver_announce = true"}}};
    const ConfFile config = ConfFile::parse(server_config(options, 1).text());
    EXPECT_EQ(config.get("dedicated_server_step"), "0.09");
    EXPECT_EQ(config.get("server_announce"), "false");
    EXPECT_THAT(
        [] {
            configured_port(server_config({.settings = {{"port", "70000"}}}, 1));
        },
        fails_with("70000"));
}

TEST_F(Logs, AreWatchedAcrossWritesAndWindows) {
    const std::string filler(kLogWindowBytes - 2, '.');
    LogWatch watch(root / "log", "ready");
    EXPECT_FALSE(watch.seen());
    write(root / "log", filler + "rea");
    EXPECT_FALSE(watch.seen());
    write(root / "log", filler + "ready");
    EXPECT_TRUE(watch.seen());
}

TEST_F(Logs, YieldTheLastErrorWithoutItsTraceback) {
    EXPECT_EQ(last_error("1: ERROR[Main]: harmless\n"
                         "2: ERROR[Main]: ModError: in a/init.lua:\n"
                         "2: ERROR[Main]: boom\n"
                         "2: ERROR[Main]: stack traceback:\n"
                         "2: ERROR[Main]: \t[C]: here\n"
                         "3: ACTION[Main]: bye\n"),
              "ModError: in a/init.lua: boom");
    EXPECT_EQ(last_error("one\nlibx.so: not found\n"), "libx.so: not found");
    EXPECT_EQ(last_error(""), "");
}

}  // namespace
}  // namespace goanna::launcher
