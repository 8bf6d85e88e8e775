#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace goanna::scan {

constexpr size_t kMaxNodeListBytes = 16 << 20;
constexpr size_t kDefaultMaxAreas = 32768;

/// What a node is to the real map. The letters are those of tdl_far's list.
enum class Kind : char {
    open = 'o',
    solid = 's',
    liquid = 'w',
    leaves = 'l',
    trunk = 't',
    dust = 'd',
    unknown = 'u',
};

struct Traits {
    Kind kind = Kind::solid;
    bool is_lamp = false;
    /// Its param2 is a colour.
    bool is_tinted = false;
};

/// A map holds names but no definitions. tdl_far lists the game's nodes whenever a server starts;
/// without that list they are judged by their names.
class NodeKinds {
public:
    NodeKinds() = default;
    /// Throws Error for a list that is damaged or of another format.
    static NodeKinds parse(std::string_view text);
    /// A missing file gives no list. Throws Error, naming the file.
    static NodeKinds load(const std::filesystem::path& path);

    bool has_list() const { return !listed_.empty(); }
    Traits of(std::string_view name) const;
    /// The operator's cap on the real map.
    size_t max_areas() const { return max_areas_; }
    /// Differs between lists.
    size_t fingerprint() const { return fingerprint_; }

private:
    std::map<std::string, Traits, std::less<>> listed_;
    size_t max_areas_ = kDefaultMaxAreas;
    size_t fingerprint_ = 0;
};

}  // namespace goanna::scan
