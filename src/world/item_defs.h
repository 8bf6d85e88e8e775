#pragma once

#include <glm/vec3.hpp>

#include "world/node_defs.h"

namespace goanna::world {

using Groups = std::map<std::string, int, std::less<>>;

/// 0 for a group that is not there.
inline int rating(const Groups& groups, std::string_view name) {
    const auto found = groups.find(name);
    return found == groups.end() ? 0 : found->second;
}

struct ToolCapabilities {
    struct Digging {
        int max_level = 1;
        /// By the node's rating in the group.
        std::map<int, float> seconds;
    };
    float full_punch_interval = 1.4F;
    /// By node group.
    std::map<std::string, Digging, std::less<>> digging;
    Groups damage;
};

struct DigTime {
    float seconds = 0;
    /// The group that gave the time. It names the default dig sound.
    std::string group;
};

/// Empty if the tool cannot dig a node of these groups.
std::optional<DigTime> dig_time(const Groups& node_groups, const ToolCapabilities& tool);

/// An item's exceptions to what can be pointed at.
struct Pointabilities {
    struct Rules {
        std::map<std::string, Pointable, std::less<>> names, groups;

        std::optional<Pointable> match(std::string_view name, const Groups& its_groups) const;
    };
    /// Objects match by entity name and armour groups.
    Rules nodes, objects;
};

struct WearBar {
    bool blends = false;
    /// By the share of durability that is left.
    std::map<float, Rgba> colours;
};

struct ItemImage {
    /// A texture expression; empty for none.
    std::string texture;
    TileAnimation animation;
};

struct ItemDef {
    enum class Type : uint8_t { none, node, craft, tool };

    Type type = Type::none;
    /// The hand's name is empty.
    std::string name, description, short_description;
    ItemImage inventory_image, inventory_overlay, wield_image, wield_overlay;
    std::string palette;
    Rgba colour = kWhite;
    glm::vec3 wield_scale{1};
    int stack_max = 99;
    bool usable = false, liquids_pointable = false;
    Pointabilities pointabilities;
    std::optional<ToolCapabilities> tool;
    std::optional<WearBar> wear_bar;
    Groups groups;
    SoundDef place_sound, place_failed_sound, use_sound, use_air_sound;
    /// Negative leaves it to the hand.
    float range = -1;
    std::string placement_prediction;
    std::optional<uint8_t> place_param2;
    bool wallmounted_rotate_vertical = false;
    /// What a short tap on a touch screen does at nothing, a node and an object. A long tap does
    /// the other.
    enum class ShortTap : uint8_t { places, digs, usual };
    std::array<ShortTap, 3> short_tap{ShortTap::usual, ShortTap::usual, ShortTap::usual};
};

/// The item types of one connection.
class ItemDefs {
public:
    /// Holds the hand, `unknown`, `air` and `ignore`.
    ItemDefs();

    /// From the decompressed, untrusted body of ITEMDEF. Throws DecodeError.
    static ItemDefs decode(std::string_view data, int protocol);

    void add(ItemDef def);
    /// Follows an alias. A name without a definition gives the item `unknown`.
    const ItemDef& operator[](std::string_view name) const;

private:
    std::map<std::string, ItemDef, std::less<>> defs_;
    std::map<std::string, std::string, std::less<>> aliases_;
};

/// An empty stack has no name, so its definition is the hand's.
struct ItemStack {
    std::string name;
    uint16_t count = 0, wear = 0;
    std::map<std::string, std::string, std::less<>> metadata;

    /// From an untrusted item string: `name [count [wear [metadata]]]`. Never throws: what cannot
    /// be read is left out.
    static ItemStack parse(std::string_view text);

    bool empty() const { return count == 0; }
    /// Empty for a key that is not there.
    std::string_view meta(std::string_view key) const;
    /// The item's definition with what the metadata overrides: descriptions, images, wield scale,
    /// range and tool capabilities. `color` and `palette_index` stay in the metadata.
    ItemDef definition(const ItemDefs& defs) const;

    friend bool operator==(const ItemStack&, const ItemStack&) = default;
};

}  // namespace goanna::world
