#include "launcher/world_rules.h"

#include <algorithm>

#include "base/conf_file.h"
#include "base/files.h"
#include "base/setting_types.h"
#include "base/text.h"
#include "launcher/world_folder.h"

namespace goanna::launcher {
namespace {

constexpr std::pair<const char*, bool WorldRules::*> kSwitches[] = {
    {"goanna_flight", &WorldRules::flight},
    {"creative_mode", &WorldRules::creative},
    {"enable_damage", &WorldRules::damage}};
constexpr const char* kDistanceKey = "goanna_distance";

}  // namespace

void WorldRules::set_mode(Mode mode) {
    flight = mode == Mode::flight;
    if (flight) return;
    creative = mode == Mode::creative;
    damage = !creative;
}

WorldRules read_rules(const std::filesystem::path& world) {
    const ConfFile file = ConfFile::load(world / "world.mt");
    WorldRules rules{.flight = file.get("gameid") == kDefaultGame};
    const SettingType a_switch{.kind = SettingType::Kind::boolean};
    for (const auto& [key, member] : kSwitches)
        rules.*member = a_switch.parse(file.get(key).value_or("")).value_or(rules.*member) != 0;
    const auto distance = parse_number<int>(file.get(kDistanceKey).value_or(""));
    rules.distance = std::clamp(distance.value_or(kDefaultDistance), 0, kMaxDistance);
    return rules;
}

void write_rules(const std::filesystem::path& world, const WorldRules& rules) {
    ConfFile file = ConfFile::load(world / "world.mt");
    for (const auto& [key, member] : kSwitches) file.set(key, rules.*member ? "true" : "false");
    file.set(kDistanceKey, std::to_string(rules.distance));
    write_file(world / "world.mt", file.text());
}

WorldRules within_game(WorldRules rules, const std::filesystem::path& game) {
    const std::string fixed =
        ConfFile::load(game / "game.conf").get("disabled_settings").value_or("");
    for (const std::string_view entry : split(fixed, ',')) {
        const bool on = trim(entry).starts_with('!');
        for (const auto& [key, member] : kSwitches) {
            if (trim(entry).substr(on) == key) rules.*member = on;
        }
    }
    return rules;
}

}  // namespace goanna::launcher
