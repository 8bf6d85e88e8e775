#include "ui/hud/hud_state.h"

#include <algorithm>

namespace goanna::ui {
namespace {

using net::HudElement;

/// From these on, the server sends each as an element.
constexpr int kMinimapProtocol = 44, kHotbarProtocol = 46;

const HudElement kOwnMinimap{.type = HudElement::Type::minimap,
                             .position = {1, 0},
                             .alignment = {-1, 1},
                             .offset = {-10, 10},
                             .size = {0, -25}};
const HudElement kOwnHotbar{.type = HudElement::Type::hotbar,
                            .position = {0.5F, 1},
                            .alignment = {0, -1},
                            .offset = {0, -4}};

}  // namespace

void HudState::receive(const net::HudAdd& message) {
    if (elements_.size() >= kMaxHudElements) return;
    HudElement& element = elements_[message.id] = message.element;
    // Games of that time know an inventory only by its top left corner.
    if (element.type == HudElement::Type::inventory && protocol_ < kHotbarProtocol)
        element.alignment = {1, 1};
}

void HudState::receive(const net::HudChange& message) {
    if (const auto found = elements_.find(message.id); found != elements_.end())
        message.apply(found->second);
}

void HudState::receive(const net::HudFlags& message) {
    flags_ = (flags_ & ~message.mask) | (message.flags & message.mask);
}

void HudState::receive(const net::HotbarStyle& message) {
    hotbar_image_ = message.image.value_or(hotbar_image_);
    selected_image_ = message.selected_image.value_or(selected_image_);
}

std::vector<const HudElement*> HudState::elements() const {
    std::vector<const HudElement*> all;
    for (const auto& entry : elements_) all.push_back(&entry.second);
    if (protocol_ < kMinimapProtocol && allows(Flag::kMinimap)) all.push_back(&kOwnMinimap);
    if (protocol_ < kHotbarProtocol && allows(Flag::kHotbar)) all.push_back(&kOwnHotbar);
    std::ranges::stable_sort(all, {}, &HudElement::z_index);
    return all;
}

bool HudState::has_minimap() const {
    return std::ranges::count(elements(), HudElement::Type::minimap, &HudElement::type) > 0;
}

}  // namespace goanna::ui
