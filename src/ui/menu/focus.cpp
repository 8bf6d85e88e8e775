#include "ui/menu/focus.h"

#include <tuple>

#include <cmath>

namespace goanna::ui {

bool Focus::add_stop(std::string_view id, Rect place) {
    stops_.push_back({std::string(id), place});
    return id == id_;
}

void Focus::move_to(std::string_view id) {
    id_ = id;
    moving_ = true;
}

size_t Focus::nearest(size_t from, glm::vec2 direction) const {
    const int along = direction.x != 0 ? 0 : 1, across = 1 - along;
    const Rect here = stops_[from].place;
    size_t best = from;
    float least = INFINITY;
    for (size_t i = 0; i < stops_.size(); ++i) {
        const Rect there = stops_[i].place;
        const float ahead = direction[along] > 0 ? there.min[along] - here.max[along]
                                                 : here.min[along] - there.max[along];
        const float aside = std::max(
            {there.min[across] - here.max[across], here.min[across] - there.max[across], 0.F});
        // Sideways, only the same row counts. Up and down, the nearest row wins.
        if (i == from || ahead < 0 || (along == 0 && aside > 0)) continue;
        const float cost = ahead + (aside + std::abs(there.min[across] - here.min[across])) / 100;
        if (cost < least) std::tie(least, best) = std::pair(cost, i);
    }
    return best;
}

void Focus::navigate(const Events& events) {
    moved_ = std::exchange(moving_, false);
    const size_t count = stops_.size();
    size_t at = std::ranges::find(stops_, id_, &Stop::id) - stops_.begin();
    if (at == count && !moved_) at = 0;
    if (at < count) {
        if (events.has(Key::tab)) at = (at + (events.shift ? count - 1 : 1)) % count;
        if (events.has(Key::up)) at = nearest(at, {0, -1});
        if (events.has(Key::down)) at = nearest(at, {0, 1});
        if (events.has(Key::left)) at = nearest(at, {-1, 0});
        if (events.has(Key::right)) at = nearest(at, {1, 0});
        moved_ |= std::exchange(id_, stops_[at].id) != stops_[at].id;
    }
    stops_.clear();
}

}  // namespace goanna::ui
