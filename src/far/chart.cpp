// Each level's grid is the coarser one enlarged, with what is known at its own level put in. Light
// is worked out within one level and enlarged too, so no line shows where two levels meet.

#include "far/chart.h"

#include <algorithm>
#include <glm/common.hpp>

namespace goanna::far {
namespace {

/// The map is made in squares of this many cells, which stay in the cache.
constexpr int kPieceCells = 128;
/// Real ground that is this far below the prediction, with no sky over it, is a cave's.
constexpr float kCaveNodes = 4;

/// All are weighted by `known`, so that cells can be blended. Depth and liquid also are by `wet`.
struct Cell {
    float known = 0, height = 0, slope = 0, wet = 0, depth = 0;
    glm::vec3 land{0}, liquid{0};

    /// A quarter of the way to the other.
    Cell towards(const Cell& other) const {
        const auto blend = [&](auto member) {
            return this->*member * 0.75F + other.*member * 0.25F;
        };
        return {blend(&Cell::known), blend(&Cell::height), blend(&Cell::slope), blend(&Cell::wet),
                blend(&Cell::depth), blend(&Cell::land),   blend(&Cell::liquid)};
    }
};

glm::vec3 to_vector(Rgba colour) {
    return {colour.r, colour.g, colour.b};
}

Cell cell_of(const Ground& ground) {
    const float wet = ground.depth > 0;
    return {1,
            static_cast<float>(ground.height),
            0,
            wet,
            static_cast<float>(ground.depth),
            to_vector(ground.colour),
            to_vector(ground.liquid) * wet};
}

class Grid {
public:
    /// `finest` is the level of the map itself.
    Grid(Survey& survey, const CellArea& area, int finest)
        : area_(area),
          finest_(finest),
          cells_(area.size.x * area.size.y),
          measured_(cells_.size()) {
        if (area.level < kRootLevel)
            enlarge(Grid(survey, {area.level + 1, (area.min >> 1) - 2, area.size / 2 + 5}, finest));
        for_each_cell([&](glm::ivec2 cell) { measure(survey, cell); });
        for_each_cell([&](glm::ivec2 cell) { light(cell); });
    }

    const Cell& at(glm::ivec2 cell) const { return cells_[index(cell)]; }

private:
    int index(glm::ivec2 cell) const {
        return (cell.y - area_.min.y) * area_.size.x + cell.x - area_.min.x;
    }

    template <typename Action>
    void for_each_cell(Action action) {
        for (int z = 0; z < area_.size.y; ++z) {
            for (int x = 0; x < area_.size.x; ++x) action(area_.min + glm::ivec2(x, z));
        }
    }

    void enlarge(const Grid& coarse) {
        if (std::ranges::all_of(coarse.cells_, [](const Cell& cell) { return cell.known == 0; }))
            return;
        for_each_cell([&](glm::ivec2 cell) {
            const glm::ivec2 own = cell >> 1, next = own + (cell & 1) * 2 - 1;
            cells_[index(cell)] = coarse.at(own)
                                      .towards(coarse.at({next.x, own.y}))
                                      .towards(coarse.at({own.x, next.y}).towards(coarse.at(next)));
        });
    }

    void measure(Survey& survey, glm::ivec2 position) {
        Cell& cell = cells_[index(position)];
        std::optional<Ground> ground = survey.predicted(area_.level, position);
        const auto seen = area_.level <= std::max(finest_, kBlockLevel)
                              ? survey.seen(area_.level, position)
                              : std::nullopt;
        // Blocks enter at their own level only, or they would spread into unknown land.
        if (seen && std::max(seen->level, finest_) >= area_.level) {
            const float expected =
                ground ? ground->height : cell.height / std::max(cell.known, 1e-3F);
            const bool in_cave = !seen->under_sky && survey.has_tiles() &&
                                 seen->ground.height < expected - kCaveNodes;
            if (!in_cave && seen->level > area_.level) return;
            if (!in_cave) ground = seen->ground;
        }
        if (!ground) return;
        cell = cell_of(*ground);
        measured_[index(position)] = true;
    }

