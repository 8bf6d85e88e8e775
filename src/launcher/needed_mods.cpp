#include "launcher/needed_mods.h"

#include <algorithm>

#include "launcher/world_folder.h"

namespace goanna::launcher {
namespace {

/// The other map generator that reads bakes.
constexpr const char* kReferenceGenerator = "terrain_diffusion";

bool is_in_world(const Mods& mods, std::string_view name) {
    return std::ranges::any_of(
        mods, [&](const Mod& mod) { return mod.name == name && mod.place == Mod::Place::world; });
}

}  // namespace

bool has_other_answerer(const Mods& mods) {
    const Mod* mod = find_mod(mods, kReferenceMod);
    return mod && !mod->dependencies.contains(kFarMod);
}

ModNames far_mods(const Mods& mods) {
    if (has_other_answerer(mods)) return {};
    const bool is_awaited = std::ranges::any_of(
        mods, [](const Mod& mod) { return mod.dependencies.contains(kReferenceMod); });
    if (is_awaited && (!find_mod(mods, kReferenceMod) || is_in_world(mods, kReferenceMod)))
        return {kFarMod, kReferenceMod};
    return {kFarMod};
}

ModNames generator_mods(const std::filesystem::path& world, const Mods& mods) {
    const bool is_ours = !has_been_run(world) || exists(world / "tdl_generator.json");
    const bool lacks_one = is_ours && !find_mod(mods, kGeneratorMod) &&
                           !find_mod(mods, kReferenceGenerator) && has_bake(world);
    ModNames names;
    if (lacks_one || is_in_world(mods, kGeneratorMod)) names.emplace_back(kGeneratorMod);
    if (is_in_world(mods, kPadsMod)) names.emplace_back(kPadsMod);
    return names;
}

}  // namespace goanna::launcher
