#include "far/patch_mesher.h"

#include <algorithm>
#include <cmath>

#include "far/quad_list.h"

namespace goanna::far {
namespace {

using Kind = Span::Kind;

/// Normals are rounded to this, of 127, so that gentle land still merges.
constexpr int kNormalQuantum = 3;

/// Haze and shade may be worked out at corners only, and would show the edges of wider sheets.
constexpr int kWaterSheetCells = 4;

constexpr int kSoilDepth = 2;

/// Below the ground by this much, a face can only be a cave's wall, where near blocks end.
constexpr int kCaveDepth = 8;
constexpr Span kCaveRock{.light = 0, .top_colour = {90, 90, 90}, .side_colour = {90, 90, 90}};

bool hides(const Span& cover, const Span& span) {
    return cover.kind != Kind::water || span.kind == Kind::water;
}

RockTops rock_tops(const Field& field) {
    constexpr int kSide = kCells / kRockSquaresAcross;
    RockTops tops;
    tops.fill(INT16_MAX);
    for (int cell = 0; cell < kCellCount; ++cell) {
        int16_t top = kBottomless;
        for (const Span& span : field.column(cell)) {
            if (span.bottom != top || (span.kind != Kind::solid && span.kind != Kind::near_solid))
                break;
            top = span.top;
        }
        int16_t& square = tops[cell / kCells / kSide * kRockSquaresAcross + cell % kCells / kSide];
        square = std::min(square, top);
    }
    return tops;
}

class PatchMesher {
public:
    PatchMesh run(const Field& field, const Neighbours& neighbours) {
        field_ = &field;
        key_ = field.key;
        for (QuadList& list : land_) list.clear();
        water_tops_.clear();
        water_sides_.clear();

        find_normals(neighbours);
        add_horizontal_faces();
        for (const Face face : {kEast, kWest, kNorth, kSouth}) {
            add_inner_risers(face);
            for (const FieldPtr& neighbour : neighbours[face]) add_border_risers(face, *neighbour);
            add_frontier_risers(face, neighbours[face]);
        }
        return collect();
    }

private:
    static bool runs_along_z(Face face) { return face == kEast || face == kWest; }
    static bool is_high(Face face) { return face == kEast || face == kNorth; }
    /// The cell on line `across` of those that a face's risers run along.
    static int cell_at(Face face, int across, int along) {
        return runs_along_z(face) ? along * kCells + across : across * kCells + along;
    }

    /// Light follows the slope between neighbouring cells, though the geometry stays level.
    void find_normals(const Neighbours& neighbours) {
        const auto surface = [&](int cell, Face face) -> int {
            const int across = runs_along_z(face) ? cell % kCells : cell / kCells;
            const int along = runs_along_z(face) ? cell / kCells : cell % kCells;
            const int next = across + (is_high(face) ? 1 : -1);
            if (next >= 0 && next < kCells)
                return field_->cells[cell_at(face, next, along)].surface;
            const auto& beyond = neighbours[face];
            if (beyond.empty() || beyond.front()->key.level != key_.level) return kBottomless;
            return beyond.front()->cells[cell_at(face, next & (kCells - 1), along)].surface;
        };
        const auto slope = [&](int cell, Face low_face, Face high_face) {
            const int here = field_->cells[cell].surface;
            const int low = surface(cell, low_face), high = surface(cell, high_face);
            const int steps = (low != kBottomless) + (high != kBottomless);
            if (here == kBottomless || steps == 0) return 0.F;
            const int rise =
                (high == kBottomless ? here : high) - (low == kBottomless ? here : low);
            return static_cast<float>(rise) / static_cast<float>(steps << key_.level);
        };
        for (int cell = 0; cell < kCellCount; ++cell) {
            normals_[cell] = {};
            if (key_.level == 0) continue;  // whole-node steps say nothing of a gentle slope
            const float x = slope(cell, kWest, kEast), z = slope(cell, kSouth, kNorth);
            const float scale = -127.F / kNormalQuantum / std::sqrt(x * x + z * z + 1);
            const auto quantise = [scale](float value) {
                const int rounded = static_cast<int>(value * scale + 128.5F) - 128;
                return static_cast<int8_t>(rounded * kNormalQuantum);
            };
            normals_[cell] = {quantise(x), quantise(z)};
        }
    }

