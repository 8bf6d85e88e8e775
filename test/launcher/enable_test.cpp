#include "launcher/enable.h"

#include <set>

#include "launcher/new_land.h"
#include "launcher/sandbox.h"

namespace goanna::launcher {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kGrant =
    "enable_mod_channels = true\ngoanna_far_rendering = true\n"
    "goanna_far_rendering_distance = 8192\ngoanna_far_provider_distance = 8192\n";

struct Enable : Sandbox {
    Enable() {
        for (const std::string name : {"tdl", "tdl_far", "tdl_pads"})
            add_mod(resources / "mods" / name, "name = " + name);
        add_mod(resources / "mods/goanna_server_mod", "depends = tdl_far");
        write(served / "world.mt", "gameid = blocks\n");
        write(config, "port = 1\n");
    }
    static void add_mod(const fs::path& folder, const std::string& conf = "") {
        write(folder / "init.lua", "-- " + folder.string());
        write(folder / "mod.conf", conf);
    }
    /// Gives what was said to have changed.
    std::string run(decltype(enable_far_terrain)& act = enable_far_terrain,
                    std::optional<int> distance = {}) {
        std::string said;
        act({served, config, resources, distance, [&](const auto& line) { said += line + "\n"; },
             [&](const auto& line) { notes += line; }});
        return said;
    }
    std::map<fs::path, std::string> files() const {
        std::map<fs::path, std::string> found;
        for (const fs::path& path : fs::recursive_directory_iterator(server))
            found[path] = fs::is_directory(path) ? "" : read(path);
        return found;
    }
    std::set<std::string> installed() const {
        std::set<std::string> names;
        std::error_code missing;
        for (const fs::path& mod : fs::directory_iterator(mods, missing))
            names.insert(mod.filename());
        return names;
    }

