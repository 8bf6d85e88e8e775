#include <cmath>
#include <numbers>
#include <span>

#include "mesh/stages.h"

namespace goanna::mesh {
namespace {

using Offset = std::array<float, 3>;
using world::Param2Type;

/// An image standing on the node's floor. Before it is turned, it runs along X.
struct Blade {
    /// About the vertical, from +X toward +Z.
    float degrees = 0;
    /// How far its foot and its tip are pushed toward +Z.
    float foot = 0, tip = 0;
};

// A degree off the axes and diagonals keeps neighbouring plants out of each other's planes.
constexpr Blade kCross[] = {{46}, {-44}};
constexpr Blade kPlus[] = {{91}, {1}};
constexpr Blade kStar[] = {{121}, {241}, {1}};
constexpr Blade kHash[] = {
    {1, 0.25F, 0.25F}, {91, 0.25F, 0.25F}, {181, 0.25F, 0.25F}, {271, 0.25F, 0.25F}};
constexpr Blade kSplayed[] = {{1, 0, -0.5F}, {91, 0, -0.5F}, {181, 0, -0.5F}, {271, 0, -0.5F}};
constexpr Blade kFlames[] = {
    {0, 0.4F, 0.23F}, {90, 0.4F, 0.23F}, {180, 0.4F, 0.23F}, {270, 0.4F, 0.23F}, {45}, {-45}};
/// By the low three bits of a meshoptions param2.
constexpr std::span<const Blade> kStyles[8] = {kCross,   kPlus,  kStar,  kHash,
                                               kSplayed, kCross, kCross, kCross};
enum MeshOption : uint8_t { kScattered = 8, kLarger = 16, kSunken = 32 };

/// Keeps an image on a wall or floor clear of it.
constexpr float kClearance = 1 / 32.0F;

struct Plant {
    std::span<const Blade> blades = kCross;
    float size = 1;
    /// How many times the image repeats upward.
    float repeats = 1;
    float degrees = 0;
    Offset shift{};
};

/// Draws two-sided images in one node.
class Easel {
public:
    Easel(const MeshJob& job, const Point& node)
        : job_(job), node_(node), light_(job.lighting.at_corners(Neighbourhood::cell(node))) {}

    /// The corners run clockwise from the image's top left.
    void draw(const Surface& surface, const std::array<Offset, 4>& offsets,
              const Rotation& rotation, float repeats = 1) const {
        const int bottom = static_cast<int>(repeats * kUvUnitsPerTile);
        std::array<QuadWriter::Corner, 4> corners;
        for (int i = 0; i < 4; ++i) {
            const Offset offset = rotation(offsets[i]);
            corners[i] = {position_in(node_, offset), i == 1 || i == 2 ? kUvUnitsPerTile : 0,
                          i < 2 ? 0 : bottom, light_between(light_, offset)};
        }
        job_.out.sheet(corners, paint_of(job_.nodes, Neighbourhood::cell(node_), surface));
    }

