#include "bake/import/formats.h"

#include <cpl_string.h>
#include <ogr_spatialref.h>

#include <filesystem>
#include <map>

#include "base/error.h"
#include "base/text.h"

namespace goanna::bake {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxPrjBytes = 1 << 16;

using Opener = Raster (*)(const File&, const ReadOptions&, Notes&);

std::string extension(const fs::path& path) {
    return lower_case(path.extension().string());
}

Raster open_text(const File& file, const ReadOptions& options, Notes& notes) {
    std::string start = lower_case(FileStream(file).some(4096));
    std::erase(start, '\0');
    const bool is_grid = start.find("ncols") != std::string::npos;
    return (is_grid ? open_ascii_grid : open_xyz)(file, options, notes);
}

/// Null if the extension is unknown.
Opener opener_for(const std::string& kind) {
    static const std::map<std::string, Opener> openers{
        {".tif", open_with_gdal}, {".tiff", open_with_gdal}, {".hgt", open_with_gdal},
        {".png", open_with_gdal}, {".asc", open_text},       {".xyz", open_text},
        {".csv", open_text},      {".tsv", open_text},       {".txt", open_text},
        {".ter", open_terragen},  {".r16", open_r16},        {".r32", open_r32},
        {".f32", open_r32},       {".raw", open_raw}};
    const auto found = openers.find(kind);
    return found == openers.end() ? nullptr : found->second;
}

std::vector<Raster> open_archive(const fs::path& file, const ReadOptions& options, Notes& notes) {
    const std::string root = "/vsizip/" + fs::absolute(file).string() + "/";
    CPLStringList members(VSIReadDirRecursive(root.c_str()));
    members.Sort();
    std::vector<Raster> rasters;
    // Downloads come with notes, tables and thumbnails, which count only if there is nothing else.
    for (const bool extras : {false, true}) {
        if (!rasters.empty()) break;
        for (int i = 0; i < members.size(); ++i) {
            const fs::path member = members[i];
            const std::string kind = extension(member);
            // macOS adds a "._" twin of each file.
            if (member.filename().string().starts_with(".") || !opener_for(kind)) continue;
            if (kind == ".txt" || extras != (kind == ".png" || kind == ".csv")) continue;
            if (rasters.size() == kMaxRasters) {
                throw Error("{} holds more than {} rasters; import fewer", file.string(),
                            kMaxRasters);
            }
            rasters.push_back(opener_for(kind)({root + member.string(), (file / member).string()},
                                               options, notes));
        }
    }
    if (rasters.empty() && members.size() > 0) {
        throw Error("{} holds no elevation file; if its heights are in a .txt, unpack that first",
                    file.string());
    }
    if (rasters.empty()) {
        throw Error("{} is cut short, or holds no elevation file; download it again",
                    file.string());
    }
    return rasters;
}

}  // namespace

uint64_t File::size() const {
    VSIStatBufL status{};
    return VSIStatL(path.c_str(), &status) == 0 ? status.st_size : 0;
}

FileStream::FileStream(const File& file, uint64_t offset) : name_(file.name) {
    VSILFILE* handle = VSIFOpenL(file.path.c_str(), "rb");
    if (!handle) throw Error("cannot read {}; check its permissions", name_);
    handle_.reset(handle, VSIFCloseL);
    std::ignore = VSIFSeekL(handle, offset, SEEK_SET);
}

std::string_view FileStream::some(size_t count) {
    buffer_.resize(count);
    return {buffer_.data(),
            VSIFReadL(buffer_.data(), 1, count, static_cast<VSILFILE*>(handle_.get()))};
}

std::string_view FileStream::exactly(size_t count) {
    if (some(count).size() < count) {
        throw Error("{} is cut short; download or export it again", name_);
    }
    return buffer_;
}

void check_size(const std::string& name, double width, double height) {
    if (width * height > kMaxRasterSamples || std::max(width, height) > kMaxRasterSide) {
        throw Error("{} is too large, at {:.0f} by {:.0f} samples; split or shrink it", name, width,
                    height);
    }
}

Crs sidecar_crs(const File& file) {
    for (const char* kind : {".prj", ".PRJ"}) {
        const File prj{fs::path(file.path).replace_extension(kind),
                       fs::path(file.name).replace_extension(kind)};
        if (prj.size() == 0) continue;
        const std::string text(FileStream(prj).some(kMaxPrjBytes));
        CPLStringList lines(CSLTokenizeString2(text.c_str(), "\r\n", 0));
        OGRSpatialReference crs;
        if (crs.importFromESRI(lines.List()) == OGRERR_NONE) return horizontal_crs(&crs);
    }
    return nullptr;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
    }
    return lower;
}

std::vector<Raster> open_source(const std::string& source, const ReadOptions& options,
                                Notes& notes) {
    start_gdal();
    if (is_api(source)) return {open_api(source, options)};
    std::error_code failure;
    const auto size = fs::file_size(source, failure);
    if (failure) throw Error("cannot read {}: {}", source, failure.message());
    if (size == 0) throw Error("{} is empty; download or export it again", source);
    File file{fs::absolute(source), source};
    std::string kind = extension(source);
    if (kind == ".zip") return open_archive(source, options, notes);
    if (kind == ".gz") {
        CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
        file.path = "/vsigzip/" + file.path;
        kind = extension(fs::path(source).stem());
    }
    const Opener opener = opener_for(kind);
    return {(opener ? opener : open_with_gdal)(file, options, notes)};
}

}  // namespace goanna::bake