    /// The 255ths of a face between those heights that are bare rock.
    int rock_share(int cell, const Span& span, int bottom, int top) const {
        if (span.kind != Kind::solid || span.light == 0) return 0;
        const int rock_top = field_->cells[cell].bedrock.top;
        if (bottom == top) return bottom < rock_top ? 255 : 0;
        // On a slope, soil lies on each of the steps that a coarse riser stands for.
        const int soil_bottom = std::min<int>(span.top, rock_top) - kSoilDepth - key_.step();
        return (std::clamp(soil_bottom, bottom, top) - bottom) * 255 / (top - bottom);
    }

    Quad styled(int cell, const Span& span, Face face, int rock) const {
        Rgba colour = span.top_colour;
        if (face != kUp) {
            // A coarse riser stands for a slope, most of which is covered like its top.
            constexpr int kTopShare[] = {80, 165, 210, 230, 240};
            const bool hangs = span.kind == Kind::solid && span.bottom != kBottomless &&
                               !field_->cells[cell].from_voxels;
            colour = mix(span.side_colour, span.top_colour,
                         kTopShare[hangs ? 0 : std::min(key_.level, 4)]);
            if (rock > 0) colour = mix(colour, field_->cells[cell].bedrock.colour, rock);
        }
        if (span.kind == Kind::foliage) colour = multiply(colour, kCrownShade);
        Quad quad{.shape = static_cast<uint8_t>(face | field_->cells[cell].from_voxels << 3 |
                                                key_.level << 4),
                  .red = colour.r,
                  .green = colour.g,
                  .blue = colour.b,
                  .light = span.light};
        if (span.kind == Kind::water) {
            if (colour.a < 255) quad.normal_x = static_cast<int8_t>(colour.a);
            if (colour.a < 255) quad.normal_z = span.top - field_->cells[cell].relief > kSunlight;
        } else if (span.bottom == kBottomless || span.top == field_->cells[cell].surface) {
            quad.normal_x = normals_[cell][0];
            quad.normal_z = normals_[cell][1];
        }
        return quad;
    }

    QuadList& list_for(const Span& span, Face face) {
        // An opaque liquid, such as lava, is drawn as land.
        if (span.kind != Kind::water || span.top_colour.a == 255) return land_[face];
        return face == kUp ? water_tops_ : water_sides_;
    }

    void add_horizontal_face(int cell, const Span& span, Face face) {
        const int y = face == kUp ? span.top : span.bottom;
        const bool in_cave = y + kCaveDepth <= field_->cells[cell].relief;
        const Span& look = in_cave ? kCaveRock : span;
        Quad quad = styled(cell, look, face, face == kUp ? 0 : rock_share(cell, look, y, y));
        quad.x = key_.min_x() + (cell % kCells << key_.level) + kQuadOrigin;
        quad.z = key_.min_z() + (cell / kCells << key_.level) + kQuadOrigin;
        quad.y = static_cast<int16_t>(y);
        quad.depth = key_.step();
        quad.run = key_.level << 4;
        list_for(span, face).add(quad, false);
    }

