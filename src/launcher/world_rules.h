#pragma once

#include <filesystem>

namespace goanna::launcher {

/// From corner to corner of a world.
constexpr int kMaxDistance = 90'000;
constexpr int kDefaultDistance = kMaxDistance;

/// How a world is played. It is kept in world.mt: `creative` and `damage` under Luanti's own keys.
struct WorldRules {
    enum class Mode : uint8_t { survival, creative, flight };

    /// For looking at the land: every privilege, no damage, and a sun that stands still.
    bool flight = true;
    bool creative = false, damage = true;
    /// Nodes of far terrain that the menu has the server grant.
    int distance = kDefaultDistance;

    Mode mode() const { return flight ? Mode::flight : creative ? Mode::creative : Mode::survival; }
    void set_mode(Mode mode);

    friend bool operator==(const WorldRules&, const WorldRules&) = default;
};

/// Unless it says otherwise, only a world of the game `horizon` is for flight. Throws Error.
WorldRules read_rules(const std::filesystem::path& world);
void write_rules(const std::filesystem::path& world, const WorldRules& rules);

/// With what the game at that path forbids or demands.
WorldRules within_game(WorldRules rules, const std::filesystem::path& game);

}  // namespace goanna::launcher
