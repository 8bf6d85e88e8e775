#pragma once

#include <optional>

#include "launcher/installation.h"

namespace goanna::launcher {

/// What was asked of a world's land. Either may be empty.
struct LandWish {
    std::string generator;
    /// A number, or any other text.
    std::string seed;
};

/// A random one for empty text.
uint64_t seed_number(std::string_view text);

/// The first that the game takes.
std::string usual_generator(const Game& game);

/// From the world's map_meta.txt. Throws Error.
std::optional<std::string> map_setting(const std::filesystem::path& world, std::string_view key);

/// Gives a new world to one of Luanti's generators.
void write_map_settings(const std::filesystem::path& world, const LandWish& wish);

/// The generator that a world without land is to have; nothing for a bake, or if it has land.
/// Throws Error for a wish that the game or the existing land rules out.
std::optional<std::string> choose_generator(const std::filesystem::path& world, const Game& game,
                                            const LandWish& wish);

}  // namespace goanna::launcher