    void add_horizontal_faces() {
        for (int cell = 0; cell < kCellCount; ++cell) {
            const std::span<const Span> spans = field_->column(cell);
            for (size_t i = 0; i < spans.size(); ++i) {
                const Span& span = spans[i];
                if (span.kind == Kind::near_solid) continue;
                const bool covered = i + 1 < spans.size() && spans[i + 1].bottom == span.top &&
                                     hides(spans[i + 1], span);
                const bool stands =
                    i > 0 && spans[i - 1].top == span.bottom && hides(spans[i - 1], span);
                if (!covered && !span.lidless) add_horizontal_face(cell, span, kUp);
                if (!stands && span.kind != Kind::water && span.bottom != kBottomless) {
                    add_horizontal_face(cell, span, kDown);
                }
            }
            if ((cell + 1) % kWaterSheetCells == 0) water_tops_.end_run();
            if (cell % kCells != kCells - 1) continue;
            for (QuadList* list : {&land_[kUp], &land_[kDown], &water_tops_})
                list->end_horizontal_row();
            if ((cell / kCells + 1) % kWaterSheetCells == 0) water_tops_.end_strip();
        }
    }

    /// Where a riser stands: `across` is its plane, `along` its start; it is 2^level long.
    struct Edge {
        Face face;
        int across, along, level;
    };

    void add_riser(const Edge& edge, int cell, const Span& span, int bottom, int top) {
        const bool along_z = runs_along_z(edge.face);
        // The world's last plane does not fit 16 bits, and faces nothing.
        if (edge.across >= kQuadOrigin) return;
        Quad quad = styled(cell, span, edge.face, rock_share(cell, span, bottom, top));
        quad.x = (along_z ? edge.across : edge.along) + kQuadOrigin;
        quad.z = (along_z ? edge.along : edge.across) + kQuadOrigin;
        quad.y = static_cast<int16_t>(bottom);
        quad.depth = top - bottom;
        quad.run = edge.level << 4;
        list_for(span, edge.face).add(quad, along_z);
    }

    void add_risers(const Edge& edge, int cell, const Field& beyond, int next_cell) {
        const std::span<const Span> covers = beyond.column(next_cell);
        const Field::Cell& next = beyond.cells[next_cell];
        const bool at_frontier = next.relief == kBottomless;
        const int cave_roof = std::min(field_->cells[cell].relief, next.relief) - kCaveDepth;
        for (const Span& span : field_->column(cell)) {
            const auto add = [&](int bottom, int top) {
                const int lit_from = std::clamp(cave_roof, bottom, top);
                if (bottom < lit_from) add_riser(edge, cell, kCaveRock, bottom, lit_from);
                if (lit_from < top) add_riser(edge, cell, span, lit_from, top);
            };
            if (span.kind == Kind::near_solid) continue;
            if (span.bottom == kBottomless && at_frontier) continue;
            if (span.kind == Kind::water && (at_frontier || next.has_near_blocks)) continue;
            int from = span.bottom;
            for (const Span& cover : covers) {
                if (cover.bottom >= span.top) break;
                if (cover.top <= from || !hides(cover, span)) continue;
                if (cover.bottom > from) add(from, cover.bottom);
                from = cover.top;
            }
            if (from < span.top) add(from, span.top);
        }
    }

    void end_riser_row(Face face) {
        land_[face].end_row();
        water_sides_.end_row();
    }

    static int across_origin(TileKey key, Face face) {
        return runs_along_z(face) ? key.min_x() : key.min_z();
    }
    static int along_origin(TileKey key, Face face) {
        return runs_along_z(face) ? key.min_z() : key.min_x();
    }

    void add_inner_risers(Face face) {
        for (int plane = 1; plane < kCells; ++plane) {
            const int own = is_high(face) ? plane - 1 : plane, next = 2 * plane - 1 - own;
            Edge edge{face, across_origin(key_, face) + (plane << key_.level),
                      along_origin(key_, face), key_.level};
            for (int along = 0; along < kCells; ++along, edge.along += key_.step()) {
                add_risers(edge, cell_at(face, own, along), *field_, cell_at(face, next, along));
            }
            end_riser_row(face);
        }
    }