    const fs::path resources = root / "goanna", server = root / "server";
    const fs::path served = server / "worlds/w", mods = served / "worldmods";
    const fs::path config = server / "minetest.conf";
    std::string notes;
};

TEST_F(Enable, ChangesAServerOnceAndUndoesIt) {
    fs::permissions(config, static_cast<fs::perms>(0640));
    const auto before = files();
    EXPECT_THAT(run(), HasSubstr("Set goanna_far_rendering = true"));
    EXPECT_THAT(installed(), ElementsAre("tdl_far"));
    EXPECT_EQ(read(config), std::string("port = 1\n") + kGrant);
    EXPECT_EQ(read(server / "minetest.conf.before-goanna"), "port = 1\n");
    for (const char* name : {"minetest.conf", "minetest.conf.before-goanna"})
        EXPECT_EQ(fs::status(server / name).permissions(), static_cast<fs::perms>(0640));

    const auto enabled = files();
    EXPECT_EQ(run(), "");
    EXPECT_EQ(files(), enabled);
    EXPECT_THAT(run(enable_far_terrain, 100), HasSubstr("distance = 100 (it was '8192')"));
    EXPECT_EQ(run(), "");
    run(undo_far_terrain);
    EXPECT_EQ(files(), before);
    EXPECT_EQ(run(undo_far_terrain), "");
    EXPECT_EQ(notes, "");
}

TEST_F(Enable, SetsWhatLuantiWillReadInAFileFromWindows) {
    const std::string first = "\xef\xbb\xbfgoanna_far_rendering = true\r\n";
    const std::string rest = "# why\r\nmotd = \"\"\"\r\nenable_mod_channels = no\r\n\"\"\"\r\nx=1";
    write(config, first + rest);
    run(enable_far_terrain, 9);
    EXPECT_EQ(read(config), first +
                                "enable_mod_channels = true\r\ngoanna_far_rendering = true\r\n"
                                "goanna_far_rendering_distance = 9\r\n"
                                "goanna_far_provider_distance = 9\r\n" +
                                rest + "\r\n");
    EXPECT_THAT(notes, HasSubstr("after line 3"));
    EXPECT_EQ(run(), "");
    run(undo_far_terrain);
    EXPECT_EQ(read(config), first + rest);
}

TEST_F(Enable, KeepsADistanceThatLuantiOverlooked) {
    write(config, "\xef\xbb\xbfgoanna_far_rendering_distance = 2000\n");
    run();
    EXPECT_EQ(ConfFile::load(config).get_for_server("goanna_far_rendering_distance"), "2000");
    EXPECT_EQ(ConfFile::load(config).get("goanna_far_provider_distance"), std::nullopt);
}

TEST_F(Enable, UndoesAroundLaterEditsThroughALink) {
    write(server / "real.conf", "# mine\nenable_mod_channels=false\n");
    fs::remove(config);
    fs::create_symlink("real.conf", config);
    run();
    write(server / "real.conf", read(config) + "later = 1\n");
    run(undo_far_terrain);
    EXPECT_TRUE(fs::is_symlink(config));
    EXPECT_EQ(read(config), "# mine\nenable_mod_channels = false\nlater = 1\n");
}

TEST_F(Enable, UpgradesAModWhereItLies) {
    write(mods / "pack/modpack.conf");
    add_mod(mods / "pack/far-main", "name = tdl_far");
    write(mods / "pack/far-main/stale.lua");
    const auto before = files();
    EXPECT_THAT(run(), HasSubstr("Upgraded"));
    EXPECT_THAT(installed(), ElementsAre("pack"));
    EXPECT_FALSE(fs::exists(mods / "pack/far-main/stale.lua"));
    run(undo_far_terrain);
    EXPECT_EQ(files(), before);
}

TEST_F(Enable, GivesAMapGeneratorOnlyToANewBake) {
    write(served / "terrain_diffusion/manifest.json");
    write(served / "map.sqlite");
    run();
    EXPECT_THAT(installed(), ElementsAre("tdl_far"));
    EXPECT_THAT(notes, HasSubstr("begun without tdl"));
    fs::remove(served / "map.sqlite");
    run();
    EXPECT_THAT(installed(), ElementsAre("tdl", "tdl_far"));
    write(served / "env_meta.txt");
    run(undo_far_terrain);
    EXPECT_THAT(installed(), ElementsAre("tdl"));
}

TEST_F(Enable, InstallsNoSecondAnswerer) {
    for (const fs::path& folder : {mods, server / "games/blocks/mods", server / "mods"}) {
        write(server / "games/blocks/game.conf");
        if (folder == server / "mods")
            write(served / "world.mt", "load_mod_goanna_server_mod = mods/reference");
        add_mod(folder / "reference", "name = goanna_server_mod");
        notes.clear();
        run();
        EXPECT_THAT(notes, HasSubstr("answers clients here already")) << folder;
        fs::remove_all(folder / "reference");
        EXPECT_THAT(installed(), IsEmpty());
    }
    write(served / "world.mt", "load_mod_goanna_server_mod = false");
    run();
    EXPECT_THAT(installed(), ElementsAre("tdl_far"));
}

TEST_F(Enable, AddsAStandInForAProviderThatIsOn) {
    add_mod(server / "mods/waves", "optional_depends = default,  goanna_server_mod\r\n");
    run();
    EXPECT_THAT(installed(), ElementsAre("tdl_far"));
    write(served / "world.mt", "load_mod_waves = true");
    run();
    EXPECT_THAT(installed(), ElementsAre("goanna_server_mod", "tdl_far"));
    EXPECT_EQ(run() + notes, "");
    run(undo_far_terrain);
    write(mods / "old/init.lua");
    write(mods / "old/depends.txt", "default\r\ngoanna_server_mod?\r\n");
    write(served / "world.mt");
    run();
    EXPECT_THAT(installed(), ElementsAre("goanna_server_mod", "old", "tdl_far"));
}

TEST_F(Enable, RefusesBeforeItChangesAnything) {
    write(config, "motd = \"\"\"\n");
    const auto before = files();
    EXPECT_THAT([&] { run(); }, fails_with("line 1 never ends"));
    EXPECT_THAT([&] { enable_far_terrain({server, config}); }, fails_with("not a world"));
    EXPECT_THAT([&] { enable_far_terrain({served, server}); }, fails_with("minetest.conf"));
    EXPECT_THAT([&] { enable_far_terrain({served, root / "no/a"}); }, fails_with("cannot write"));
    EXPECT_EQ(files(), before);
}

using NewLand = Sandbox;

TEST_F(NewLand, IsABakeUnlessAGeneratorOrAForeignWorldSaysOtherwise) {
    write(root / "game/game.conf", "disallowed_mapgens = v7");
    const Game game{"blocks", root / "game"};
    const auto choose = [&](const LandWish& wish) { return choose_generator(world, game, wish); };
    EXPECT_EQ(choose({}), std::nullopt);
    EXPECT_EQ(choose({"v5"}), "v5");
    EXPECT_THAT([&] { choose({"v7"}); }, fails_with("it takes: valleys, "));
    write(world / "world.mt", "gameid = blocks");
    EXPECT_EQ(choose({}), "valleys");
    fs::create_directory(world / "terrain_diffusion");
    EXPECT_EQ(choose({}), std::nullopt);

    write_map_settings(world, {"v5", "hills"});
    EXPECT_EQ(choose({"v5", "hills"}), std::nullopt);
    EXPECT_THAT([&] { choose({"flat"}); }, fails_with("the map generator v5, not 'flat'"));
    EXPECT_THAT([&] { choose({"", "1"}); }, fails_with("leave out --seed"));
}

}  // namespace
}  // namespace goanna::launcher
