#include "bake/tectonics.h"

#include <numbers>

namespace goanna::bake {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
/// Everything is planned within this of the middle.
constexpr float kReach = 0.68f;

/// The world runs from -1 to 1 along each axis.
struct Point {
    float x;
    float z;
};

Point toward(Point from, float heading, float far) {
    return {from.x + far * std::cos(heading), from.z + far * std::sin(heading)};
}

float apart(Point one, Point other) {
    return length(one.x - other.x, one.z - other.z);
}

/// A bent line with a width: a range, a lowland or an arm of the sea.
struct Belt {
    std::array<Point, 7> line;
    float width;
    /// Of a range: its uplift, and how many parallel folds it has across its width.
    float strength = 0;
    float folds = 0;

    /// The distance to the line, and how far along it the nearest point is, from 0 to 1.
    std::pair<float, float> locate(Point at) const {
        std::pair<float, float> best{9, 0};
        for (size_t i = 1; i < line.size(); ++i) {
            const Point along{line[i].x - line[i - 1].x, line[i].z - line[i - 1].z};
            const Point offset{at.x - line[i - 1].x, at.z - line[i - 1].z};
            const float share = std::clamp(
                (offset.x * along.x + offset.z * along.z) / (along.x * along.x + along.z * along.z),
                0.0f, 1.0f);
            best = std::min(best, {length(offset.x - share * along.x, offset.z - share * along.z),
                                   (i - 1 + share) / (line.size() - 1)});
        }
        return best;
    }
};

/// `turn` is the whole change of heading from one end to the other.
Belt arc(Point middle, float heading, float span, float turn, float width) {
    Belt belt{{}, width};
    constexpr int kHalf = 3;
    belt.line[kHalf] = middle;
    for (int i = 1; i <= kHalf; ++i) {
        const float bend = turn * (i - 0.5f) / (2 * kHalf);
        belt.line[kHalf + i] = toward(belt.line[kHalf + i - 1], heading + bend, span / (2 * kHalf));
        belt.line[kHalf - i] =
            toward(belt.line[kHalf - i + 1], heading - bend, -span / (2 * kHalf));
    }
    return belt;
}

class Island {
public:
    explicit Island(const Noise& noise) : noise_(noise) {
        add_ranges();
        add_lowlands();
        add_seas();
        if (lot(0, 1) < 0.7f) volcano_ = clear_spot(0.45f, -kReach, kReach);
    }

    /// Above 0 on land; roughly the distance to the coast.
    float landness(Point at) const {
        const Point bent = warped(at);
        float coast = -1;
        for (const Belt& belt : lowlands_)
            coast = std::max(coast, belt.width - belt.locate(bent).first);
        coast += 0.13f * field(8, at, 2.6f, 2);
        for (const Belt& range : ranges_) {
            coast = std::max(coast, 0.8f * range.width - range.locate(bent).first);
        }
        for (const Belt& sea : seas_) {
            const auto [from, along] = sea.locate(bent);
            coast = std::min(coast, from - sea.width * (0.15f + along));
        }
        coast = std::max(coast, 0.2f - ranges_[0].locate(bent).first - 0.25f * length(at.x, at.z));
        const float ragged = coast + 0.06f * field(9, at, 7, 6, 0.56f);
        const float swarm = 0.42f - 0.35f * ramp(0, 0.5f, field(11, at, 2, 1));
        const float islands = 0.1f * (field(10, at, 10, 5) - swarm) -
                              0.25f * std::max(-coast - 0.15f, 0.0f) -
                              0.1f * ramp(-0.04f, 0, coast);
        const float cone =
            volcano_ ? 1.1f * kVolcanoRadius - apart(at, *volcano_) + 0.02f * field(9, at, 14, 4)
                     : -1;
        const float rim = std::sqrt(length(at.x * at.x, at.z * at.z)) + 0.06f * field(12, at, 5, 5);
        return std::min(std::max({ragged, islands, cone}), 0.81f - rim);
    }

    float uplift(Point at) const {
        const float inland = landness(at);
        if (inland <= 0) return inland;
        const Point bent = warped(at);
        float mountains = 0;
        float foothills = 0;
        for (const Belt& range : ranges_) {
            const auto [from, along] = range.locate(bent);
            const float across = from / range.width;
            const float taper = 1 - 0.55f * ramp(0.2f, 0.5f, std::abs(along - 0.5f));
            const float folded = 1 + 0.3f * std::cos(2 * kPi * range.folds * across);
            mountains =
                std::max(mountains, range.strength * taper * folded * ramp(1, 0.25f, across));
            foothills = std::max(foothills, 0.1f * ramp(1.5f, 0.7f, across));
        }
        const float massifs = std::exp(0.7f * field(6, at, 7, 2));
        const float hills = 0.2f * ramp(-0.1f, 0.7f, field(7, bent, 5.5f, 3));
        const float cone = volcano_ ? 0.5f * ramp(kVolcanoRadius, 0, apart(at, *volcano_)) : 0;
        constexpr float kPlains = 0.022f;
        const float uplift = kPlains + std::max(hills, foothills) * (1 - 0.7f * lakeland(at)) +
                             std::max({mountains * massifs, cone, 0.52f * tableland(at)});
        return std::min(uplift, 40 * inland);
    }

