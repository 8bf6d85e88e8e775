#pragma once

#include <string_view>

namespace goanna {
class Executor;
class Settings;
}  // namespace goanna
namespace goanna::net {
class Session;
}
namespace goanna::far {
struct Materials;
class Terrain;
}  // namespace goanna::far

namespace goanna::client {

class Assets;
class Interaction;
class LiveMap;
class ObjectScene;
class Player;
class PlayerItems;
class Sounds;

/// What the interface may use from the start of a visit.
struct VisitParts {
    net::Session& session;
    const Settings& settings;
    Executor& workers;
    Assets& assets;
    Sounds& sounds;
    Player& player;
    PlayerItems& items;
    ObjectScene& objects;
    std::string_view player_name;
    /// For pictures of the land alone.
    bool hides_interface = false;
};

/// And once the game's content has loaded.
struct WorldParts {
    const far::Materials& materials;
    far::Terrain& terrain;
    LiveMap& map;
    Interaction& interaction;
};

}  // namespace goanna::client
