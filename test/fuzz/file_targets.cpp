// The files that users and operators bring.

#include <cpl_vsi.h>

#include "bake/import/formats.h"
#include "bake/manifest.h"
#include "bake/sl_raw.h"
#include "base/compress.h"
#include "base/conf_file.h"
#include "base/settings.h"
#include "fuzz/target.h"
#include "scan/disk_block.h"

namespace goanna::fuzz {
namespace {

using namespace std::string_literals;
using namespace bake;

void run_manifest(std::string_view input) {
    const Manifest manifest = decode_manifest(input);
    require(manifest.side() <= kMaxBakeSide, "a bake's side is bounded");
    const Manifest again = decode_manifest(encode_manifest(manifest));
    require(again == manifest, "a manifest is written as it was read");
}

Seeds manifest_seeds() {
    return {encode_manifest({}), encode_manifest({.source = "a.tif", .imported = Datum{}})};
}

/// The readers are called directly, on a file in memory, so no input can name a path or a server.
void read_raster(decltype(open_raw) open, std::string bytes, const ReadOptions& options = {}) {
    const File file{"/vsimem/input", "input"};
    std::ignore = VSIFCloseL(VSIFileFromMemBuffer(
        file.path.c_str(), reinterpret_cast<GByte*>(bytes.data()), bytes.size(), false));
    refusing([&] {
        Notes notes;
        const Raster raster = open(file, options, notes);
        require(raster.width > 0 && raster.height > 0, "a raster has samples");
        const Range range = range_of(raster);
        require(range.count == 0 || std::isfinite(range.high - range.low), "heights are finite");
    });
}

enum RawSize : uint8_t { kAsItIs, kStated, kRegion };

/// A RawSize; if it is stated, the columns and rows; then the file, or the pattern of a region.
void run_raw(std::string_view input) {
    ByteReader in(input);
    const uint8_t size = in.u8();
    ReadOptions options;
    if (size == kStated) options.samples = Pixel{in.u16() + 1, in.u16() + 1};
    constexpr size_t kRegionBytes = size_t{kRegionSide} * kRegionSide * kRawChannels;
    const std::string_view rest = in.rest();
    read_raster(open_raw, size == kRegion ? repeated(rest, kRegionBytes) : std::string(rest),
                options);
}

Seeds raw_seeds() {
    return {"\0"s + repeated("ab", size_t{2} * 33 * 33), "\1\0\1\0\0abcd"s,
            "\2\x14\x80\x14\0\0\0\0\xff\xff\xff\xff\x14\x80"s};
}

/// The first byte chooses among the other formats that GDAL does not read for us.
void run_elevation(std::string_view input) {
    constexpr std::array kOpeners{open_ascii_grid, open_xyz, open_terragen, open_r32};
    ByteReader in(input);
    const auto open = kOpeners[in.u8() % kOpeners.size()];
    read_raster(open, std::string(in.rest()));
}

Seeds elevation_seeds() {
    return {
        "\0ncols 2\nnrows 2\nxllcorner 5\nyllcenter 6\ncellsize 30\nnodata_value 3\n1 2\n3 4\n"s,
        "\1"
        "0 0 1\n1 0 2\n0 1 3\n1 1 nan\n",
        "\1\xef\xbb\xbf# A title\r\nlat;lon;\"height (ft)\"\r\n0,5;1;2\r\n7;3,25;4\r\n",
        "\2TERRAGENTERRAIN SIZE\1\0\0\0SCAL\0\0\0A\0\0\0A\0\0\0AALTW\1\1\1\0aabbccdd"s,
        "\3" + repeated("\0\0\0A"s, 16)};
}

/// A file of settings, or with a leading # their declarations.
void run_settings(std::string_view input) {
    if (input.starts_with('#')) {
        refusing([&] { settings_manual(Settings(input).types()); });
        return;
    }
    ConfFile file = refusing([&] { return ConfFile::parse(input); });
    using Kind = SettingType::Kind;
    for (const ConfFile::Entry& entry : file.entries()) {
        for (const Kind kind : {Kind::integer, Kind::real, Kind::boolean}) {
            const double value = SettingType{.kind = kind}.parse(entry.value).value_or(0);
            require(std::abs(value) <= SettingType::kUnbounded, "a setting fits a float");
        }
    }
    file.remove("gone");
    file.set_for_server("key", "two\nlines");
    const ConfFile saved = ConfFile::parse(file.text());
    require(saved.get("key") == "two\nlines", "an edit is read back");
    require(saved.entries().size() == file.entries().size(), "an edit keeps the other entries");
}

Seeds settings_seeds() {
    return {"\xef\xbb\xbfkey = 1.5\r\n# note\r\nstray\r\ngone = on\r\n",
            "a = \"\"\"\nb\n\"\"\"\ngroup = {\n  c = -7\n}\n",
            "# Help.\n[View]\n# Presets: 1, 2, 3, 4\n# Applies: at once\nn (A (b)) int 1 0 9\n"
            "# Software default: x\ne (E) enum y x,y\nk (K) key W\nf (F) float 0.5\n"};
}

/// A format, and a block in three parts: its header, a pattern of nodes, and what follows them.
/// Format 0 stands for the bytes of a whole block.
void run_saved_block(std::string_view input) {
    ByteReader in(input);
    const uint8_t format = in.u8();
    std::string blob(format == 0 ? in.rest() : in.str());
    if (format != 0) {
        const std::string nodes = repeated(in.str(), size_t{4} * scan::kBlockNodes);
        const std::string tail(in.rest());
        blob = static_cast<char>(format) +
               (format == scan::kNewestFormat
                    ? zstd_compress(blob + nodes + tail)
                    : blob + zlib_compress(nodes) + zlib_compress("\0"s) + tail);
    }
    static const auto kinds = scan::NodeKinds::parse("nodes 1 9\nt:lamp s*\n");
    const scan::DiskBlock block = scan::decode_disk_block(blob, kinds);
    require(std::ranges::max(block.nodes) < block.palette.size(), "a block names its nodes");
}

Seeds saved_block_seeds() {
    const std::string nodes = "\0\0\0\7"s;
    const std::string names =
        ByteWriter().u32(0).u8(0).u16(2).u16(0).str("air").u16(7).str("t:pine_tree").take();
    const std::string header = "\0\0\0"s + names + "\2\2";
    const std::string objects = ByteWriter().u8(0).u16(1).bytes(repeated("", 13)).str("o").take();
    return {ByteWriter().u8(29).str(header).str(nodes).take(),
            ByteWriter().u8(28).str("\x08\0\0\2\2"s).str(nodes).bytes(objects + names).take(),
            ByteWriter().u8(25).str("\0\2\2"s).str(nodes).bytes(objects + names).take(),
            "\0\x1d"s + zstd_compress(header + repeated(nodes, size_t{4} * scan::kBlockNodes))};
}

}  // namespace

Targets file_targets() {
    return {{"manifests", run_manifest, manifest_seeds(), "null true [] {} \\u0000 -0.0"},
            {"raw", run_raw, raw_seeds(), ""},
            {"elevation", run_elevation, elevation_seeds(),
             "dx dy xllcenter x y z #N/A \u2212 \xff\xfe \t | XPTS YPTS CRAD"},
            {"settings", run_settings, settings_seeds(),
             "key gone =\"\"\"\n \n\"\"\"\n ={\n \n}\n \r\n \xef\xbb\xbf bool string"},
            {"saved_blocks", run_saved_block, saved_block_seeds(),
             "ignore t:lamp mcl_ leaves water_source torch"}};
}

}  // namespace goanna::fuzz
