#include "render/soft_renderer.h"

#include <gtest/gtest.h>

namespace goanna::render {
namespace {

constexpr Rgba kRed{255, 0, 0}, kBlue{0, 0, 255};

/// Faces the eye.
Batch square(float half_side, float depth, Rgba colour) {
    const auto mesh = std::make_shared<Triangles>();
    for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        mesh->vertices.push_back(
            {{(2 * uv.x - 1) * half_side, (1 - 2 * uv.y) * half_side, depth}, {0, 0, -1}, uv});
    }
    mesh->close_quad();
    return {.triangles = mesh, .colour = colour, .shaded = false};
}

media::Image draw(const std::vector<Batch>& batches, bool perspective = false) {
    return draw_softly(batches, {.size = {8, 8}, .perspective = perspective});
}

TEST(SoftRenderer, ShowsATextureUprightAndDropsItsClearTexels) {
    Batch batch = square(1, 0, kWhite);
    batch.image =
        std::make_shared<media::Image>(media::Image{2, 2, {kRed, kBlue, kWhite, {9, 9, 9, 9}}});
    const media::Image image = draw({batch});
    EXPECT_EQ(image.at(3, 3), kRed);
    EXPECT_EQ(image.at(4, 3), kBlue);
    EXPECT_EQ(image.at(3, 4), kWhite);
    EXPECT_EQ(image.at(4, 4).a, 0);
}

TEST(SoftRenderer, TheNearerAndThenTheLaterWins) {
    const media::Image image =
        draw({square(0.5F, 1, kRed), square(1, 2, kBlue), square(0.25F, 1, kWhite)});
    EXPECT_EQ(image.at(0, 0), kBlue);
    EXPECT_EQ(image.at(2, 2), kRed);
    EXPECT_EQ(image.at(3, 3), kWhite);
}

TEST(SoftRenderer, BlendsOnceAlongASharedEdge) {
    Batch glass = square(1, 0, {0, 0, 255, 128});
    glass.blend = Batch::Blend::alpha;
    EXPECT_EQ(draw({glass}), media::Image::filled(8, 8, {0, 0, 255, 128}));
    EXPECT_EQ(draw({glass, square(1, 1, kRed)}).at(4, 4), (Rgba{127, 0, 128}));
}

TEST(SoftRenderer, CullsBacksAndShadesFronts) {
    Batch batch = square(1, 0, {200, 200, 200});
    batch.shaded = true;
    EXPECT_EQ(draw({batch}).at(0, 0), (Rgba{140, 140, 140}));
    batch.transform[0] *= -1;
    EXPECT_EQ(draw({batch}).at(0, 0).a, 0);
}

TEST(SoftRenderer, PerspectiveShrinksWhatIsFarAndHidesWhatIsBehind) {
    const media::Image image = draw({square(1, 2, kRed), square(1, -1, kBlue)}, true);
    EXPECT_EQ(image.at(2, 2), kRed);
    EXPECT_EQ(image.at(1, 1).a, 0);
}

}  // namespace
}  // namespace goanna::render
