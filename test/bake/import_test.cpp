#include "bake/import/import.h"

#include <cpl_vsi.h>
#include <gdal.h>
#include <gdal_frmts.h>

#include "base/bytes.h"
#include "base/files.h"
#include "checks.h"
#include "support/scratch_dir.h"

namespace goanna::bake {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;

constexpr int kUtm12 = 32612;
constexpr int kDegrees = 4326;
constexpr float kNoData = -9999;

struct Tiff {
    int epsg = kUtm12;
    std::array<double, 6> transform{500'000, 30, 0, 4'900'000, 0, -30};
    const char* unit = "";
    int width = 80;
    int height = 60;
};

/// Rises by 1 a column eastward and 2 a row northward; row 0 is the file's first.
float tilted(int column, int row) {
    return 300.0f + column - 2 * row;
}

class Import : public testing::Test {
protected:
    /// With no `height`, the file is sparse.
    fs::path write_tiff(const std::string& name, Tiff tiff,
                        const std::function<float(int, int)>& height) {
        GDALRegister_GTiff();
        const fs::path path = scratch_ / name;
        std::array<const char*, 3> options{"SPARSE_OK=YES", height ? nullptr : "BLOCKYSIZE=64",
                                           nullptr};
        GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(), tiff.width,
                                          tiff.height, 1, GDT_Float32, options.data());
        GDALSetGeoTransform(dataset, tiff.transform.data());
        if (tiff.epsg != 0) GDALSetProjection(dataset, fmt::format("EPSG:{}", tiff.epsg).c_str());
        GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
        GDALSetRasterNoDataValue(band, kNoData);
        GDALSetRasterUnitType(band, tiff.unit);
        if (height) {
            Field samples = Work().field(tiff.width, tiff.height, height);
            EXPECT_EQ(
                GDALRasterIO(band, GF_Write, 0, 0, tiff.width, tiff.height, samples.cells.data(),
                             tiff.width, tiff.height, GDT_Float32, 0, 0),
                CE_None);
        }
        GDALClose(dataset);
        return path;
    }

    Survey survey(const std::vector<fs::path>& files) { return read_survey(files, notes_, {}); }
    Bake bake(const fs::path& file) { return bake_survey(survey({file}), {.threads = 2}); }

    void expect_refusal(const fs::path& file, const std::string& words) {
        EXPECT_THAT([&] { bake(file); }, refuses(words));
        EXPECT_THAT([&] { bake(file); }, refuses(file.filename()));
    }

    test::ScratchDir scratch_;
    Notes notes_;
};

Pixel summit_of(const Bake& bake) {
    const auto& cells = bake.planes[kElevation].cells;
    return bake.planes[kElevation].pixel(std::max_element(cells.begin(), cells.end()) -
                                         cells.begin());
}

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
    expect_refusal(write_tiff("wide.tif", {0, {0, 1e9, 0, 0, 0, -1e9}}, tilted), "pixel size");
    expect_refusal(write_tiff("void.tif", {}, nullptr), "no ground above sea level");
    expect_refusal(write_tiff("sea.tif", {}, [](int, int) { return -5.0f; }), "no ground");
}

TEST_F(Import, RefusesATruncatedTiff) {
    const std::string whole = read_file(write_tiff("a.tif", {}, tilted), 1 << 20);
    for (size_t size = 1; size < whole.size(); size += 1 + size / 8) {
        write_file(scratch_ / "cut.tif", whole.substr(0, size), {.durable = false});
        EXPECT_THAT([&] { survey({scratch_ / "cut.tif"}); }, refuses("damaged")) << size;
    }
}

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
        const RasterSummary found = summarise_raster(data_ / file, notes_);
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
    EXPECT_EQ(highest_m(baked), 3645);
    EXPECT_LT(baked.elevation_m(0, 1000), baked.elevation_m(0, 0) + 80);
    double peak = 0;
    for (int z = 3000; z < 7000; z += 30) peak = std::max(peak, baked.elevation_m(-400, z));
    EXPECT_GT(peak, 3300);
    const Pixel spawn = baked.spawn();
    EXPECT_LT(baked.value(kPrecipitation, {spawn.x, spawn.z - 150}), 300);
    EXPECT_GT(baked.value(kPrecipitation, {spawn.x, spawn.z + 120}), 500);
    EXPECT_LT(baked.value(kTemperature, summit_of(baked)) - 6 * 3.645, -3);
}

}  // namespace
}  // namespace goanna::bake
