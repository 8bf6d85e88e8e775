#pragma once

#include "launcher/mod_list.h"

namespace goanna::launcher {

constexpr const char* kFarMod = "tdl_far";
/// Another project's mod that answers on the same channel, and also our stand-in for it.
constexpr const char* kReferenceMod = "goanna_server_mod";
constexpr const char* kGeneratorMod = "tdl";
constexpr const char* kPadsMod = "tdl_pads";

using ModNames = std::vector<std::string>;

/// Whether the real goanna_server_mod is among them.
bool has_other_answerer(const Mods& mods);

/// Those of ours that serve far terrain beside `mods`: none if another mod does.
ModNames far_mods(const Mods& mods);

/// Those of ours that make the world's land. A map that something else began gets none.
ModNames generator_mods(const std::filesystem::path& world, const Mods& mods);

}  // namespace goanna::launcher
