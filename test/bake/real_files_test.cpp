#include "import_fixture.h"

namespace goanna::bake {
namespace {

class RealFiles : public Import {
protected:
    void SetUp() override {
        if (!fs::exists(data_)) GTEST_SKIP() << "no elevation samples in " << data_;
    }
    const fs::path data_ = fs::path(GOANNA_SOURCE_DIR) / "../shared/data";
};

TEST_F(RealFiles, HaveTheirPublishedRanges) {
    const auto expect_summary = [&](const char* file, RasterSummary known) {
        SCOPED_TRACE(file);
        const RasterSummary found = summarise_raster(data_ / file, {}, notes_);
        EXPECT_EQ(std::tie(found.width, found.height, found.voids),
                  std::tie(known.width, known.height, known.voids));
        EXPECT_NEAR(found.min_m, known.min_m, 0.1);
        EXPECT_NEAR(found.max_m, known.max_m, 0.1);
        EXPECT_NEAR(found.pixel_m, known.pixel_m, 0.1);
    };
    expect_summary("srtm/N43E007.hgt", {1201, 1201, -11, 2064, 92.7, 1595});
    expect_summary("srtm/N42E001.hgt.zip", {1201, 1201, 349, 3100, 92.7, 7652});
    expect_summary("geotiff/bigtujunga.tif", {1197, 643, 315, 2295, 30, 0});
    expect_summary("geotiff/muncie_channel_feet.tif",
                   {1891, 1155, 913.6 * 0.3048, 948.8 * 0.3048, 1.52, 2060188});
    expect_summary("geotiff/mackay.tif", {738, 919, 1732.6, 3645.3, 30, 0});
    expect_summary("geotiff/nz_elev.tif", {1115, 1450, 0, 4140.3, 1000, 1348639});
    expect_summary("geotiff/hi.tif", {508, 406, 0, 4205, 92.77, 0});
    expect_summary("geotiff/some_nodata.tif", {74, 92, 1733.2, 3602.8, 300, 10});
    expect_summary("geotiff/eu_dem_v11.tif", {384, 192, 0, 1061, 231.7, 56162});
    expect_summary("geotiff/etopo1_1deg.tif", {361, 181, -9200, 5855, 111195, 0});
    expect_summary("ascii/west_bijou_gully.asc", {43, 89, 1680.8, 1725.4, 3, 2739});
    expect_summary("ascii/srtmgl3_colorado.asc", {144, 144, 2186, 3345, 92.7, 0});
    expect_summary("ascii/topo.xyz", {30, 23, -4499.5, 1491.4, 55597.5, 0});
    expect_summary("heightmap/RealisticTerrain.ter", {257, 257, -79, 874.5, 30, 0});
    expect_summary("secondlife/var512.raw", {512, 512, 5.5, 60.2, 1, 0});
    expect_summary("secondlife/ramp_60m.raw", {256, 256, 0, 60, 1, 0});
    expect_summary("secondlife/flat_20m_u140.raw", {256, 256, 19.69, 19.69, 1, 0});
    expect_summary("heightmap/heightfield.png",
                   {1024, 1024, 6312 * 3000.0 / 65535, 63555 * 3000.0 / 65535, 30, 0});
    expect_summary("heightmap/heightmap.r16",
                   {256, 256, 4500 * 768.0 / 65535, 48308 * 768.0 / 65535, 30, 0});
}

TEST_F(RealFiles, AnIslandIsTheSameAsRawAndAsR32AndSurvivesConversion) {
    const fs::path raw = data_ / "secondlife/var512.raw";
    const fs::path r32 = data_ / "secondlife/var512.r32";
    EXPECT_TRUE(survey({raw}).height == survey({r32}).height);
    for (const fs::path& original : {raw, r32}) {
        const fs::path copy = scratch_ / original.filename();
        write_heightmap(heightmap(raw), copy, {}, notes_);
        EXPECT_TRUE(read_file(copy, 1 << 22) == read_file(original, 1 << 22)) << copy;
    }
}

TEST_F(RealFiles, OfEveryKindArePlayable) {
    if (!std::getenv("GOANNA_LONG_TESTS")) GTEST_SKIP() << "set GOANNA_LONG_TESTS=1";
    for (const char* file :
         {"srtm/N42E001.hgt.zip", "geotiff/nz_elev.tif", "ascii/west_bijou_gully.asc",
          "heightmap/RealisticTerrain.ter", "heightmap/heightmap.r16", "secondlife/var512.raw"}) {
        SCOPED_TRACE(file);
        expect_playable(bake(data_ / file));
    }
}

TEST_F(RealFiles, NiceHasMountainsNorthOfASeaThatStaysOutOfThem) {
    const Bake baked = bake(data_ / "srtm/N43E007.hgt");
    expect_playable(baked);
    EXPECT_NEAR(highest_m(baked), 2064, 30);
    const Pixel top = summit_of(baked);
    EXPECT_LT(baked.value(kElevation, {top.x, top.z - 500}), -100);
    const auto& height = baked.planes[kElevation];
    for (int cell = 1; cell < height.size(); ++cell) {
        if (height[cell] >= 0 && height[cell - 1] >= 0) continue;
        ASSERT_LT(std::max(height[cell], height[cell - 1]), 300) << "a cliff into the sea";
    }
}

TEST_F(RealFiles, MackayLooksFromDrySteppeToColdPeaks) {
    const Bake baked = bake(data_ / "geotiff/mackay.tif");
    expect_playable(baked);
    EXPECT_NEAR(highest_m(baked), 3645, 2);
    EXPECT_THAT(notes_, Contains(HasSubstr("ribs")));
    EXPECT_LT(baked.elevation_m(0, 1000), baked.elevation_m(0, 0) + 80);
    double peak = 0;
    for (int z = 3000; z < 7000; z += 30) {
        for (int x = -z / 2; x < z / 2; x += 30) peak = std::max(peak, baked.elevation_m(x, z));
    }
    EXPECT_GT(peak, 3300);
    const Pixel spawn = baked.spawn();
    EXPECT_LT(baked.value(kPrecipitation, {spawn.x, spawn.z - 150}), 300);
    EXPECT_GT(baked.value(kPrecipitation, {spawn.x, spawn.z + 120}), 500);
    EXPECT_LT(baked.value(kTemperature, summit_of(baked)) - 6 * 3.645, -3);
}

}  // namespace
}  // namespace goanna::bake
