#include "import_fixture.h"

namespace goanna::bake {
namespace {

using Raw = Import;

/// In 1/512 m, so that it is exact. For each unit only the counts each side of the height can win.
int searched_error(int height, int multiple) {
    int least = INT32_MAX;
    for (int unit = multiple; unit <= 255; unit += multiple) {
        const int under = height / (4 * unit);
        for (const int count : {under, under + 1}) {
            const int error = abs(4 * unit * (count < 255 ? count : 255) - height);
            if (error < least) least = error;
        }
    }
    return least;
}

// The best pair changes only at multiples of 1/256 m, so these heights meet every case.
TEST(RawScale, IsAsNearAsASearchForEveryHeight) {
    for (const int multiple : {1, 32, 140}) {
        const RawScale scale(units_in_multiples_of(multiple));
        for (int height = 0; height <= 4 * 255 * 255; ++height) {
            const RawHeight found = scale.nearest(height / 512.0f);
            if (abs(4 * found.count * found.unit - height) == searched_error(height, multiple) &&
                found.unit > 0 && found.unit % multiple == 0) {
                continue;
            }
            FAIL() << height << "/512 m in multiples of " << multiple;
        }
    }
}

TEST_F(Raw, IsWrittenNorthFirstWithOpenSimulatorsChannels) {
    Heightmap map{Field(512, 256, 0)};
    map.metres(1, 255) = 508;
    write_heightmap(map, scratch_ / "a.raw", {}, notes_);
    const std::string bytes = read_file(scratch_ / "a.raw", 1 << 22);
    ASSERT_EQ(bytes.size(), 512u * 256 * 13);
    EXPECT_EQ(bytes.substr(0, 15),
              bytes_of<uint8_t>({0, 1, 20, 0, 0, 0, 0, 255, 255, 255, 255, 0, 1, 255, 255}));
    expect_refusal(scratch_ / "a.raw", "--samples");
    options_.read.samples = {512, 256};
    EXPECT_EQ(heightmap(scratch_ / "a.raw").metres(1, 255), kHighestRawM);
}

TEST_F(Raw, RaisingMovesLandAndWaterAndKeepsTheRest) {
    Grid<RawSample> region(256, 256, {18, 140, 20, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13});
    region(3, 200)[3] = 77;
    const fs::path terraced = write("a.raw", encode_raw(region));
    EXPECT_EQ(summarise_raster(terraced, {}, notes_).raw_step_m, 140 / 128.0);
    write_heightmap(heightmap(terraced), scratch_ / "b.raw", {.raise_m = 10}, notes_);
    const Heightmap raised = heightmap(scratch_ / "b.raw");
    EXPECT_EQ(raised.metres(9, 9), 29.6875f);
    for (RawSample& sample : region.cells)
        std::tie(sample[0], sample[1], sample[2]) = std::tuple(200, 19, 30);
    EXPECT_TRUE(raised.raw == region);
}

TEST_F(Raw, HeightsThatItCannotHoldAreCountedOrClamped) {
    Heightmap map{Field(256, 256, 30)};
    map.metres(0, 0) = -0.1f;
    map.metres(1, 0) = map.metres(2, 0) = 600;
    const auto convert = [&](const OutputOptions& options) {
        write_heightmap(map, scratch_ / "a.raw", options, notes_);
    };
    EXPECT_THAT([&] { convert({}); }, refuses("3 of 65536 heights"));
    EXPECT_FALSE(fs::exists(scratch_ / "a.raw"));
    convert({.clamp = true, .unit_multiple = 32});
    EXPECT_EQ(heightmap(scratch_ / "a.raw").metres(1, 0), 255 * 224 / 128.0f);
}

TEST_F(Raw, OtherSizesAreResampledToARegion) {
    write_heightmap(heightmap(write_tiff("a.tif", {}, tilted)), scratch_ / "a.raw", {}, notes_);
    EXPECT_THAT(notes_, Contains(HasSubstr("resampling to 256")));
    EXPECT_NEAR(heightmap(scratch_ / "a.raw").metres(255, 255), tilted(79, 0), 0.2);
    expect_refusal(write("cut.raw", std::string(13 * 100 * 100, '\1')), "whole regions");
}

}  // namespace
}  // namespace goanna::bake
