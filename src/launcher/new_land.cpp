#include "launcher/new_land.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/bytes.h"
#include "base/conf_file.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"
#include "launcher/world_folder.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

/// Luanti's own, in the order of our preference.
constexpr std::array kMapGenerators{"v7",   "valleys", "carpathian", "v5",
                                    "flat", "fractal", "v6",         "singlenode"};

std::vector<std::string> allowed_generators(const Game& game) {
    const ConfFile conf = game.path.empty() ? ConfFile() : ConfFile::load(game.path / "game.conf");
    const auto lists = [&](const char* key, std::string_view name) {
        const std::string names = conf.get(key).value_or("");
        return std::ranges::count(split(names, ','), name, trim) > 0;
    };
    const bool is_choosy = !conf.get("allowed_mapgens").value_or("").empty();
    std::vector<std::string> allowed;
    for (const char* name : kMapGenerators) {
        if ((!is_choosy || lists("allowed_mapgens", name)) && !lists("disallowed_mapgens", name))
            allowed.emplace_back(name);
    }
    return allowed;
}

void check_existing_land(const fs::path& world, const LandWish& wish) {
    const auto refuse = [&](const std::string& own, const std::string& wanted, const char* option) {
        throw Error("the world {} has {}, not '{}': leave out {} or name a new world",
                    world.string(), log::printable(own), log::printable(wanted), option);
    };
    if (has_bake(world)) {
        if (!wish.generator.empty()) refuse("a bake", wish.generator, "--mapgen");
        if (!wish.seed.empty()) log::warning("--seed is ignored, as the world is baked already");
        return;
    }
    const std::string generator = map_setting(world, "mg_name").value_or(wish.generator);
    if (!wish.generator.empty() && generator != wish.generator)
        refuse("the map generator " + generator, wish.generator, "--mapgen");
    const std::string seed = map_setting(world, "seed").value_or(wish.seed);
    if (!wish.seed.empty() && seed_number(seed) != seed_number(wish.seed))
        refuse("the seed " + seed, wish.seed, "--seed");
}

}  // namespace

uint64_t seed_number(std::string_view text) {
    text = trim(text);
    if (const auto number = parse_number<uint64_t>(text)) return *number;
    const std::string bytes = text.empty() ? random_bytes(sizeof(uint64_t)) : sha1(text);
    return ByteReader(bytes).u64();
}

std::string usual_generator(const Game& game) {
    const std::vector<std::string> allowed = allowed_generators(game);
    return allowed.empty() ? kMapGenerators.back() : allowed.front();
}

std::optional<std::string> map_setting(const fs::path& world, std::string_view key) {
    return ConfFile::load(world / "map_meta.txt").get(key);
}

void write_map_settings(const fs::path& world, const LandWish& wish) {
    write_file(world / "map_meta.txt", fmt::format("mg_name = {}\nseed = {}\n[end_of_params]\n",
                                                   wish.generator, seed_number(wish.seed)));
}

std::optional<std::string> choose_generator(const fs::path& world, const Game& game,
                                            const LandWish& wish) {
    if (has_bake(world) || has_map(world)) {
        check_existing_land(world, wish);
        return std::nullopt;
    }
    if (wish.generator.empty()) {
        // A world.mt from someone else's hand means what it would to Luanti.
        const bool is_luantis = fs::exists(world / "world.mt") && game.id != kDefaultGame &&
                                !fs::exists(world / kBakeFolder);
        return is_luantis ? std::optional(usual_generator(game)) : std::nullopt;
    }
    const std::vector<std::string> allowed = allowed_generators(game);
    if (std::ranges::count(allowed, wish.generator) == 0) {
        throw Error("the game '{}' has no map generator '{}' (it takes: {})", game.id,
                    log::printable(wish.generator), fmt::join(allowed, ", "));
    }
    return wish.generator;
}

}  // namespace goanna::launcher
