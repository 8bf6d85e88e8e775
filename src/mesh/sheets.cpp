#include <span>

#include "mesh/stages.h"

namespace goanna::mesh {
namespace {

using world::Param2Type;
/// Clockwise from an image's top left.
using Sheet = std::array<Offset, 4>;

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
/// By the low three bits of a meshoptions param2.
constexpr std::span<const Blade> kStyles[] = {kCross, kPlus, kStar, kHash, kSplayed, {}, {}, {}};
enum MeshOption : uint8_t { kScattered = 8, kLarger = 16, kSunken = 32 };

constexpr float kSignClearance = 1 / 16.0F, kRailClearance = 1 / 64.0F;

/// Luanti's PseudoRandom, so that a scattered plant stands where other players see it.
class Scatter {
public:
    explicit Scatter(int seed) : state_(seed) {}

    /// In sixteenths, below 1.
    float next() {
        state_ = state_ * 1103515245U + 12345U;
        return static_cast<float>(static_cast<int32_t>(state_) / 65536 & 15) / 16;
    }

private:
    uint32_t state_;
};

/// In the XY plane, around the node's centre.
Sheet upright(float size) {
    const float half = size / 2;
    return {{{-half, half, 0}, {half, half, 0}, {half, -half, 0}, {-half, -half, 0}}};
}

Sheet moved(Sheet sheet, const Offset& by) {
    for (Offset& corner : sheet) {
        for (int axis = 0; axis < 3; ++axis) corner[axis] += by[axis];
    }
    return sheet;
}

template <typename Turning>
Sheet turned(Sheet sheet, const Turning& turn) {
    for (Offset& corner : sheet) corner = turn(corner);
    return sheet;
}

Sheet standing(float size) {
    return moved(upright(size), {0, (size - 1) / 2, 0});
}

/// Draws two-sided images in one node.
class Easel {
public:
    Easel(const MeshJob& job, const Point& node)
        : job_(job),
          node_(node),
          cell_(Neighbourhood::cell(node)),
          look_(job.nodes.look(cell_)),
          param2_(job.nodes.param2(cell_)),
          light_(job.lighting.at_corners(cell_)) {}

    void draw_plant() const;
    void draw_fire() const;
    void draw_torch() const;
    void draw_sign() const;
    void draw_rail() const;

private:
    /// `repeats` is how many times the image fits upward.
    void draw(const Surface& surface, const Sheet& sheet, float repeats = 1) const {
        const int bottom = static_cast<int>(repeats * kUvUnitsPerTile);
        std::array<QuadWriter::Corner, 4> corners;
        for (int i = 0; i < 4; ++i) {
            corners[i] = {position_in(node_, sheet[i]), i == 1 || i == 2 ? kUvUnitsPerTile : 0,
                          i < 2 ? 0 : bottom, light_between(light_, sheet[i])};
        }
        job_.out.sheet(corners, paint_of(job_.nodes, cell_, surface));
    }

