#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goanna {

constexpr std::array<const char*, 4> kPresetNames{"Low", "Medium", "High", "Ultra"};

/// What a settingtypes.txt says of one setting.
struct SettingType {
    enum class Kind : uint8_t { integer, real, boolean, text, key, choice };
    enum class Applies : uint8_t { at_once, next_visit, next_start };
    static constexpr double kUnbounded = std::numeric_limits<float>::max();

    std::string name, label, section, help;
    Kind kind = Kind::text;
    std::string initial;
    /// Takes the place of `initial` where the CPU does the drawing. May be empty.
    std::string software_initial;
    double min = -kUnbounded, max = kUnbounded;
    std::vector<std::string> choices;
    /// None, or a value for each of kPresetNames.
    std::vector<std::string> presets;
    Applies applies = Applies::next_visit;

    /// The value of a number or a bool, 0 for other text, and nothing if it is not allowed.
    std::optional<double> parse(std::string_view text) const;
    /// Such as "a number from 0 to 1".
    std::string allowed() const;
};

/// The head of builtin/settingtypes.txt gives the syntax. Throws Error.
std::vector<SettingType> parse_setting_types(std::string_view text);

/// The text of doc/settings.md.
std::string settings_manual(const std::vector<SettingType>& types);

}  // namespace goanna
