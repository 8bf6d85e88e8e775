#include "client/game_items.h"

#include <glm/common.hpp>
#include <utility>

#include "client/inventories.h"
#include "client/item_icons.h"
#include "client/live_map.h"
#include "client/model_pictures.h"
#include "client/player_items.h"
#include "ui/stack_marks.h"

namespace goanna::client {

namespace {

ui::Rect on_whole_pixels(ui::Rect rect) {
    return ui::Rect::at(glm::round(rect.min), glm::round(rect.size()));
}

}  // namespace

struct GameItems::State {
    VisitParts visit;
    ui::Resources& resources;
    Inventories inventories{visit.session, visit.items, visit.player_name};
    ui::StackMover mover{inventories};
    ModelPictures models{visit.assets, visit.workers};
    std::optional<ItemIcons> icons;
    /// The inventory whose craftpreview was drawn in this frame.
    std::string crafting;
    glm::vec2 held_size{0};

    net::SlotAddress canonical(const net::SlotAddress& slot) const {
        return {inventories.canonical(slot.inventory), slot.list, slot.index};
    }

    const world::ItemStack& stack(const net::SlotAddress& slot) const {
        static const world::ItemStack none;
        const world::InventoryList* list = inventories.list(slot.inventory, slot.list);
        const size_t index = slot.index;
        return list && index < list->stacks.size() ? list->stacks[index] : none;
    }

    void draw(ui::Screen& screen, ui::Canvas canvas, const world::ItemStack& stack, ui::Rect rect) {
        if (stack.empty() || !icons) return;
        icons->draw(canvas, stack, on_whole_pixels(rect), screen.now());
        draw_marks(screen, canvas, stack, on_whole_pixels(rect));
    }

    void draw_marks(ui::Screen& screen, ui::Canvas canvas, const world::ItemStack& stack,
                    ui::Rect rect) {
        icons->draw_wear(canvas, stack, rect, screen.now());
        const std::string_view label = stack.meta("count_meta");
        if (label.empty() && stack.count < 2) return;
        const glm::vec2 anchor = ui::count_anchor(stack);
        canvas.text(label.empty() ? std::to_string(stack.count) : resources.translate(label),
                    rect.min + rect.size() * anchor, {screen.font()}, anchor);
    }

    std::string describe(const world::ItemStack& stack) const {
        std::string_view text = stack.meta("description");
        if (text.empty()) text = visit.items.defs()[stack.name].description;
        return stack.empty() || text.empty() ? stack.name : resources.translate(text);
    }
};

GameItems::GameItems(const VisitParts& visit, ui::Resources& resources)
    : state_(new State{visit, resources}) {}

GameItems::~GameItems() = default;

void GameItems::receive(const net::DetachedInventory& message) {
    state_->inventories.receive(message);
}

void GameItems::enter(const WorldParts& world) {
    const VisitParts& visit = state_->visit;
    state_->inventories.enter(world.map.metadata());
    state_->icons.emplace(visit.assets, visit.workers, visit.items.defs(), world.materials);
}

const world::InventoryList* GameItems::list(std::string_view inventory, std::string_view name) {
    return state_->inventories.list(inventory, name);
}

void GameItems::draw_slot(ui::Screen& screen, const net::SlotAddress& slot, ui::Rect rect) {
    draw_slots(screen, slot, {&rect, 1});
}

void GameItems::draw_slots(ui::Screen& screen, net::SlotAddress first,
                           std::span<const ui::Rect> rects) {
    State& state = *state_;
    const world::InventoryList* stacks = list(first.inventory, first.list);
    if (!stacks || !state.icons || first.index < 0) return;
    net::SlotAddress slot = state.canonical(first);
    if (slot.list == "craftpreview") state.crafting = slot.inventory;
    const ui::Canvas canvas = screen.canvas();
    for (const bool marks : {false, true}) {
        for (size_t i = 0; i < rects.size() && first.index + i < stacks->stacks.size(); ++i) {
            slot.index = first.index + i;
            const std::optional<world::ItemStack> shown = state.mover.shown(slot);
            const world::ItemStack& stack = shown ? *shown : stacks->stacks[slot.index];
            if (stack.empty()) continue;
            if (marks) {
                state.draw_marks(screen, canvas, stack, on_whole_pixels(rects[i]));
            } else {
                state.icons->draw(canvas, stack, on_whole_pixels(rects[i]), screen.now());
            }
        }
    }
}

void GameItems::draw_item(ui::Screen& screen, std::string_view item, ui::Rect rect) {
    state_->draw(screen, screen.canvas(), world::ItemStack::parse(item), rect);
}

void GameItems::draw_turned_item(ui::Screen& screen, std::string_view item,
                                 const ui::ItemTurn& turn, ui::Rect rect) {
    const world::ItemStack stack = world::ItemStack::parse(item);
    if (turn == ui::ItemTurn{} || stack.empty() || !state_->icons)
        return draw_item(screen, item, rect);
    rect = on_whole_pixels(rect);
    state_->icons->draw_turned(screen.canvas(), stack, turn, rect, screen.now());
    state_->draw_marks(screen, screen.canvas(), stack, rect);
}

std::string GameItems::describe(const net::SlotAddress& slot) {
    return state_->describe(state_->stack(slot));
}

std::string GameItems::describe(std::string_view item) {
    return state_->describe(world::ItemStack::parse(item));
}

void GameItems::draw_model(ui::Screen& screen, int key, const ui::ModelView& view, ui::Rect rect) {
    rect = on_whole_pixels(rect);
    screen.canvas().image(state_->models.picture(key, view, rect.size(), screen.now()), rect);
}

void GameItems::handle_pointer(ui::Screen& screen, const Hover& hover) {
    State& state = *state_;
    ui::StackMover::Form form{.pointer_outside = hover.outside_form,
                              .crafting = std::exchange(state.crafting, {})};
    if (hover.slot) form.hovered = state.canonical(*hover.slot);
    for (const net::SlotAddress& list : hover.ring) form.ring.push_back(state.canonical(list));
    if (!holds_stack() && hover.slot_size.x > 0) state.held_size = hover.slot_size;
    state.mover.update(screen.events(), std::move(form), screen.now());

    const ui::Canvas canvas = screen.canvas().on_top();
    const glm::vec2 corner = glm::min(screen.events().pointer - state.held_size / 2.F,
                                      canvas.frame().max - state.held_size);
    state.draw(screen, canvas, state.mover.held(),
               ui::Rect::at(glm::max(corner, 0.F), state.held_size));
}

bool GameItems::holds_stack() const {
    return state_->mover.holding();
}

void GameItems::let_go() {
    state_->mover.let_go();
    state_->models.clear();
}

}  // namespace goanna::client
