#include "world/item_defs.h"

#include <algorithm>
#include <cmath>

#include "base/bytes.h"
#include "base/error.h"
#include "world/def_fields.h"

namespace goanna::world {
namespace {

constexpr int kItemVersion = 6, kToolVersion = 4;
constexpr int kOptionalParam2Protocol = 44, kAnimatedImagesProtocol = 51;

Rgba read_argb(ByteReader& in) {
    const uint8_t alpha = in.u8();
    return {in.u8(), in.u8(), in.u8(), alpha};
}

ItemImage read_image(ByteReader& in, int protocol) {
    return {std::string(in.str()),
            protocol >= kAnimatedImagesProtocol ? read_animation(in) : TileAnimation{}};
}

Groups read_groups(ByteReader& in, uint32_t count) {
    Groups groups;
    for (; count > 0; --count) {
        const std::string name(in.str());
        groups[name] = in.s16();
    }
    return groups;
}

ToolCapabilities read_tool(ByteReader in) {
    read_version(in, kToolVersion, "tool");
    ToolCapabilities tool;
    tool.full_punch_interval = read_number(in);
    in.s16();  // the drop level
    for (uint32_t groups = in.u32(); groups > 0; --groups) {
        ToolCapabilities::Digging& digging = tool.digging[std::string(in.str())];
        in.s16();  // uses: wear is the server's affair
        digging.max_level = in.s16();
        for (uint32_t times = in.u32(); times > 0; --times) {
            const int node_rating = in.s16();
            digging.seconds.emplace(node_rating, read_number(in));
        }
    }
    tool.damage = read_groups(in, in.u32());
    return tool;
}

Pointabilities read_pointabilities(ByteReader in) {
    in.u8();  // the version
    Pointabilities all;
    for (auto* rules :
         {&all.nodes.names, &all.nodes.groups, &all.objects.names, &all.objects.groups}) {
        for (uint32_t count = in.u32(); count > 0; --count) {
            const std::string name(in.str());
            (*rules)[name] = read_enum(in, Pointable::blocking, Pointable::yes);
        }
    }
    return all;
}

WearBar read_wear_bar(ByteReader& in) {
    in.u8();  // the version
    WearBar bar{in.flag()};
    for (int count = in.u16(); count > 0; --count) {
        const float share = read_number(in);
        bar.colours[share] = read_argb(in);
    }
    return bar;
}

/// What releases since 5.6 have appended.
void read_tail(ByteReader& in, int protocol, ItemDef& def) {
    if (in.at_end()) return;
    def.short_description = in.str();
    if (in.at_end()) return;
    if (protocol < kOptionalParam2Protocol) {
        if (const uint8_t param2 = in.u8()) def.place_param2 = param2;
    }
    if (in.at_end()) return;
    def.use_sound = read_sound(in);
    def.use_air_sound = read_sound(in);
    if (in.at_end()) return;
    if (in.flag()) def.place_param2 = in.u8();
    if (in.at_end()) return;
    def.wallmounted_rotate_vertical = in.flag();
    for (ItemDef::ShortTap& tap : def.short_tap)
        tap = read_enum(in, ItemDef::ShortTap::usual, ItemDef::ShortTap::usual);
    if (const std::string_view rules = in.str(); !rules.empty())
        def.pointabilities = read_pointabilities(ByteReader(rules, "pointabilities"));
    if (in.flag()) def.wear_bar = read_wear_bar(in);
}

ItemDef read_item(ByteReader in, int protocol) {
    read_version(in, kItemVersion, "item");
    ItemDef def;
    def.type = read_enum(in, ItemDef::Type::tool);
    def.name = in.str();
    def.description = in.str();
    def.inventory_image = read_image(in, protocol);
    def.wield_image = read_image(in, protocol);
    for (int axis = 0; axis < 3; ++axis) def.wield_scale[axis] = read_number(in);
    def.stack_max = in.u16();
    def.usable = in.flag();
    def.liquids_pointable = in.flag();
    if (const std::string_view tool = in.str(); !tool.empty())
        def.tool = read_tool(ByteReader(tool, "tool capabilities"));
    def.groups = read_groups(in, in.u16());
    def.placement_prediction = in.str();
    def.place_sound = read_sound(in);
    def.place_failed_sound = read_sound(in);
    def.range = read_number(in);
    def.palette = in.str();
    def.colour = read_argb(in);
    def.inventory_overlay = read_image(in, protocol);
    def.wield_overlay = read_image(in, protocol);
    read_tail(in, protocol, def);
    return def;
}

size_t map_entries(const ItemDef& def) {
    size_t entries = def.groups.size() + (def.wear_bar ? def.wear_bar->colours.size() : 0);
    for (const auto* rules : {&def.pointabilities.nodes, &def.pointabilities.objects})
        entries += rules->names.size() + rules->groups.size();
    if (!def.tool) return entries;
    // One that holds a map of its own is about twice the size.
    for (const auto& [group, digging] : def.tool->digging) entries += 2 + digging.seconds.size();
    return entries + def.tool->damage.size();
}

}  // namespace

std::optional<DigTime> dig_time(const Groups& node_groups, const ToolCapabilities& tool) {
    constexpr const char* kImmediate = "dig_immediate";
    if (!tool.digging.contains(kImmediate)) {
        const int immediate = rating(node_groups, kImmediate);
        if (immediate == 2 || immediate == 3) return DigTime{immediate == 2 ? 0.5F : 0, kImmediate};
    }
    std::optional<DigTime> best;
    for (const auto& [group, digging] : tool.digging) {
        const int64_t spare_levels = int64_t{digging.max_level} - rating(node_groups, "level");
        const auto time = digging.seconds.find(rating(node_groups, group));
        if (spare_levels < 0 || time == digging.seconds.end()) continue;
        const float seconds = time->second / std::max<float>(spare_levels, 1);
        if (!best || seconds < best->seconds) best = {seconds, group};
    }
    return best;
}

std::optional<Pointable> Pointabilities::Rules::match(std::string_view name,
                                                      const Groups& its_groups) const {
    if (const auto found = names.find(name); found != names.end()) return found->second;
    // Among groups, yes beats no, which beats blocking.
    std::optional<Pointable> result;
    for (const auto& [group, pointable] : groups) {
        if (rating(its_groups, group) <= 0) continue;
        if (pointable == Pointable::yes) return pointable;
        if (result != Pointable::no) result = pointable;
    }
    return result;
}

ItemDefs::ItemDefs() {
    add({.wield_image = {"wieldhand.png"}, .tool = ToolCapabilities{}});
    add({.name = "unknown", .inventory_image = {"unknown_item.png"}});
    add({.type = ItemDef::Type::node, .name = "air"});
    add({.type = ItemDef::Type::node, .name = "ignore"});
}

ItemDefs ItemDefs::decode(std::string_view data, int protocol) {
    ByteReader in(data, "the item definitions");
    if (const int version = in.u8(); version != 0)
        throw DecodeError("the item definitions have the unknown version {}", version);
    ItemDefs defs;
    DefinitionBudget budget("item definitions");
    for (int count = in.u16(); count > 0; --count) {
        const std::string_view record = in.str();
        ItemDef def = read_item(ByteReader(record, "an item definition"), protocol);
        budget.spend(sizeof def + record.size() + def.name.size(), 1 + map_entries(def));
        defs.add(std::move(def));
    }
    for (int count = in.u16(); count > 0; --count) {
        const std::string alias(in.str());
        const std::string_view name = in.str();
        budget.spend(alias.size() + name.size(), 1);
        defs.aliases_[alias] = name;
    }
    return defs;
}

void ItemDefs::add(ItemDef def) {
    const std::string name = def.name;
    defs_[name] = std::move(def);
}

const ItemDef& ItemDefs::operator[](std::string_view name) const {
    auto found = defs_.find(name);
    if (found != defs_.end()) return found->second;
    if (const auto alias = aliases_.find(name); alias != aliases_.end())
        found = defs_.find(alias->second);
    return found != defs_.end() ? found->second : defs_.at("unknown");
}

}  // namespace goanna::world
