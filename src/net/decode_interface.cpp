// The HUD, forms, and the inventories that are not the player's own.

#include <algorithm>

#include "base/compress.h"
#include "base/error.h"
#include "net/decode.h"
#include "net/fields.h"

namespace goanna::net {
namespace {

constexpr int kFloatSizeProtocol = 52;

enum Field : uint8_t {
    kPosition,
    kName,
    kScale,
    kText,
    kNumber,
    kItem,
    kDirection,
    kAlignment,
    kOffset,
    kWorldPosition,
    kSize,
    kZIndex,
    kText2,
    kStyle,
    kHideable
};

/// Calls `visit` with the member of HudElement that the wire's number stands for.
template <typename Visit>
void visit_field(uint8_t field, Visit visit) {
    switch (field) {
        case kPosition:
            return visit(&HudElement::position);
        case kName:
            return visit(&HudElement::name);
        case kScale:
            return visit(&HudElement::scale);
        case kText:
            return visit(&HudElement::text);
        case kNumber:
            return visit(&HudElement::number);
        case kItem:
            return visit(&HudElement::item);
        case kDirection:
            return visit(&HudElement::direction);
        case kAlignment:
            return visit(&HudElement::alignment);
        case kOffset:
            return visit(&HudElement::offset);
        case kWorldPosition:
            return visit(&HudElement::world_position);
        case kSize:
            return visit(&HudElement::size);
        case kZIndex:
            return visit(&HudElement::z_index);
        case kText2:
            return visit(&HudElement::text2);
        case kStyle:
            return visit(&HudElement::style);
        case kHideable:
            return visit(&HudElement::hideable);
        default:
            throw DecodeError("its field, {}, is unknown", field);
    }
}

void read_field(ByteReader& body, int protocol, uint8_t field, HudElement& element) {
    const bool whole_numbers = field == kSize && protocol < kFloatSizeProtocol;
    visit_field(field, [&]<typename Value>(Value HudElement::*member) {
        if constexpr (std::is_same_v<Value, std::string>) {
            element.*member = body.str();
        } else if constexpr (std::is_integral_v<Value>) {
            element.*member = static_cast<Value>(body.u32());
        } else {
            for (float& axis : element.*member)
                axis = whole_numbers
                           ? std::clamp<float>(body.s32(), -kLargestNumber, kLargestNumber)
                           : read_finite(body);
        }
    });
}

ServerMessage read_hud_add(ByteReader& body, int protocol) {
    HudAdd add{body.u32(), {read_enum(body, HudElement::Type::hotbar)}};
    HudElement& element = add.element;
    for (uint8_t field = kPosition; field <= kSize; ++field)
        read_field(body, protocol, field, element);
    element.z_index = body.s16();
    element.text2 = body.str();
    element.style = body.u32();
    element.hideable = body.at_end() || (body.u8() & 1) != 0;
    return add;
}

ServerMessage read_hud_change(ByteReader& body, int protocol) {
    HudChange change{body.u32(), body.u8()};
    read_field(body, protocol, change.field, change.values);
    return change;
}

ServerMessage read_hud_remove(ByteReader& body, int /*protocol*/) {
    return HudRemove{body.u32()};
}

ServerMessage read_hud_flags(ByteReader& body, int /*protocol*/) {
    return HudFlags{body.u32(), body.u32()};
}

ServerMessage read_hotbar_style(ByteReader& body, int /*protocol*/) {
    enum Parameter : uint8_t { kSlots = 1, kImage, kSelectedImage };
    const uint16_t parameter = body.u16();
    const std::string_view value = body.str();
    HotbarStyle style;
    if (parameter == kSlots) style.slots = ByteReader(value).s32();
    if (parameter == kImage) style.image = value;
    if (parameter == kSelectedImage) style.selected_image = value;
    return style;
}

ServerMessage read_breath(ByteReader& body, int /*protocol*/) {
    return Breath{body.u16()};
}

ServerMessage read_minimap_modes(ByteReader& body, int /*protocol*/) {
    const int count = body.u16();
    MinimapModes minimap{.selected = body.u16()};
    for (int i = 0; i < count; ++i) {
        body.skip(1);  // the type is a 16-bit number
        minimap.modes.push_back({read_enum(body, MinimapModes::Mode::Type::texture),
                                 std::string(body.str()), body.u16(), std::string(body.str()),
                                 body.u16()});
    }
    return minimap;
}

ServerMessage read_player_list(ByteReader& body, int /*protocol*/) {
    constexpr uint8_t kRemove = 2;
    return PlayerList{body.u8() == kRemove, read_strings(body)};
}

ServerMessage read_inventory_formspec(ByteReader& body, int /*protocol*/) {
    return InventoryFormspec{std::string(body.long_str())};
}

ServerMessage read_prepend(ByteReader& body, int /*protocol*/) {
    return FormspecPrepend{std::string(body.str())};
}

ServerMessage read_detached_inventory(ByteReader& body, int /*protocol*/) {
    DetachedInventory inventory{std::string(body.str())};
    if (body.flag()) {
        body.skip(sizeof(uint16_t));  // a length that overflows
        inventory.text = body.rest();
    }
    return inventory;
}

ServerMessage read_node_metadata(ByteReader& body, int /*protocol*/) {
    return NodeMetadataChanges{zlib_decompress(body.long_str(), kMaxExpandedBytes)};
}

constexpr Decoder kDecoders[] = {
    {ToClient::hud_add, "HUDADD", read_hud_add},
    {ToClient::hud_change, "HUDCHANGE", read_hud_change},
    {ToClient::hud_remove, "HUDRM", read_hud_remove},
    {ToClient::hud_flags, "HUD_SET_FLAGS", read_hud_flags},
    {ToClient::hud_set_param, "HUD_SET_PARAM", read_hotbar_style},
    {ToClient::breath, "BREATH", read_breath},
    {ToClient::minimap_modes, "MINIMAP_MODES", read_minimap_modes},
    {ToClient::player_list, "UPDATE_PLAYER_LIST", read_player_list},
    {ToClient::inventory_formspec, "INVENTORY_FORMSPEC", read_inventory_formspec},
    {ToClient::formspec_prepend, "FORMSPEC_PREPEND", read_prepend},
    {ToClient::detached_inventory, "DETACHED_INVENTORY", read_detached_inventory},
    {ToClient::node_metadata, "NODEMETA_CHANGED", read_node_metadata},
};

}  // namespace

void HudChange::apply(HudElement& element) const {
    visit_field(field, [&](auto member) { element.*member = values.*member; });
}

std::span<const Decoder> interface_decoders() {
    return kDecoders;
}

}  // namespace goanna::net
