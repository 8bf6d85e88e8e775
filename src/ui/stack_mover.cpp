#include "ui/stack_mover.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "world/stack_moves.h"

namespace goanna::ui {
namespace {

using Slot = StackMover::Slot;
using world::ItemStack;

constexpr const char *kPreview = "craftpreview", *kResult = "craftresult", *kGrid = "craft";
/// What the middle button moves.
constexpr int kHandful = 10;
constexpr float kMostNotches = 100;
/// A server that refuses a move does not say so.
constexpr double kAnswerSeconds = 1;

bool same_list(const Slot& a, const Slot& b) {
    return a.list == b.list && a.inventory == b.inventory;
}

bool same(const Slot& a, const Slot& b) {
    return a.index == b.index && same_list(a, b);
}

}  // namespace

void StackMover::update(const Events& events, Form form, double now) {
    now_ = now;
    if (form.hovered && !find(*form.hovered)) form.hovered.reset();
    const bool entered = form.hovered && !(form_.hovered && same(*form.hovered, *form_.hovered));
    form_ = std::move(form);
    check_hand();
    collect_craft();
    if (entered && down_) enter_slot(events.shift);
    check_hand();

    for (const auto& [button, state] : {std::pair{Button::left, events.left},
                                        {Button::right, events.right},
                                        {Button::middle, events.middle}}) {
        if (state.pressed && !down_) {
            down_ = button;
            press(button, events.shift);
            if (events.double_click && !spread_.empty()) gather();
            check_hand();
        }
        if (down_ == button && (state.released || !(state.held || state.pressed))) release();
        check_hand();
    }
    wheel_ = down_ ? 0 : std::clamp(wheel_ + events.wheel, -kMostNotches, kMostNotches);
    for (; std::abs(wheel_) >= 1; wheel_ -= std::copysign(1.F, wheel_)) {
        press(wheel_ > 0 ? Button::wheel_up : Button::wheel_down, events.shift);
        check_hand();
    }
}

void StackMover::let_go() {
    hand_.reset();
    down_.reset();
    spread_.clear();
    form_ = {};
    crafts_to_ring_ = 0;
}

const ItemStack* StackMover::find(const Slot& slot) const {
    const world::InventoryList* list = lists_.list(slot.inventory, slot.list);
    const size_t index = slot.index;
    return list && index < list->stacks.size() ? &list->stacks[index] : nullptr;
}

const ItemStack& StackMover::stack(const Slot& slot) const {
    static const ItemStack none;
    const ItemStack* found = find(slot);
    return found ? *found : none;
}

const ItemStack& StackMover::source() const {
    return hand_->awaited ? *hand_->awaited : stack(hand_->slot);
}

int StackMover::room_in(const Slot& slot) const {
    return world::room_for(source(), stack(slot), lists_.stack_max(source()));
}

bool StackMover::over_own_slot() const {
    return form_.hovered && same(*form_.hovered, hand_->slot);
}

bool StackMover::over_alike() const {
    return form_.hovered && world::alike(stack(*form_.hovered), source());
}

bool StackMover::over_free_or_alike() const {
    return form_.hovered && form_.hovered->list != kPreview &&
           (stack(*form_.hovered).empty() || over_alike() || over_own_slot());
}

std::optional<Slot> StackMover::next_in_ring(const Slot& slot) const {
    const std::vector<Slot>& ring = form_.ring;
    for (size_t i = 0; ring.size() > 1 && i < ring.size(); ++i) {
        if (!same_list(ring[i], slot)) continue;
        const Slot& next = ring[(i + 1) % ring.size()];
        return lists_.list(next.inventory, next.list) ? std::optional(next) : std::nullopt;
    }
    return std::nullopt;
}

std::vector<int> StackMover::shares() const {
    if (spread_.size() < 2) return {};
    const int each = hand_->count / spread_.size(), odd = hand_->count % spread_.size();
    std::vector<int> shares;
    shares.reserve(spread_.size());
    for (const Slot& slot : spread_)
        shares.push_back(same(slot, hand_->slot) ? each + odd : std::min(each, room_in(slot)));
    return shares;
}

ItemStack StackMover::held() const {
    if (!hand_) return {};
    const std::vector<int> given = shares();
    return world::with_count(source(),
                             hand_->count - std::accumulate(given.begin(), given.end(), 0));
}

std::optional<ItemStack> StackMover::shown(const Slot& slot) const {
    if (!hand_) return std::nullopt;
    const auto place = std::ranges::find_if(spread_, [&](const Slot& s) { return same(s, slot); });
    const int share =
        place == spread_.end() || spread_.size() < 2 ? 0 : shares()[place - spread_.begin()];
    if (same(slot, hand_->slot))
        return world::with_count(source(), source().count - hand_->count + share);
    if (share == 0) return std::nullopt;
    return world::with_count(source(), stack(slot).count + share);
}

/// Follows what the server has made of the slot that the hand draws on.
void StackMover::check_hand() {
    if (!hand_) return;
    if (hand_->awaited == stack(hand_->slot) || now_ > hand_->awaited_until) hand_->awaited.reset();
    const bool takes_all = hand_->slot.list == kResult && hand_->count > 0;
    if (takes_all || hand_->count > source().count) hand_->count = source().count;
    if (hand_->count > 0) return;
    hand_.reset();
    spread_.clear();
}

/// What has been crafted lies in a list that no form shows, so it comes to the hand by itself.
void StackMover::collect_craft() {
    const Slot result{form_.crafting, kResult, 0};
    const int count = stack(result).count;
    if (count == 0) return;
    if (crafts_to_ring_ > 0) {
        --crafts_to_ring_;
        if (const auto next = next_in_ring({form_.crafting, kGrid}))
            lists_.request(net::MoveItem{count, result, *next, true});
    } else if (!hand_) {
        hand_ = {result, count};
    }
}

void StackMover::press(Button button, bool shift) {
    if (!form_.hovered) {
        if (!hand_ || !form_.pointer_outside || button == Button::wheel_down) return;
        return drop(button == Button::left     ? hand_->count
                    : button == Button::middle ? kHandful
                                               : 1);
    }
    const Slot& slot = *form_.hovered;
    const int there = stack(slot).count;
    if (slot.list == kPreview) {
        const int many = shift && button == Button::left ? lists_.stack_max(stack(slot)) : 1;
        lists_.request(net::CraftItem{button == Button::middle ? kHandful : many, slot.inventory});
        crafts_to_ring_ = shift ? crafts_to_ring_ + 1 : 0;
    } else if (hand_) {
        press_holding(button, shift);
    } else if (there > 0 && button != Button::wheel_up) {
        const int count = button == Button::left              ? there
                          : button == Button::middle          ? std::min(there, kHandful)
                          : button == Button::right && !shift ? (there + 1) / 2
                                                              : 1;
        if (shift) return send_round_ring(slot, count);
        hand_ = {slot, count, button != Button::wheel_down};
    }
}

void StackMover::press_holding(Button button, bool shift) {
    const int count = button == Button::left     ? hand_->count
                      : button == Button::middle ? kHandful
                                                 : 1;
    if (shift && !over_own_slot() && over_alike()) {
        const ItemStack model = source();
        for (Slot slot{form_.hovered->inventory, form_.hovered->list}; find(slot); ++slot.index) {
            if (!same(slot, hand_->slot) && world::alike(stack(slot), model))
                send_round_ring(slot, stack(slot).count);
        }
    } else if (button == Button::left && over_free_or_alike()) {
        // Whether this puts down, spreads or gathers shows only in what the mouse does next.
        spread_ = {*form_.hovered};
    } else if (button != Button::wheel_down) {
        put_down(count);
    } else if (over_own_slot()) {
        ++hand_->count;
    } else {
        pick_up_more(*form_.hovered, 1);
    }
}

void StackMover::enter_slot(bool shift) {
    const Slot& slot = *form_.hovered;
    if (slot.list == kPreview) return;
    const int there = stack(slot).count;
    const int count = down_ == Button::left ? there : down_ == Button::middle ? kHandful : 1;
    if (!hand_) {
        if (shift) return send_round_ring(slot, std::min(count, there));
        if (down_ == Button::left) hand_ = {slot, there, true};
    } else if (down_ != Button::left) {
        if (!hand_->dragged && over_free_or_alike()) put_down(count);
    } else if (!spread_.empty()) {
        const auto crossed = [&](const Slot& other) { return same(other, slot); };
        if (over_free_or_alike() && std::cmp_less(spread_.size(), hand_->count) &&
            std::ranges::none_of(spread_, crossed)) {
            spread_.push_back(slot);
        }
    } else if (hand_->dragged && !over_own_slot()) {
        pick_up_more(slot, there);
    }
}

void StackMover::release() {
    down_.reset();
    if (!hand_) return;
    if (!spread_.empty()) return finish_spread();
    if (!std::exchange(hand_->dragged, false) || over_own_slot()) return;
    if (over_free_or_alike()) {
        // A full stack of the same kind would only change places with the one in hand.
        if (room_in(*form_.hovered) > 0) put_down(hand_->count);
    } else if (form_.pointer_outside && !form_.hovered) {
        drop(hand_->count);
    }
}

void StackMover::finish_spread() {
    const std::vector<int> given = shares();
    const std::vector<Slot> slots = std::exchange(spread_, {});
    if (given.empty() && form_.hovered && form_.hovered->list != kPreview) put_down(hand_->count);
    for (size_t i = 0; i < given.size(); ++i) {
        if (same(slots[i], hand_->slot)) {
            hand_->count -= given[i];
        } else if (given[i] > 0) {
            gain(-given[i]);
            lists_.request(net::MoveItem{given[i], hand_->slot, slots[i]});
        }
    }
}

/// Fills the stack that was just picked up from the rest of its list.
void StackMover::gather() {
    if (!over_own_slot()) return;
    const int before = hand_->count;
    for (Slot slot{hand_->slot.inventory, hand_->slot.list}; find(slot); ++slot.index) {
        if (slot.index != hand_->slot.index) pick_up_more(slot, stack(slot).count);
    }
    if (hand_->count > before) spread_.clear();
}

void StackMover::await(ItemStack stack) {
    hand_->awaited = std::move(stack);
    hand_->awaited_until = now_ + kAnswerSeconds;
}

void StackMover::gain(int count) {
    hand_->count += count;
    await(world::with_count(source(), source().count + count));
}

void StackMover::put_down(int count) {
    count = std::min(count, hand_->count);
    if (over_own_slot()) {
        hand_->count -= count;
        return;
    }
    if (const int room = room_in(*form_.hovered)) {
        count = std::min(count, room);
        gain(-count);
    } else {
        await(stack(*form_.hovered));
        hand_->count = source().count;
    }
    lists_.request(net::MoveItem{count, hand_->slot, *form_.hovered});
}

void StackMover::pick_up_more(const Slot& from, int count) {
    if (!world::alike(stack(from), source()) || hand_->slot.list == kResult) return;
    count = std::min(count, world::room_for(stack(from), source(), lists_.stack_max(source())));
    if (count == 0) return;
    gain(count);
    lists_.request(net::MoveItem{count, from, hand_->slot});
}

void StackMover::drop(int count) {
    count = std::min(count, hand_->count);
    gain(-count);
    lists_.request(net::DropItem{count, hand_->slot});
}

void StackMover::send_round_ring(const Slot& from, int count) {
    const auto next = next_in_ring(from);
    if (next && count > 0) lists_.request(net::MoveItem{count, from, *next, true});
}

}  // namespace goanna::ui
