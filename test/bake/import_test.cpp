#include <cpl_vsi.h>

#include "bake/noise.h"
#include "base/bytes.h"
#include "import_fixture.h"

namespace goanna::bake {
namespace {

TEST_F(Import, KeepsMetricSamplesExactlyWithNorthAtPlusZ) {
    const Survey read = survey({write_tiff("a.tif", {}, tilted)});
    EXPECT_EQ(read.height, Work().field(80, 60, [](int x, int z) { return tilted(x, 59 - z); }));
    EXPECT_NEAR(read.north_latitude, 44.25, 0.01);
    EXPECT_THAT(notes_, testing::IsEmpty());
}

TEST_F(Import, TurnsASouthUpFileRound) {
    const Survey read =
        survey({write_tiff("a.tif", {.transform = {500'000, 30, 0, 4'900'000, 0, 30}}, tilted)});
    EXPECT_EQ(read.height(5, 2), tilted(5, 2));
}

TEST_F(Import, ProjectsDegreesWhetherDeclaredOrNot) {
    for (const int epsg : {kDegrees, 0}) {
        const Survey read =
            survey({write_tiff("a.tif", {epsg, {10, 0.001, 0, 60.03, 0, -0.001}}, tilted)});
        EXPECT_NEAR(read.height.width * 30, 80 * 55.8, 40);
        EXPECT_NEAR(read.height.height * 30, 60 * 111.4, 40);
        EXPECT_NEAR(read.height(read.height.width - 3, read.height.height - 3), tilted(78, 0), 2);
    }
    EXPECT_THAT(notes_, testing::ElementsAre(HasSubstr("assuming degrees")));
}

TEST_F(Import, UndoesWebMercatorsStretch) {
    const Survey read =
        survey({write_tiff("a.tif", {3857, {0, 60, 0, 8'400'000, 0, -60}}, tilted)});
    EXPECT_NEAR(read.height.width, 80, 1);
}

TEST_F(Import, ConvertsFeetAcrossAndUp) {
    constexpr int kIndianaEastFeet = 2965;
    const Survey read =
        survey({write_tiff("a.tif", {kIndianaEastFeet, {400'000, 100, 0, 1'800'000, 0, -100}, "ft"},
                           [](int, int) { return 1000.0f; })});
    EXPECT_EQ(read.height.width, 81);
    EXPECT_NEAR(read.height(40, 30), 304.8, 0.01);
}

TEST_F(Import, JoinsAMosaic) {
    const auto east = [](int column, int row) { return tilted(column + 80, row); };
    const Survey read =
        survey({write_tiff("e.tif", {.transform = {502'400, 30, 0, 4'900'000, 0, -30}}, east),
                write_tiff("w.tif", {}, tilted)});
    EXPECT_EQ(read.height, Work().field(160, 60, [](int x, int z) { return tilted(x, 59 - z); }));
}

TEST_F(Import, JoinsTilesAcrossThe180thMeridian) {
    const auto tile = [&](const char* name, double west, float metres) {
        return write_tiff(name, {kDegrees, {west, 0.001, 0, 0, 0, -0.001}},
                          [=](int, int) { return metres; });
    };
    const Survey read = survey({tile("w.tif", 179.92, 100), tile("e.tif", -180, 200)});
    ASSERT_NEAR(read.height.width * 30, 160 * 111.3, 40);
    EXPECT_EQ(read.height(100, 100), 100);
    EXPECT_EQ(read.height(500, 100), 200);
}

TEST_F(Import, AveragesAVeryWideRaster) {
    options_.node_m = 1;
    const Survey read =
        survey({write_tiff("a.tif", {.transform = {500'000, 1, 0, 4'900'000, 0, -1}, .width = 9000},
                           [](int column, int) { return column / 10.0f; })});
    ASSERT_EQ(read.height.width, 300);
    EXPECT_NEAR(read.height(100, 1), 301.45, 0.1);
}

TEST_F(Import, ReadsZippedSrtmAndScalesItToFit) {
    ByteWriter samples;
    for (int cell = 0; cell < 1201 * 1201; ++cell)
        samples.s16(3000 + cell % 1201 - 2 * (cell / 1201));
    const fs::path zip = scratch_ / "download (1).zip";
    VSILFILE* member = VSIFOpenL(("/vsizip/" + (zip / "S34W071.hgt").string()).c_str(), "wb");
    VSIFWriteL(samples.data().data(), 1, samples.data().size(), member);
    VSIFCloseL(member);

    const Survey read = survey({zip});
    EXPECT_LE(read.height.height, kMaxSurveyPixels);
    EXPECT_NEAR(read.height.height * read.pixel_m, 111'000, 500);
    EXPECT_NEAR(read.south_latitude, -34, 0.01);
    EXPECT_NEAR(read.height(read.height.width / 2, read.height.height / 4), 1800, 8);
    EXPECT_THAT(notes_, Contains(HasSubstr("scaled to fit")));
    fs::resize_file(zip, fs::file_size(zip) / 2);
    expect_refusal(zip, "cut short");

    const fs::path notes = scratch_ / "notes.zip";
    VSIFCloseL(VSIFOpenL(("/vsizip/" + (notes / "heights.txt").string()).c_str(), "wb"));
    expect_refusal(notes, "unpack that first");
}

TEST_F(Import, FillsVoidsAndSlopesToTheOceanWithoutACliff) {
    const Bake baked = bake(write_tiff("a.tif", {}, [](int column, int row) {
        if (column == 60 && row == 10) return 400.0f;
        return length(column - 30, row - 30) < 6 ? kNoData : tilted(column, row);
    }));
    expect_playable(baked);
    const Pixel mark = summit_of(baked);
    const auto& height = baked.planes[kElevation];
    EXPECT_EQ(height(mark.x, mark.z), 400);
    EXPECT_EQ(height(mark.x - 50, mark.z - 40), tilted(10, 50));
    EXPECT_NEAR(height(mark.x - 30, mark.z - 20), tilted(30, 30), 3);
    int x = mark.x + 2;
    for (; height(x, mark.z) >= 0; ++x) ASSERT_NEAR(height(x, mark.z), height(x + 1, mark.z), 30);
    EXPECT_GT((x - mark.x) * 30, 3000);
}

TEST_F(Import, SeaStoredAsZeroOrNodataGetsAFloor) {
    for (const float sea : {0.0f, kNoData}) {
        const Bake baked = bake(write_tiff("a.tif", {}, [&](int column, int row) {
            const float cone = 200 - 10 * length(column - 25, row - 30);
            return cone > 0 ? cone : sea;
        }));
        expect_playable(baked);
        const Pixel top = summit_of(baked);
        EXPECT_EQ(baked.value(kElevation, {top.x + 19, top.z}), 10);
        EXPECT_LT(baked.value(kElevation, {top.x + 22, top.z}), 0);
        EXPECT_LT(baked.value(kElevation, {top.x + 45, top.z}), -10);
    }
}

TEST_F(Import, RefusesBadFilesInOneLine) {
    expect_refusal(scratch_ / "absent.tif", "No such file");
    write_file(scratch_ / "empty.tif", "");
    expect_refusal(scratch_ / "empty.tif", "is empty");
    write_file(scratch_ / "N43E007.hgt", std::string(5000, '\1'));
    expect_refusal(scratch_ / "N43E007.hgt", "not a whole SRTM tile");
    write_file(scratch_ / "link.tif",
               "<VRTDataset rasterXSize='9' rasterYSize='9'><VRTRasterBand/></VRTDataset>");
    expect_refusal(scratch_ / "link.tif", "not GeoTIFF");
    expect_refusal(write_tiff("huge.tif", {.width = 900'000, .height = 900'000}, nullptr),
                   "too large");
    expect_refusal(write_tiff("wide.tif", {0, {0, 1e9, 0, 0, 0, -1e9}}, tilted), "--pixel-size");
    expect_refusal(write_tiff("void.tif", {}, nullptr), "no heights");
    expect_refusal(write_tiff("sea.tif", {}, [](int, int) { return -5.0f; }), "no ground");
}

TEST_F(Import, RefusesATruncatedTiff) {
    const std::string whole = read_file(write_tiff("a.tif", {}, tilted), 1 << 20);
    for (size_t size = 1; size < whole.size(); size += 1 + size / 8) {
        write_file(scratch_ / "cut.tif", whole.substr(0, size), {.durable = false});
        EXPECT_THAT([&] { survey({scratch_ / "cut.tif"}); }, refuses("damaged")) << size;
    }
}

TEST_F(Import, TilesOfOneGridMeetWithoutASeam) {
    const auto tile = [&](const char* name, int first, int columns) {
        return write_tiff(name,
                          {kDegrees, {10 + 0.001 * first, 0.001, 0, 60, 0, -0.001}, "m", columns},
                          [=](int column, int row) {
                              return 500 + 90 * std::sin(0.4f * (first + column + row));
                          });
    };
    const Field whole = survey({tile("all.tif", 0, 80)}).height;
    const Field joined = survey({tile("w.tif", 0, 41), tile("e.tif", 40, 40)}).height;
    EXPECT_THAT(joined.cells,
                testing::Pointwise(testing::NanSensitiveFloatNear(0.01f), whole.cells));
}

TEST_F(Import, CropsScalesAndMovesTheSea) {
    const fs::path file = write_tiff("a.tif", {}, tilted);
    options_.read.crop = {500'300, 4'898'200, 500'900, 4'899'100};
    options_.read.sea_level_m = 200;
    options_.read.vertical_unit = "dm";
    EXPECT_EQ(survey({file}).height.width, 20);
    EXPECT_FLOAT_EQ(survey({file}).height(0, 0), tilted(10, 59) / 10 - 200);
    options_ = {.node_m = 2, .exaggeration = 2};
    const Survey halved = survey({file});
    EXPECT_EQ(halved.height.width, 40);
    EXPECT_EQ(halved.pixel_m, 30) << "readers see true slopes doubled";
    options_.read.crop = {0, 0, 1, 1};
    expect_refusal(file, "--crop leaves nothing");
}

TEST_F(Import, AFineRasterKeepsItsCentimetres) {
    const auto ripples = [](int column, int row) {
        return 900 + 0.01f * row + 0.1f * (column % 7);
    };
    const Bake baked =
        bake(write_tiff("a.tif", {.transform = {500'000, 0.5, 0, 4'900'000, 0, -0.5}}, ripples));
    expect_playable(baked);
    EXPECT_THAT(notes_, testing::ElementsAre(HasSubstr("magnified 60"), HasSubstr("--sea-level")));
    const Field real = heightmap_of(baked, baked.manifest.imported->area).metres;
    const Field wanted = Work().field(80, 60, [&](int x, int z) { return ripples(x, 59 - z); });
    EXPECT_THAT(real.cells, testing::Pointwise(testing::FloatNear(0.009f), wanted.cells));
}

TEST_F(Import, ALevelSurfaceUnderItsShoresIsALakeAndATerraceIsNot) {
    const Bake baked = bake(write_tiff("a.tif", {}, [](int column, int row) {
        if (column >= 50) return 420.0f - column + column % 10;
        return std::max(400.0f, 340 + 4 * length(column - 25, row - 30));
    }));
    const Pixel corner = baked.manifest.imported->area.low;
    const Pixel lake{corner.x + 25, corner.z + 29};
    EXPECT_EQ(baked.value(kWaterDistance, lake), 0);
    EXPECT_EQ(baked.value(kWaterLevel, lake), 400);
    EXPECT_LT(baked.value(kElevation, lake), 390);
    EXPECT_EQ(baked.value(kElevation, {corner.x + 65, corner.z + 29}), 360);
}

TEST_F(Import, SmoothsTheRibsOfANearestNeighbourReprojectionOnly) {
    const Noise noise(3);
    const auto hills = [&](float x, float z) {
        return 900 + 250 * noise.fractal(x / 40, z / 40, 3);
    };
    const auto roughness = [&](const std::function<float(int, int)>& height) {
        const Field read =
            survey({write_tiff("a.tif", {.width = 100, .height = 100}, height)}).height;
        float sum = 0;
        for (int x = 5; x < 95; ++x)
            sum += std::abs(read(x - 1, 50) - 2 * read(x, 50) + read(x + 1, 50));
        return sum;
    };
    const float clean = roughness(hills);
    EXPECT_THAT(notes_, testing::IsEmpty());
    EXPECT_LT(roughness([&](int x, int z) { return hills(std::round(x * 1.35f) / 1.35f, z); }),
              1.2f * clean);
    EXPECT_THAT(notes_, Contains(HasSubstr("ribs")));
}

TEST_F(Import, ClimateRastersGiveTheClimateOnTheGround) {
    const Tiff world{kDegrees, {-120, 0.25, 0, 50, 0, -0.25}};
    const fs::path land = write_tiff("a.tif", {}, [](int, int) { return 1000.0f; });
    options_.climate[kCelsius] =
        write_tiff("t.tif", world, [](int, int row) { return 1.0f * row - 20; });
    options_.climate[kRainMm] = write_tiff("p.tif", world, [](int, int) { return 2500.0f; });
    const Bake baked = bake(land);
    const Pixel corner = baked.manifest.imported->area.low;
    const Pixel middle{corner.x + 40, corner.z + 30};
    EXPECT_NEAR(baked.value(kTemperature, middle) - kLapseC, 2.5, 0.2);
    EXPECT_NEAR(baked.value(kPrecipitation, middle) * (1 + kRainGain), 2500, 5);
    options_.climate[kCelsius] = options_.climate[kRainMm];
    EXPECT_THAT([&] { survey({land}); }, refuses("cannot be °C"));
    options_.climate[kCelsius] =
        write_tiff("far.tif", {kDegrees, {10, 0.1, 0, 0, 0, -0.1}}, tilted);
    EXPECT_THAT([&] { survey({land}); }, refuses("no values over the land"));
}

}  // namespace
}  // namespace goanna::bake
