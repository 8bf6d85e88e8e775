#include "bake/tectonics.h"

namespace goanna::bake {
namespace {

/// The world runs from -1 to 1 along each axis.
struct Point {
    float x;
    float z;
};

using Line = std::array<Point, 4>;

float distance_to(const Line& line, Point at) {
    float least = 9;
    for (size_t i = 1; i < line.size(); ++i) {
        const Point along{line[i].x - line[i - 1].x, line[i].z - line[i - 1].z};
        const Point offset{at.x - line[i - 1].x, at.z - line[i - 1].z};
        const float share = std::clamp(
            (offset.x * along.x + offset.z * along.z) / (along.x * along.x + along.z * along.z),
            0.0f, 1.0f);
        least = std::min(least, length(offset.x - share * along.x, offset.z - share * along.z));
    }
    return least;
}

/// Moves each point by up to `most`, and mirrors east and west if `side` is -1.
Line shaken(Line line, float side, float most, const Noise& noise) {
    for (size_t i = 0; i < line.size(); ++i) {
        line[i].x = side * (line[i].x + most * (2 * noise.white(i, 0) - 1));
        line[i].z += most * (2 * noise.white(i, 1) - 1);
    }
    return line;
}

class Plan {
public:
    explicit Plan(const Noise& noise)
        : noise_(noise),
          side_(noise.white(0) < 0.5f ? -1 : 1),
          range_(shaken({{{-0.58f, 0.12f}, {-0.25f, 0.3f}, {0.15f, 0.3f}, {0.55f, 0.48f}}}, side_,
                        0.06f, noise.fork(1))),
          spur_(shaken({{{-0.5f, 0.1f}, {-0.55f, -0.15f}, {-0.42f, -0.36f}, {-0.3f, -0.5f}}}, side_,
                       0.1f, noise.fork(2))),
          gulf_(shaken({{{-0.04f, 0.02f}, {0.2f, 0}, {0.48f, -0.08f}, {0.9f, -0.3f}}}, side_, 0.04f,
                       noise.fork(3))) {}

    float uplift(Point at) const {
        const Point bent{at.x + 0.07f * field(4, at, 3, 4), at.z + 0.07f * field(5, at, 3, 4)};
        const float inland = landness(at, bent);
        if (inland <= 0) return inland;
        const float from_range = distance_to(range_, bent);
        const float from_spur = distance_to(spur_, bent);
        const float massifs = std::exp(0.75f * field(6, at, 7, 2));
        const float mountains =
            std::max(1.15f * ramp(0.28f, 0.03f, from_range), 0.45f * ramp(0.2f, 0.03f, from_spur));
        const float foothills = 0.1f * ramp(0.45f, 0.15f, std::min(from_range, from_spur + 0.1f));
        const float hills = 0.22f * ramp(0.05f, 0.7f, field(7, bent, 4.5f, 3));
        constexpr float kPlains = 0.016f;
        const float uplift = kPlains + std::max(hills, foothills) + mountains * massifs;
        return std::min(uplift, 40 * inland);
    }

private:
    float field(int purpose, Point at, float frequency, int octaves, float gain = 0.5f) const {
        return noise_.fork(purpose).fractal(at.x * frequency, at.z * frequency, octaves, gain);
    }

    /// Above 0 on land; roughly the distance to the coast.
    float landness(Point at, Point bent) const {
        const float mainland = 0.72f - length(bent.x, bent.z) + 0.17f * field(8, at, 2.2f, 2);
        const float backbone =
            0.2f - std::min(distance_to(range_, bent), distance_to(spur_, bent) + 0.06f);
        const float gulf =
            distance_to(gulf_, bent) - 0.03f - 0.11f * ramp(0.1f, 0.8f, side_ * at.x);
        const float coast = std::min(std::max(mainland, backbone), gulf);
        const float ragged = coast + mix(0.02f, 0.075f, ramp(0.1f, 0.6f, length(at.x, at.z))) *
                                         field(9, at, 7, 6, 0.55f);
        const float islands = 0.1f * (field(10, at, 8, 5) - 0.38f) -
                              0.3f * std::max(-coast - 0.13f, 0.0f) - 0.1f * ramp(-0.05f, 0, coast);
        const float rim = std::sqrt(length(at.x * at.x, at.z * at.z));
        return std::max(ragged, islands) - 0.3f * ramp(0.74f, 0.92f, rim);
    }

    Noise noise_;
    float side_;
    Line range_;
    Line spur_;
    Line gulf_;
};

}  // namespace

Field plan_uplift(int side, const Noise& noise, const Work& work) {
    const Plan plan(noise);
    return work.field(side, side, [&](int x, int z) {
        return plan.uplift({(2 * x + 1.0f) / side - 1, (2 * z + 1.0f) / side - 1});
    });
}

}  // namespace goanna::bake