    /// The rise towards the south-east, between measured cells only.
    void light(glm::ivec2 cell) {
        if (!measured_[index(cell)]) return;
        const auto rise = [&](glm::ivec2 step) {
            const auto reach = [&](glm::ivec2 to) {
                to = glm::clamp(to, area_.min, area_.min + area_.size - 1);
                return measured_[index(to)] ? to : cell;
            };
            const glm::ivec2 from = reach(cell - step), to = reach(cell + step);
            const int cells = std::abs(to.x - from.x + to.y - from.y);
            return (at(to).height - at(from).height) / static_cast<float>(std::max(cells, 1));
        };
        cells_[index(cell)].slope = (rise({1, 0}) + rise({0, -1})) * steepness_;
    }

    CellArea area_;
    int finest_;
    /// Land is flatter the more coarsely it is sampled, so a rise counts for more than it is.
    float steepness_ = 0.8F * std::pow(1.2F / 2, static_cast<float>(area_.level));
    std::vector<Cell> cells_;
    std::vector<uint8_t> measured_;
};

Rgba colour_of(const Cell& cell) {
    if (cell.known < 0.01F) return {18, 26, 36, 0};
    const float slope = cell.slope / cell.known, relief = slope / (1 + std::abs(slope));
    const glm::vec3 ground = cell.land / cell.known;
    // Sunlit slopes turn warm, and shaded ones cool.
    glm::vec3 colour = relief > 0 ? glm::mix(ground, glm::vec3(255, 246, 214), 0.5F * relief)
                                  : glm::mix(ground, glm::vec3(12, 22, 44), -0.75F * relief);
    if (const float wet = glm::smoothstep(0.4F, 0.6F, cell.wet / cell.known); wet > 0) {
        const float depth = cell.depth / cell.wet, murk = depth / (depth + 12);
        const glm::vec3 liquid = cell.liquid / cell.wet;
        const glm::vec3 shallows = glm::mix(liquid, ground, 0.2F) * 1.1F + 22.F;
        colour = glm::mix(
            colour, glm::mix(shallows, liquid * 0.62F, murk) * (1 + 0.2F * relief * (1 - murk)),
            wet);
    }
    const glm::vec<3, uint8_t> bytes(glm::clamp(colour, 0.F, 255.F));
    return {bytes.r, bytes.g, bytes.b,
            static_cast<uint8_t>(255 * glm::smoothstep(0.3F, 0.7F, cell.known))};
}

}  // namespace

media::Image paint_surface(Survey& survey, const CellArea& area) {
    media::Image image = media::Image::filled(area.size.x, area.size.y);
    for (glm::ivec2 corner(0); corner.y < area.size.y; corner = {0, corner.y + kPieceCells}) {
        for (; corner.x < area.size.x; corner.x += kPieceCells) {
            const glm::ivec2 end = glm::min(corner + kPieceCells, area.size);
            const Grid grid(survey, {area.level, area.min + corner - 1, end - corner + 2},
                            area.level);
            for (int z = corner.y; z < end.y; ++z) {
                for (int x = corner.x; x < end.x; ++x)
                    image.at(x, area.size.y - 1 - z) =
                        colour_of(grid.at(area.min + glm::ivec2(x, z)));
            }
        }
    }
    return image;
}

media::Image paint_radar(Survey& survey, const CellArea& area) {
    media::Image image = media::Image::filled(area.size.x, area.size.y);
    for (int z = 0; z < area.size.y; ++z) {
        for (int x = 0; x < area.size.x; ++x) {
            const int air = survey.air_nodes(area.min + glm::ivec2(x, z));
            image.at(x, area.size.y - 1 - z) =
                mix({4, 10, 8}, {70, 240, 120}, air == 0 ? 0 : std::min(48 + 6 * air, 255));
        }
    }
    return image;
}

}  // namespace goanna::far