    const MeshJob& job_;
    Point node_;
    int cell_;
    const NodeLook& look_;
    uint8_t param2_;
    std::array<Light, 8> light_;
};

const Rotation& plant_rotation(Mounting mounting) {
    if (mounting.side == kDown || mounting.turned) return facedir_rotation(0);
    return rotation_taking(opposite(mounting.side), mounting.side == kUp ? kWest : kUp);
}

void Easel::draw_plant() const {
    const bool rooted = look_.shape == Shape::rooted_plant;
    const uint8_t options = look_.param2_type == Param2Type::mesh_options ? param2_ : 0;
    const float size = look_.scale * (options & kLarger ? std::numbers::sqrt2_v<float> : 1);
    const float repeats = look_.param2_type == Param2Type::leveled ? param2_ / 16.0F : 1;
    const Rotation& rotation = plant_rotation(mounting(look_.param2_type, param2_));
    const int x = node_[0], y = node_[1] + rooted, z = node_[2];

    Offset foot{0, rooted ? 0.5F : -0.5F, 0};
    if (options & kScattered) {
        Scatter scatter(x << 8 | z | y << 16);
        foot[0] = (scatter.next() - 0.5F) * 0.29F;
        foot[2] = (scatter.next() - 0.5F) * 0.29F;
    }
    const float half = size / 2, top = size * repeats;
    int seed = x << 16 | z << 8 | y << 24;
    for (const Blade& blade : kStyles[options & 7]) {
        Sheet sheet{{{-half, top, blade.tip},
                     {half, top, blade.tip},
                     {half, 0, blade.foot},
                     {-half, 0, blade.foot}}};
        sheet = turned(sheet, Turn::yaw(blade.degrees + node_degrees(look_.param2_type, param2_)));
        const float sunk = options & kSunken ? Scatter(seed++).next() / 8 : 0;
        sheet = moved(sheet, {foot[0], foot[1] - sunk, foot[2]});
        draw(rooted ? look_.special : look_.faces[0], turned(sheet, rotation), repeats);
    }
}

/// Flames lean in from the sides that have fuel, or hang from fuel above.
void Easel::draw_fire() const {
    const auto fuel = [&](Face side) {
        const world::ContentId id = job_.nodes.content(cell_ + Neighbourhood::step(side));
        return id != world::kAir && id != world::kIgnore && id != job_.nodes.content(cell_);
    };
    const bool grounded = fuel(kDown) || std::ranges::none_of(kFaces, fuel);
    const Sheet flame = standing(look_.scale);
    const Sheet leaning = moved(turned(flame, Turn::pitch(-10)), {0, 0, 0.4F});
    const Sheet hanging = moved(turned(flame, Turn::pitch(70)), {0, 0.484F, 0.47F});
    for (const Face side : {kNorth, kWest, kSouth, kEast}) {
        if (grounded || fuel(side)) {
            draw(look_.faces[0], turned(leaning, north_to(side)));
        } else if (fuel(kUp)) {
            draw(look_.faces[0], turned(hanging, north_to(side)));
        }
    }
    if (!grounded) return;
    for (const float degrees : {45.0F, -45.0F}) {
        draw(look_.faces[0], turned(flame, Turn::yaw(degrees)));
    }
}

/// The first three tiles are for the floor, the ceiling and a wall.
void Easel::draw_torch() const {
    const Mounting on = mounting(look_.param2_type, param2_);
    const float slack = (1 - look_.scale) / 2;
    if (on.side != kUp && on.side != kDown) {
        const Sheet on_east_wall = moved(upright(look_.scale), {slack, 0, 0});
        return draw(look_.faces[2], turned(on_east_wall, west_to(opposite(on.side))));
    }
    const bool hangs = on.side == kUp;
    const Sheet sheet = moved(upright(look_.scale), {0, hangs ? slack : -slack, 0});
    draw(look_.faces[hangs ? 1 : 0], turned(sheet, Turn::yaw(hangs == on.turned ? 45 : -45)));
}

void Easel::draw_sign() const {
    const Mounting on = mounting(look_.param2_type, param2_);
    Sheet sheet = moved(upright(look_.scale), {0, 0, 0.5F - kSignClearance});
    if (on.side != kUp && on.side != kDown) {
        return draw(look_.faces[0], turned(sheet, north_to(on.side)));
    }
    const float sign = on.side == kUp ? 1 : -1;
    sheet = turned(turned(sheet, north_to(kEast)), Turn::roll(90 * sign));
    draw(look_.faces[0], on.turned ? turned(sheet, Turn::yaw(90 * sign)) : sheet);
}

struct Track {
    enum Tile : uint8_t { straight, curve, junction, crossing };
    Tile tile;
    /// Where the top of its image points.
    Face heading;
};

/// An unturned curve joins south and east, and a junction has no branch to the west.
Track track_joining(const std::array<bool, kFaceCount>& joined) {
    const auto count = std::ranges::count(joined, true);
    if (count == 4) return {Track::crossing, kNorth};
    for (const Face heading : {kNorth, kWest, kSouth, kEast}) {
        const Rotation& turn = north_to(heading);
        if (count == 3 && !joined[turn.to[kWest]]) return {Track::junction, heading};
        if (count == 2 && joined[turn.to[kSouth]] && joined[turn.to[kEast]]) {
            return {Track::curve, heading};
        }
    }
    return {Track::straight, joined[kEast] || joined[kWest] ? kWest : kNorth};
}

void Easel::draw_rail() const {
    const auto is_rail = [&](int cell) {
        const NodeLook& other = job_.nodes.look(cell);
        return other.shape == Shape::rail && other.rail_group == look_.rail_group;
    };
    std::array<bool, kFaceCount> joined{};
    std::optional<Face> uphill;
    for (const Face side : {kNorth, kSouth, kWest, kEast}) {
        const int next = cell_ + Neighbourhood::step(side);
        if (is_rail(next + Neighbourhood::step(kUp))) uphill = side;
        joined[side] = is_rail(next) || is_rail(next + Neighbourhood::step(kDown));
    }
    const Track track = uphill ? Track{Track::straight, *uphill} : track_joining(joined);
    const float low = kRailClearance - 0.5F, high = uphill ? low + 1 : low;
    const Sheet sheet{
        {{-0.5F, high, 0.5F}, {0.5F, high, 0.5F}, {0.5F, low, -0.5F}, {-0.5F, low, -0.5F}}};
    draw(look_.faces[track.tile], turned(sheet, north_to(track.heading)));
}

}  // namespace

void add_sheets(const MeshJob& job, const Point& node) {
    const Easel easel(job, node);
    switch (job.nodes.look(Neighbourhood::cell(node)).shape) {
        case Shape::torch:
            return easel.draw_torch();
        case Shape::sign:
            return easel.draw_sign();
        case Shape::rail:
            return easel.draw_rail();
        case Shape::fire:
            return easel.draw_fire();
        default:
            return easel.draw_plant();
    }
}

}  // namespace goanna::mesh
