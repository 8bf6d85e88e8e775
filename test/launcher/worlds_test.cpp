#include "launcher/worlds.h"

#include <sqlite3.h>

#include "launcher/character.h"
#include "launcher/favourites.h"
#include "launcher/new_land.h"
#include "launcher/sandbox.h"
#include "launcher/server_config.h"
#include "launcher/world_folder.h"
#include "launcher/world_lock.h"

namespace goanna::launcher {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct WorldList : Sandbox {
    WorldRecipe recipe(const char* name) const {
        write(root / "game/game.conf", "disallowed_mapgens = v6, v7\n");
        return {.name = name,
                .game = {"blocks", root / "game"},
                .rules = {.flight = false, .distance = 2048},
                .land = WorldRecipe::Land::games_own,
                .seed = "7"};
    }
    const DataDirs dirs = DataDirs::locate(root / "data");
};

TEST_F(WorldList, HasLuantisWorldsWhichNeedConsentOnce) {
    const fs::path old = root / "home/.minetest/worlds/old";
    write(old / "world.mt",
          "gameid = minetest\r\nworld_name = Old one\r\ncreative_mode = true\r\n");
    write(dirs.worlds / "notes/readme.txt");
    const auto worlds = list_worlds(dirs);
    ASSERT_EQ(worlds.size(), 1U);
    EXPECT_EQ(worlds[0].name, "Old one");
    EXPECT_EQ(worlds[0].rules.mode(), WorldRules::Mode::creative);
    EXPECT_TRUE(worlds[0].needs_consent);
    world_key(old);
    EXPECT_FALSE(list_worlds(dirs).at(0).needs_consent);
}

TEST_F(WorldList, GainsAWorldByARecipe) {
    const fs::path made = make_world(dirs, recipe("--a \"b\""));
    EXPECT_EQ(read(made / "map_meta.txt"), "mg_name = valleys\nseed = 7\n[end_of_params]\n");
    EXPECT_EQ(list_worlds(dirs).at(0).game, "blocks");
    EXPECT_EQ(list_worlds(dirs).at(0).rules, recipe("").rules);
    EXPECT_THAT([&] { make_world(dirs, recipe("--a \"b\"")); }, fails_with("already"));
    for (const char* name : {"", "..", "a/b", "a\nb"})
        EXPECT_THAT([&] { make_world(dirs, recipe(name)); }, fails_with("name"));
    EXPECT_EQ(seed_number("hills"), seed_number(" hills "));
    EXPECT_NE(seed_number(""), seed_number(""));
}

TEST_F(WorldList, KeepsNothingOfAFailedWorld) {
    WorldRecipe failing = recipe("real");
    failing.land = WorldRecipe::Land::elevation;
    failing.elevation_files = {root / "absent.tif"};
    EXPECT_THROW(make_world(dirs, failing), Error);
    EXPECT_TRUE(fs::is_empty(dirs.worlds));
}

TEST_F(WorldList, LosesNoWorldThatIsBeingPlayed) {
    const fs::path made = make_world(dirs, recipe("mine"));
    {
        const Descriptor playing = lock_for_launcher(made, {});
        EXPECT_THAT([&] { delete_world(made); }, fails_with("open in another"));
    }
    delete_world(made);
    EXPECT_TRUE(fs::is_empty(dirs.worlds));
}

TEST_F(WorldList, PlaysEachGameAsItExpects) {
    const auto config_for = [&](const char* settings) {
        write(world / "world.mt", settings);
        ConfFile config = server_config({.settings = {{"world_start_time", "1"}}}, 1);
        add_rules(config, within_game(read_rules(world), root / "game"));
        return config;
    };
    EXPECT_EQ(config_for("gameid = horizon").get("time_speed"), "0");
    EXPECT_EQ(config_for("gameid = horizon").get("enable_damage"), "false");
    EXPECT_EQ(config_for("gameid = horizon").get("world_start_time"), "1");
    EXPECT_EQ(config_for("gameid = other").get("time_speed"), std::nullopt);
    EXPECT_EQ(config_for("gameid = other").get("enable_damage"), "true");
    write(root / "game/game.conf", "disabled_settings = enable_damage, !creative_mode");
    EXPECT_EQ(config_for("gameid = other").get("enable_damage"), "false");
    EXPECT_EQ(config_for("gameid = other").get("creative_mode"), "true");
}

struct Character : Sandbox {
    Character() {
        write(world / "world.mt", "player_backend = sqlite3");
        query(
            "CREATE TABLE player (name PRIMARY KEY, hp, future);"
            "CREATE TABLE player_metadata (player, value);"
            "CREATE TABLE player_inventories (player, inv_id);"
            "CREATE TABLE player_inventory_items (player, item);"
            "INSERT INTO player VALUES ('singleplayer', 13, 'x'), ('guest', 1, 'y');"
            "INSERT INTO player_inventory_items VALUES ('singleplayer', 'pick'), ('guest', 'axe')");
    }
    /// The first column.
    std::vector<std::string> query(const char* sql) const {
        std::vector<std::string> values;
        const auto keep = [](void* kept, int, char** row, char**) {
            static_cast<std::vector<std::string>*>(kept)->emplace_back(row[0]);
            return 0;
        };
        sqlite3* database = nullptr;
        sqlite3_open((world / "players.sqlite").c_str(), &database);
        EXPECT_EQ(sqlite3_exec(database, sql, keep, &values, nullptr), SQLITE_OK);
        sqlite3_close(database);
        return values;
    }
};

TEST_F(Character, IsCopiedOnceAndTheOriginalStays) {
    EXPECT_TRUE(carry_over_character(world, "goanna"));
    EXPECT_FALSE(carry_over_character(world, "goanna"));
    EXPECT_THAT(query("SELECT name || hp || future FROM player"),
                ElementsAre("singleplayer13x", "guest1y", "goanna13x"));
    EXPECT_THAT(query("SELECT player FROM player_inventory_items WHERE item = 'pick'"),
                ElementsAre("singleplayer", "goanna"));
}

TEST_F(Character, IsNotCopiedInPart) {
    query("DROP TABLE player_inventory_items");
    EXPECT_THAT([&] { carry_over_character(world, "goanna"); }, fails_with("players.sqlite"));
    EXPECT_THAT(query("SELECT name FROM player WHERE name = 'goanna'"), IsEmpty());
}

TEST_F(Character, IsCopiedFromAnOldWorldsFile) {
    write(world / "world.mt");
    write(world / "players/singleplayer", "hp = 3\nname = singleplayer\nPlayerArgsEnd\nItem x\n");
    EXPECT_TRUE(carry_over_character(world, "goanna"));
    EXPECT_EQ(read(world / "players/goanna"), "hp = 3\nname = goanna\nPlayerArgsEnd\nItem x\n");
}

using Favourites = Sandbox;

TEST_F(Favourites, ComeLatestFirstAndSurviveHandEdits) {
    const fs::path file = root / "favourites.conf";
    const Favourite ann{"ann", "[::1]:30000"}, bo{"bo", "example.org:5"};
    write(file, "# mine\r\nbo@example.org:5 =\r\n");
    add_favourite(file, ann);
    EXPECT_THAT(load_favourites(file), ElementsAre(ann, bo));
    add_favourite(file, bo);
    EXPECT_THAT(load_favourites(file), ElementsAre(bo, ann));
    remove_favourite(file, bo);
    EXPECT_EQ(read(file), "# mine\r\nversion = 1\r\nann@[::1]:30000 = 1\r\n");
    write(file, "version = 2\n");
    EXPECT_THAT([&] { add_favourite(file, ann); }, fails_with("newer"));
}

}  // namespace
}  // namespace goanna::launcher
