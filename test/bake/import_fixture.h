#pragma once

#include <gdal.h>
#include <gdal_frmts.h>

#include "bake/import/heightmap.h"
#include "bake/import/import.h"
#include "bake/import/summary.h"
#include "base/files.h"
#include "checks.h"
#include "support/scratch_dir.h"

namespace goanna::bake {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;

constexpr int kUtm12 = 32612;
constexpr int kDegrees = 4326;
constexpr float kNoData = -9999;

struct Tiff {
    int epsg = kUtm12;
    std::array<double, 6> transform{500'000, 30, 0, 4'900'000, 0, -30};
    const char* unit = "m";
    int width = 80;
    int height = 60;
};

/// Rises by 1 a column eastward and 2 a row northward; row 0 is the file's first.
inline float tilted(int column, int row) {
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

    fs::path write(const std::string& name, std::string_view bytes) {
        write_file(scratch_ / name, bytes, {.durable = false});
        return scratch_ / name;
    }

    Survey survey(const std::vector<fs::path>& files) {
        return read_survey({files.begin(), files.end()}, options_, notes_, {});
    }
    Heightmap heightmap(const fs::path& file) {
        return read_heightmap(file, options_.read, notes_);
    }
    Bake bake(const fs::path& file) { return bake_survey(survey({file}), {.threads = 2}); }

    void expect_refusal(const fs::path& file, const std::string& words) {
        EXPECT_THAT([&] { bake(file); }, refuses(words));
        EXPECT_THAT([&] { bake(file); }, refuses(file.filename()));
    }

    test::ScratchDir scratch_;
    ImportOptions options_;
    Notes notes_;
};

inline Pixel summit_of(const Bake& bake) {
    const auto& cells = bake.planes[kElevation].cells;
    return bake.planes[kElevation].pixel(std::max_element(cells.begin(), cells.end()) -
                                         cells.begin());
}

template <typename T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace goanna::bake