    /// The shared stretch is the whole edge of the finer patch, so it has 16 pieces.
    void add_border_risers(Face face, const Field& beyond) {
        const TileKey finer = beyond.key.level < key_.level ? beyond.key : key_;
        const int own = is_high(face) ? kCells - 1 : 0;
        Edge edge{face, across_origin(key_, face) + (is_high(face) ? key_.width() : 0),
                  along_origin(finer, face), finer.level};
        for (int piece = 0; piece < kCells; ++piece, edge.along += finer.step()) {
            const auto along = [&](TileKey key) { return edge.along >> key.level & (kCells - 1); };
            add_risers(edge, cell_at(face, own, along(key_)), beyond,
                       cell_at(face, kCells - 1 - own, along(beyond.key)));
        }
        end_riser_row(face);
    }

    /// Finer neighbours may line only part of an edge. The other cells look out on nothing.
    void add_frontier_risers(Face face, const std::vector<FieldPtr>& neighbours) {
        if (!neighbours.empty() && neighbours.front()->key.level >= key_.level) return;
        const int own = is_high(face) ? kCells - 1 : 0;
        Edge edge{face, across_origin(key_, face) + (is_high(face) ? key_.width() : 0),
                  along_origin(key_, face), key_.level};
        const auto lines_cell = [&](const FieldPtr& beyond) {
            const int start = along_origin(beyond->key, face);
            return start < edge.along + key_.step() && start + beyond->key.width() > edge.along;
        };
        for (int along = 0; along < kCells; ++along, edge.along += key_.step()) {
            if (std::ranges::none_of(neighbours, lines_cell))
                add_risers(edge, cell_at(face, own, along), nothing_, 0);
        }
        end_riser_row(face);
    }

    Quad point_of(const Field::Light& light) const {
        const auto middle = [&](int origin, int cells) {
            return static_cast<uint16_t>(origin + (cells << key_.level) + key_.step() / 2 +
                                         kQuadOrigin);
        };
        return {.x = middle(key_.min_x(), light.cell % kCells),
                .z = middle(key_.min_z(), light.cell / kCells),
                .y = light.y,
                .shape = static_cast<uint8_t>(kLightGroup | key_.level << 4),
                .red = light.colour.r,
                .green = light.colour.g,
                .blue = light.colour.b};
    }

    PatchMesh collect() const {
        PatchMesh mesh;
        size_t total = water_tops_.quads().size() + water_sides_.quads().size();
        for (const QuadList& list : land_) total += list.quads().size();
        mesh.quads.reserve(total);
        const auto append = [&](const QuadList& list, int group) {
            mesh.quads.insert(mesh.quads.end(), list.quads().begin(), list.quads().end());
            mesh.group_ends[group] = mesh.quads.size();
        };
        for (int face = 0; face < kFaceCount; ++face) append(land_[face], face);
        append(water_tops_, kWaterGroup);
        append(water_sides_, kWaterGroup);
        for (const Field::Light& light : field_->lights) mesh.quads.push_back(point_of(light));
        mesh.group_ends[kLightGroup] = mesh.quads.size();

        int bottom = INT16_MAX, top = INT16_MIN;
        for (const Quad& quad : mesh.quads) {
            bottom = std::min<int>(bottom, quad.y);
            top = std::max(top, quad.y + (quad.face() > kDown ? quad.depth : 0));
        }
        mesh.bounds = key_.box(bottom - 1, top);
        mesh.rock_tops = rock_tops(*field_);
        return mesh;
    }

    const Field* field_ = nullptr;
    TileKey key_;
    Field nothing_;
    std::array<std::array<int8_t, 2>, kCellCount> normals_{};
    std::array<QuadList, kFaceCount> land_;
    QuadList water_tops_, water_sides_;
};

}  // namespace

PatchMesh mesh_patch(const Field& field, const Neighbours& neighbours) {
    thread_local PatchMesher mesher;  // keeps its buffers
    return mesher.run(field, neighbours);
}

}  // namespace goanna::far
