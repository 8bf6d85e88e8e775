#include "ui/stack_marks.h"

#include <algorithm>
#include <glm/common.hpp>

#include "base/text.h"

namespace goanna::ui {
namespace {

constexpr float kWornOut = 65535;

}  // namespace

Rgba wear_colour(int wear, const std::optional<world::WearBar>& bar) {
    const float worn = wear / kWornOut, left = 1 - worn;
    if (!bar || bar->colours.empty()) {
        const int step = std::min<int>(worn * 600 + 10, 511);
        return {static_cast<uint8_t>(std::min(step, 255)),
                static_cast<uint8_t>(std::min(511 - step, 255)), 0};
    }
    const auto above = bar->colours.upper_bound(left);
    if (above == bar->colours.begin()) return above->second;
    const auto below = std::prev(above);
    if (above == bar->colours.end() || !bar->blends) return below->second;
    return mix(below->second, above->second,
               255 * (left - below->first) / (above->first - below->first));
}

void draw_wear(Canvas canvas, int wear, const std::optional<world::WearBar>& bar, Rect slot) {
    const glm::vec2 unit = glm::max(glm::round(slot.size() / 16.F), 1.F);
    Rect rect{{slot.min.x + unit.x, slot.max.y - 2 * unit.y}, slot.max - unit};
    const float middle = std::round(glm::mix(rect.max.x, rect.min.x, wear / kWornOut));
    canvas.fill({rect.min, {middle, rect.max.y}}, wear_colour(wear, bar));
    canvas.fill({{middle, rect.min.y}, rect.max}, {0, 0, 0});
}

glm::vec2 count_anchor(const world::ItemStack& stack) {
    constexpr float kPlaces[] = {1, 0, 0.5F, 1};
    const int alignment = parse_number<int>(stack.meta("count_alignment")).value_or(0);
    return {kPlaces[alignment & 3], kPlaces[alignment >> 2 & 3]};
}

}  // namespace goanna::ui
