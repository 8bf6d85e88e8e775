#pragma once

// The messages of the HUD, forms and inventories. See messages.h for conventions.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/coords.h"

namespace goanna::net {

// From the server.

/// What each field means depends on the type, as in Luanti's Lua API.
struct HudElement {
    enum class Type : uint8_t {
        image,
        text,
        statbar,
        inventory,
        waypoint,
        image_waypoint,
        compass,
        minimap,
        hotbar
    };
    using Pair = std::array<float, 2>;

    Type type = Type::image;
    Pair position{}, scale{}, alignment{}, offset{}, size{};
    std::string name, text, text2;
    uint32_t number = 0, item = 0, direction = 0, style = 0;
    std::array<float, 3> world_position{};
    int z_index = 0;
    bool hideable = true;
};

struct HudAdd {
    uint32_t id = 0;
    HudElement element;
};

struct HudRemove {
    uint32_t id = 0;
};

struct HudChange {
    uint32_t id = 0;
    /// The wire's number for the one field of `values` that is set.
    uint8_t field = 0;
    HudElement values;

    void apply(HudElement& element) const;
};

/// Sets the bits of `mask` as they are in `flags`. All start set.
struct HudFlags {
    enum Flag : uint32_t {
        kHotbar = 1 << 0,
        kHealth = 1 << 1,
        kCrosshair = 1 << 2,
        kWieldedItem = 1 << 3,
        kBreath = 1 << 4,
        kMinimap = 1 << 5,
        kRadar = 1 << 6,
        kBasicDebug = 1 << 7,
        kChat = 1 << 8,
    };

    uint32_t flags = 0, mask = 0;
};

/// Each message sets one of these.
struct HotbarStyle {
    std::optional<int> slots;
    std::optional<std::string> image, selected_image;
};

struct Breath {
    int breath = 0;
};

struct MinimapModes {
    struct Mode {
        enum class Type : uint8_t { off, surface, radar, texture };

        Type type = Type::off;
        std::string label;
        /// In nodes.
        int size = 0;
        std::string texture;
        int scale = 1;
    };

    std::vector<Mode> modes;
    size_t selected = 0;
};

struct PlayerList {
    bool removed = false;
    std::vector<std::string> names;
};

struct InventoryFormspec {
    std::string text;
};

struct FormspecPrepend {
    std::string text;
};

struct DetachedInventory {
    std::string name;
    /// Empty if the inventory is removed.
    std::optional<std::string> text;
};

struct NodeMetadataChanges {
    /// Decompressed: a metadata list as in a block, but with absolute positions.
    std::string data;
};

// From the client.

/// An inventory is "current_player", "player:NAME", "nodemeta:X,Y,Z" or "detached:NAME".
struct SlotAddress {
    std::string inventory, list;
    int index = 0;
};

/// A count of 0 takes the whole stack.
struct MoveItem {
    int count = 0;
    SlotAddress from, to;
    /// Lets the server choose among the slots of the list.
    bool anywhere = false;
};

struct DropItem {
    int count = 0;
    SlotAddress from;
};

struct CraftItem {
    int count = 1;
    std::string inventory;
};

using FormFields = std::vector<std::pair<std::string, std::string>>;

struct InventoryFields {
    std::string form_name;
    FormFields fields;
};

struct NodeFields {
    Vec3i position;
    FormFields fields;
};

/// Servers before Luanti 5.7 do not know it.
struct WindowInfo {
    static constexpr int kFirstProtocol = 42;

    int width = 0, height = 0;
    float gui_scale = 1, hud_scale = 1;
    /// The largest form that fits without being scaled down.
    float form_width = 0, form_height = 0;

    friend bool operator==(const WindowInfo&, const WindowInfo&) = default;
};

}  // namespace goanna::net
