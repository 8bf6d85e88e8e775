// What the renderer decides without OpenGL. test/live looks at what it draws.

#include <glm/geometric.hpp>
#include <random>

#include "render/atlas.h"
#include "render/blended_quads.h"
#include "render/camera.h"
#include "render/mesh_table.h"
#include "render/quad_sieve.h"
#include "render/range_allocator.h"
#include "render/shadow_cascade.h"
#include "render/skyline.h"
#include "support/property.h"

namespace goanna::render {
namespace {

TEST(BlendedQuads, GoFromFarToNearAndAreSortedOnlyWhenThatChanges) {
    std::vector<mesh::Vertex> vertices;
    for (const int16_t z : {1024, 4096, 2048}) vertices.insert(vertices.end(), 4, {.z = z});
    BlendedQuads quads({0, 0, 2}, vertices);
    const auto order = [&](int eye_z) {
        std::vector<int> nodes;
        const std::vector<mesh::Vertex> sorted = quads.sort_for({0, 0, eye_z});
        for (size_t i = 0; i < sorted.size(); i += 4) nodes.push_back(sorted[i].z / 512);
        return nodes;
    };
    EXPECT_EQ(order(0), std::vector({8, 4, 2}));
    EXPECT_TRUE(order(20).empty());
    EXPECT_EQ(order(36), std::vector({8, 2, 4}));
    EXPECT_EQ(order(99), std::vector({2, 4, 8}));
}

TEST(ShadowCascade, HoldsWhatIsTowardsTheLightAndKeepsItsTexelsAsTheEyeMoves) {
    const glm::vec3 to_light(0.6F, 0.8F, 0), eye(30000, 0, 0);
    const ShadowCascade cascade(eye, to_light, 16);
    const auto holds = [&](glm::vec3 offset) {
        return cascade.touches({eye + offset - 1.F, eye + offset + 1.F});
    };
    EXPECT_TRUE(holds(to_light * 100.F));
    EXPECT_FALSE(holds(to_light * -20.F));
    EXPECT_FALSE(holds({0, 0, 20}));

    const glm::dvec3 step(0.123, 0.456, 0.789);
    const ShadowCascade moved(glm::dvec3(eye) + step, to_light, 16);
    for (const int axis : {0, 1}) {
        const float shift =
            glm::dot(moved.rows()[axis], glm::vec4(-step, 1)) - cascade.rows()[axis].w;
        EXPECT_NEAR(std::remainder(shift * kShadowMapSize / 2, 1), 0, 0.01);
    }
}

TEST(RangeAllocator, NeverOverlapsAndJoinsWhatIsGivenBack) {
    test::check_property([](const std::vector<uint8_t>& requests) {
        constexpr uint32_t kCapacity = 500;
        RangeAllocator allocator(kCapacity);
        std::map<uint32_t, uint32_t> held;
        for (const uint8_t request : requests) {
            if (request % 3 == 0 && !held.empty()) {
                const auto range = std::next(held.begin(), request % held.size());
                allocator.release(range->first, range->second);
                held.erase(range);
            } else if (const auto start = allocator.allocate(request / 4 + 1)) {
                RC_ASSERT(held.emplace(*start, request / 4 + 1).second);
            }
            uint32_t end = 0;
            for (const auto& range : held) {
                RC_ASSERT(range.first >= end);
                end = range.first + range.second;
            }
            RC_ASSERT(end <= kCapacity);
        }
        for (const auto& range : held) allocator.release(range.first, range.second);
        RC_ASSERT(allocator.allocate(kCapacity).has_value());
    });
}

TEST(Fade, EveryThresholdSeesExactlyOneOfAChainOfMeshes) {
    const StagedMesh chain[] = {{.born = -5, .died = 1}, {.born = 1, .died = 1.1}, {.born = 1.1}};
    for (const double faded_until : {0.0, 1.0, 1.1}) {
        for (int frame = 0; frame < 20; ++frame) {
            for (int rank = 0; rank < 16; ++rank) {
                const auto shows = [&](const StagedMesh& mesh) {
                    const glm::vec2 range = mesh.fade(1.1 + frame * 0.02, faded_until);
                    return (rank + 0.5F) / 16 >= range.x && (rank + 0.5F) / 16 < range.y;
                };
                EXPECT_EQ(std::ranges::count_if(chain, shows), 1);
            }
        }
    }
}

TEST(Camera, Yaw90FacesWestAndCullsWhatIsBehind) {
    const Camera camera{.yaw = 90, .vertical_fov = 90, .size = {200, 100}};
    EXPECT_LT(glm::distance(camera.forward(), {-1, 0, 0}), 1e-6);
    EXPECT_LT(glm::distance(camera.right(), {0, 0, 1}), 1e-6);
    const Frustum frustum(camera);
    EXPECT_TRUE(frustum.touches({{-101, 0, 195}, {-100, 1, 196}}));
    EXPECT_FALSE(frustum.touches({{-101, 0, 215}, {-100, 1, 216}}));
    EXPECT_FALSE(frustum.touches({{100, 0, 0}, {101, 1, 1}}));
}

TEST(Atlas, EndsInEachTilesMeanColour) {
    mesh::Appearances appearances;
    appearances.tiles.assign(2, media::Image::filled(16, 16, {200, 0, 0}));
    appearances.motions.resize(2);
    std::fill_n(appearances.tiles[1].pixels.begin(), 128, Rgba{0, 100, 0});
    const Atlas atlas = Atlas::pack(appearances);
    EXPECT_EQ(atlas.texels.at(512 + 1), (Rgba{100, 50, 0}));
    EXPECT_EQ(atlas.texels.at(512 + 256), (Rgba{0, 100, 0}));
}

TEST(Skyline, HidesOnlyWhatNoSightLineReaches) {
    constexpr int kAcross = 24, kWidth = 32;
    std::mt19937 random(5);
    size_t hidden = 0;
    for (int land = 0; land < 8; ++land) {
        std::vector<far::Box> boxes;
        for (int i = 0; i < kAcross * kAcross; ++i) {
            const int x = i % kAcross * kWidth, z = i / kAcross * kWidth;
            boxes.push_back({{x, -1000, z}, {x + kWidth, random() % 120, z + kWidth}});
        }
        const auto ground = [grid = boxes](glm::vec3 at) {
            return grid[static_cast<int>(at.z) / kWidth * kAcross + static_cast<int>(at.x) / kWidth]
                .max.y;
        };
        far::View view{.eye = {300 + random() % 160, 0, 300 + random() % 160}};
        view.eye.y = ground(view.eye) + 2 + random() % 80;

        Skyline skyline;
        skyline.reset(view.eye);
        for (const far::Box& box : boxes) skyline.add_ground(box);
        skyline.close();
        for (const far::Box& box : boxes) {
            if (!skyline.hides(box)) continue;
            ++hidden;
            const glm::vec3 target(box.min.x + random() % kWidth, box.max.y + 1e-3F,
                                   box.min.z + random() % kWidth);
            bool blocked = false;
            for (int step = 1; step < 8000 && !blocked; ++step) {
                const glm::vec3 at = view.eye + (target - view.eye) * (step / 8000.F);
                blocked = at.y < ground(at);
            }
            EXPECT_TRUE(blocked) << target.x << ", " << target.z;
        }
    }
    EXPECT_GT(hidden, 1000U);
}

TEST(QuadSieve, DropsWhatIsTurnedAwayOutOfViewOrBehindARidge) {
    const Camera camera{.eye = {0, 10, 0}, .size = {100, 100}};
    Skyline skyline;
    skyline.reset(camera.eye);
    skyline.add_ground({{-20, 0, 50}, {20, 12, 60}});
    skyline.close();
    const auto wall = [](int x, int16_t y, int z, Face face) {
        return far::Quad{.x = static_cast<uint16_t>(x + far::kQuadOrigin),
                         .z = static_cast<uint16_t>(z + far::kQuadOrigin),
                         .y = y,
                         .depth = 4,
                         .run = 3,
                         .shape = static_cast<uint8_t>(face)};
    };
    const far::Quad before = wall(0, 0, 40, kSouth), above = wall(0, 10, 100, kSouth);
    const std::vector quads{before, wall(0, 0, 40, kNorth), wall(90, 0, 40, kSouth),
                            wall(0, 8, 100, kSouth), above};
    std::vector<far::Quad> kept;
    QuadSieve{camera.eye, Frustum(camera), skyline}.sift(quads, kept);
    EXPECT_EQ(kept, std::vector({before, above}));
}

}  // namespace
}  // namespace goanna::render
