// A reader for each format. Each gives what its file says and assumes nothing more; each is safe on
// untrusted files, and throws Error.
#pragma once

#include "bake/import/raster.h"

namespace goanna::bake {

/// A strip or tile of a raster, which must be in memory whole.
constexpr int64_t kMaxRasterBlockBytes = 512 << 20;
constexpr int kMaxRasterSide = 4'000'000;
constexpr int kMaxApiSide = 2880;

/// What files mean as voids without saying so.
constexpr std::array<float, 3> kUsualNodata{-9999, -32767, -32768};

/// A local file, or a member of an archive.
struct File {
    /// As GDAL's file layer names it.
    std::string path;
    /// As the user would.
    std::string name;

    uint64_t size() const;
};

/// Reads a File from any offset.
class FileStream {
public:
    explicit FileStream(const File& file, uint64_t offset = 0);
    /// Up to `count` bytes, valid until the next call.
    std::string_view some(size_t count);
    /// Throws Error if there are fewer.
    std::string_view exactly(size_t count);

private:
    std::string name_;
    std::shared_ptr<void> handle_;
    std::string buffer_;
};

/// Registers the few drivers that are used. Others can point at further files or at servers.
void start_gdal();
void check_size(const std::string& name, double width, double height);
/// The coordinate system in the .prj file beside `file`, if there is one.
Crs sidecar_crs(const File& file);
std::string lower_case(std::string_view text);

/// GeoTIFF, SRTM .hgt or PNG.
Raster open_with_gdal(const File& file, const ReadOptions& options, Notes& notes);
Raster open_ascii_grid(const File& file, const ReadOptions& options, Notes& notes);
Raster open_xyz(const File& file, const ReadOptions& options, Notes& notes);
Raster open_terragen(const File& file, const ReadOptions& options, Notes& notes);
Raster open_r16(const File& file, const ReadOptions& options, Notes& notes);
Raster open_r32(const File& file, const ReadOptions& options, Notes& notes);
Raster open_raw(const File& file, const ReadOptions& options, Notes& notes);
Raster open_api(const std::string& address, const ReadOptions& options);

/// The raster of a file or an API, or all those in a zip archive.
std::vector<Raster> open_source(const std::string& source, const ReadOptions& options,
                                Notes& notes);

/// Keys of the text in a PNG that records its scales.
constexpr const char* kBlackKey = "black_m";
constexpr const char* kWhiteKey = "white_m";
constexpr const char* kPixelKey = "pixel_m";

}  // namespace goanna::bake
