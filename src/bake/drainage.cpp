#include "bake/drainage.h"

#include "bake/lowest_first.h"

namespace goanna::bake {
namespace {

constexpr int kOutletRank = -1;

int choose_receiver(const Field& height, const Grid<int>& rank, int cell, const Noise& chance) {
    int earliest = cell;
    int steepest = cell;
    float best = 0;
    for (size_t way = 0; way < kSteps.size(); ++way) {
        const Step& step = kSteps[way];
        const int other = cell + height.cell(step.dx, step.dz);
        if (rank[other] >= rank[cell]) continue;
        if (rank[other] < rank[earliest]) earliest = other;
        const float fall = (height[cell] - height[other]) / step.length;
        const float appeal = fall * (0.6f + chance.white(cell, way));
        if (appeal > best) {
            best = appeal;
            steepest = other;
        }
    }
    return steepest != cell ? steepest : earliest;
}

}  // namespace

Mask outlets_of(Mask sea) {
    for (int x = 0; x < sea.width; ++x) sea(x, 0) = sea(x, sea.height - 1) = 1;
    for (int z = 0; z < sea.height; ++z) sea(0, z) = sea(sea.width - 1, z) = 1;
    return sea;
}

std::vector<int> flood_order(const Field& height, const Mask& outlets) {
    Mask reached = outlets;
    LowestFirst shore;
    for (int cell = 0; cell < height.size(); ++cell) {
        if (outlets[cell]) continue;
        const auto is_outlet = [&](const Step& step) {
            return outlets[cell + height.cell(step.dx, step.dz)] != 0;
        };
        if (std::none_of(kSteps.begin(), kSteps.end(), is_outlet)) continue;
        reached[cell] = 1;
        shore.push(height[cell], cell);
    }
    std::vector<int> order;
    while (!shore.empty()) {
        const int cell = shore.pop();
        order.push_back(cell);
        for (const Step& step : kSteps) {
            const int other = cell + height.cell(step.dx, step.dz);
            if (reached[other]) continue;
            reached[other] = 1;
            shore.push(height[other], other);
        }
    }
    return order;
}

Drainage drain(const Field& height, std::vector<int> order, const Noise& chance, const Work& work) {
    Grid<int> rank(height.width, height.height, kOutletRank);
    for (size_t place = 0; place < order.size(); ++place) rank[order[place]] = place;

    Drainage drainage{std::move(order), Grid<int>(height.width, height.height),
                      Field(height.width, height.height, 1)};
    work.each_pixel(height, [&](int x, int z) {
        const int cell = height.cell(x, z);
        drainage.receiver[cell] =
            rank[cell] == kOutletRank ? cell : choose_receiver(height, rank, cell, chance);
    });
    for (auto cell = drainage.order.rbegin(); cell != drainage.order.rend(); ++cell) {
        drainage.area[drainage.receiver[*cell]] += drainage.area[*cell];
    }
    return drainage;
}

}  // namespace goanna::bake