    void draw(const Surface& surface, const Plant& plant, const Rotation& rotation) const {
        for (const Blade& blade : plant.blades) {
            const float angle = (blade.degrees + plant.degrees) * std::numbers::pi_v<float> / 180;
            const float cos = std::cos(angle), sin = std::sin(angle);
            const auto at = [&](float x, float y, float z) {
                return Offset{x * cos - z * sin + plant.shift[0], y - 0.5F + plant.shift[1],
                              x * sin + z * cos + plant.shift[2]};
            };
            const float half = plant.size / 2, top = plant.size * plant.repeats;
            draw(surface,
                 {at(-half, top, blade.tip), at(half, top, blade.tip), at(half, 0, blade.foot),
                  at(-half, 0, blade.foot)},
                 rotation, plant.repeats);
        }
    }

private:
    const MeshJob& job_;
    Point node_;
    std::array<Light, 8> light_;
};

void apply_mesh_options(Plant& plant, uint8_t options, const Point& node) {
    const size_t noise = Vec3iHash()({node[0], node[1], node[2]});
    const auto share = [noise](int shift) { return static_cast<float>(noise >> shift & 15) / 16; };
    plant.blades = kStyles[options & 7];
    if (options & kLarger) plant.size *= std::numbers::sqrt2_v<float>;
    if (options & kSunken) plant.shift[1] = -share(8) / 8;
    if (options & kScattered) {
        plant.shift[0] = (share(0) - 0.5F) * 0.29F;
        plant.shift[2] = (share(4) - 0.5F) * 0.29F;
    }
}

Plant plant_of(const NodeLook& look, uint8_t param2, const Point& node) {
    Plant plant{.size = look.scale};
    if (look.param2_type == Param2Type::mesh_options) apply_mesh_options(plant, param2, node);
    if (look.param2_type == Param2Type::degrotate) plant.degrees = param2 % 240 * 1.5F;
    if (look.param2_type == Param2Type::colour_degrotate) plant.degrees = param2 % 32 % 24 * 15.0F;
    if (look.param2_type == Param2Type::leveled) plant.repeats = param2 / 16.0F;
    if (look.shape == Shape::rooted_plant) plant.shift[1] += 1;
    return plant;
}

std::array<Offset, 4> lying_on_floor(float half) {
    constexpr float kHeight = kClearance - 0.5F;
    return {{{-half, kHeight, half},
             {half, kHeight, half},
             {half, kHeight, -half},
             {-half, kHeight, -half}}};
}

/// The first three tiles are for the floor, the ceiling and a wall.
void draw_torch(const Easel& easel, const NodeLook& look, Face side) {
    const float half = look.scale / 2;
    if (side == kDown || side == kUp) {
        const Blade blade[] = {{side == kDown ? 45.0F : -45.0F}};
        const Plant upright{
            .blades = blade, .size = look.scale, .shift = {0, side == kUp ? 1 - look.scale : 0, 0}};
        return easel.draw(look.faces[side == kUp ? 1 : 0], upright, facedir_rotation(0));
    }
    const float tip = look.scale - 0.5F;
    easel.draw(look.faces[2],
               {{{tip, half, 0}, {-0.5F, half, 0}, {-0.5F, -half, 0}, {tip, -half, 0}}},
               west_to(side));
}

/// Lies straight, or as a crossing (the fourth tile) where rails meet it from both axes.
void draw_rail(const Easel& easel, const Neighbourhood& nodes, int cell) {
    const auto rail_along = [&](Face face) {
        const int step = Neighbourhood::step(face);
        return nodes.look(cell + step).shape == Shape::rail ||
               nodes.look(cell - step).shape == Shape::rail;
    };
    const bool east_west = rail_along(kEast);
    easel.draw(nodes.look(cell).faces[east_west && rail_along(kNorth) ? 3 : 0],
               lying_on_floor(0.5F), facedir_rotation(east_west ? 1 : 0));
}

}  // namespace

void add_sheets(const MeshJob& job, const Point& node) {
    const int cell = Neighbourhood::cell(node);
    const NodeLook& look = job.nodes.look(cell);
    const uint8_t param2 = job.nodes.param2(cell);
    const Face side = mounting_side(look.param2_type, param2);
    const Rotation& mounted = node_rotation(Param2Type::wallmounted, side);
    const Easel easel(job, node);

    if (look.shape == Shape::torch) return draw_torch(easel, look, side);
    if (look.shape == Shape::rail) return draw_rail(easel, job.nodes, cell);
    if (look.shape == Shape::sign) {
        return easel.draw(look.faces[0], lying_on_floor(look.scale / 2), mounted);
    }
    if (look.shape == Shape::fire) {
        return easel.draw(look.faces[0], Plant{kFlames, look.scale}, facedir_rotation(0));
    }
    easel.draw(look.shape == Shape::rooted_plant ? look.shoot : look.faces[0],
               plant_of(look, param2, node), mounted);
}

}  // namespace goanna::mesh