    float tableland(Point at) const { return patch(at, table_, 0.21f); }
    float lakeland(Point at) const { return patch(at, lakes_, 0.26f); }

    std::optional<Spot> volcano() const {
        if (!volcano_) return std::nullopt;
        return Spot{(volcano_->x + 1) / 2, (volcano_->z + 1) / 2, kVolcanoRadius / 2};
    }

private:
    static constexpr float kVolcanoRadius = 0.18f;

    float lot(float least, float most) { return mix(least, most, noise_.white(++draws_)); }

    float field(int purpose, Point at, float frequency, int octaves, float gain = 0.5f) const {
        return noise_.fork(purpose).fractal(at.x * frequency, at.z * frequency, octaves, gain);
    }

    Point warped(Point at) const {
        return {at.x + 0.075f * field(4, at, 3, 4), at.z + 0.075f * field(5, at, 3, 4)};
    }

    /// 1 around `middle`, fading at `radius` and toward any range.
    float patch(Point at, Point middle, float radius) const {
        if (apart(at, middle) > radius + 0.2f) return 0;
        const Point bent = warped(at);
        float share =
            ramp(radius, 0.7f * radius, apart(bent, middle) + 0.05f * field(13, at, 9, 3));
        for (const Belt& range : ranges_)
            share *= ramp(0.6f, 1, range.locate(bent).first / range.width);
        return share;
    }

    /// The best of a few places between two latitudes: that which is nearest to `room` from all
    /// that has been placed.
    Point clear_spot(float room, float south, float north) {
        std::pair<float, Point> best{9, {}};
        for (int attempt = 0; attempt < 12; ++attempt) {
            const Point at{lot(-kReach, kReach) * 0.85f, lot(south, north) * 0.85f};
            float nearest = 9;
            for (const Belt& range : ranges_) nearest = std::min(nearest, range.locate(at).first);
            for (const Point& other : taken_) nearest = std::min(nearest, apart(at, other));
            if (std::abs(nearest - room) < best.first) best = {std::abs(nearest - room), at};
        }
        taken_.push_back(best.second);
        return best.second;
    }

    Belt random_arc(Point middle, float heading, float span, float width) {
        return arc(middle, heading, span, lot(-1.9f, 1.9f), width);
    }

    void add_ranges() {
        const float facing = kPi / 2 + lot(-1.15f, 1.15f);
        const Point middle = toward({0, 0.05f}, facing, lot(0.1f, 0.3f));
        const float span = lot(0.8f, 1.4f);
        ranges_.push_back(random_arc(middle, facing + kPi / 2, span, lot(0.25f, 0.32f)));
        ranges_[0].strength = 1.2f;
        table_ = clear_spot(0.55f, -kReach, -0.3f);
        for (int more = static_cast<int>(lot(1.3f, 3.7f)); more > 0; --more) {
            const Point at = clear_spot(0.5f, -kReach, kReach);
            const float heading = lot(0, kPi);
            const float own_span = lot(0.3f, 0.7f);
            ranges_.push_back(random_arc(at, heading, own_span, lot(0.12f, 0.2f)));
            ranges_.back().strength = lot(0.35f, 0.9f);
        }
        for (Belt& range : ranges_) range.folds = lot(0.5f, 2.2f);
        lakes_ = clear_spot(0.42f, -0.1f, kReach);
    }

    /// Plains reach out from the foot of the main range.
    void add_lowlands() {
        for (const Point end : {table_, lakes_, clear_spot(0.5f, -kReach, kReach)}) {
            const Point start = ranges_[0].line[static_cast<size_t>(lot(1, 5.9f))];
            const Point middle{mix(start.x, end.x, 0.6f), mix(start.z, end.z, 0.6f)};
            const float heading = std::atan2(end.z - start.z, end.x - start.x);
            lowlands_.push_back(
                random_arc(middle, heading, apart(start, end) * 0.8f + 0.01f, lot(0.2f, 0.3f)));
        }
    }

    /// Gulfs and sounds widen from well inland to the open sea.
    void add_seas() {
        float heading = lot(0, 2 * kPi);
        for (int more = static_cast<int>(lot(1, 3.6f)); more > 0; --more) {
            heading += lot(1.5f, 2.6f);
            const Point middle = toward({0, 0}, heading, lot(0.5f, 0.8f));
            const float slant = lot(-0.4f, 0.4f);
            seas_.push_back(random_arc(middle, heading + slant, 0.9f, lot(0.04f, 0.12f)));
        }
    }

    Noise noise_;
    int draws_ = 0;
    /// The first is the main one.
    std::vector<Belt> ranges_;
    std::vector<Belt> lowlands_;
    std::vector<Belt> seas_;
    std::vector<Point> taken_;
    Point table_{};
    Point lakes_{};
    std::optional<Point> volcano_;
};

}  // namespace

Plan plan_island(int side, const Noise& noise, const Work& work) {
    const Island island(noise);
    const auto drawn = [&](float (Island::*quantity)(Point) const) {
        return work.field(side, side, [&](int x, int z) {
            return (island.*quantity)({(2 * x + 1.0f) / side - 1, (2 * z + 1.0f) / side - 1});
        });
    };
    return {drawn(&Island::uplift), drawn(&Island::tableland), drawn(&Island::lakeland),
            island.volcano()};
}

}  // namespace goanna::bake
