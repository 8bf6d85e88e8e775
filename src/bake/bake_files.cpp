#include <fcntl.h>

#include <cstdio>

#include "bake/bake.h"
#include "bake/preview.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/folders.h"

namespace goanna::bake {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFolder = "terrain_diffusion";
/// Other bakers may append planes to a tile.
constexpr size_t kMaxTileSurplusBytes = 64 << 20;
constexpr int kThumbnailPixels = 512;

fs::path tile_path(const fs::path& folder, const Manifest& manifest, Pixel tile) {
    return folder / "tiles" /
           fmt::format("t_{}_{}.bin", manifest.first_tile.z + tile.z,
                       manifest.first_tile.x + tile.x);
}

size_t tile_bytes(const Manifest& manifest) {
    const size_t fine = manifest.tile_px;
    const size_t coarse = manifest.climate_px;
    return 2 * (kTemperature * fine * fine + (kPlaneCount - kTemperature) * coarse * coarse);
}

/// Visits a tile's samples in the order of its file.
template <typename AnyBake, typename Visit>
void each_sample(AnyBake& bake, Pixel tile, Visit visit) {
    for (auto& plane : bake.planes) {
        const int edge = plane.width / bake.manifest.tiles;
        for (int z = 0; z < edge; ++z) {
            for (int x = 0; x < edge; ++x) visit(plane(tile.x * edge + x, tile.z * edge + z));
        }
    }
}

std::string encode_tile(const Bake& bake, Pixel tile) {
    std::string bytes(tile_bytes(bake.manifest), '\0');
    char* next = bytes.data();
    each_sample(bake, tile, [&](int16_t value) {
        *next++ = static_cast<char>(value);
        *next++ = static_cast<char>(value >> 8);
    });
    return bytes;
}

void read_tile(Bake& bake, Pixel tile, const fs::path& path) {
    const size_t wanted = tile_bytes(bake.manifest);
    const std::string bytes = read_file(path, wanted + kMaxTileSurplusBytes);
    if (bytes.size() < wanted) {
        throw DecodeError("{} has {} of its {} bytes; bake the world again", path.string(),
                          bytes.size(), wanted);
    }
    const char* next = bytes.data();
    each_sample(bake, tile, [&](int16_t& value) {
        value = static_cast<int16_t>(static_cast<uint8_t>(next[0]) | static_cast<uint8_t>(next[1])
                                                                         << 8);
        next += 2;
    });
}

Manifest read_manifest(const fs::path& path) {
    try {
        return decode_manifest(read_file(path, kMaxManifestBytes));
    } catch (const DecodeError& error) {
        throw DecodeError("{} is damaged: {}; mend it or bake the world again", path.string(),
                          error.what());
    }
}

void write_folder(const Bake& bake, const fs::path& folder) {
    Manifest manifest = bake.manifest;
    std::string hashes;
    for (int z = 0; z < manifest.tiles; ++z) {
        for (int x = 0; x < manifest.tiles; ++x) {
            const std::string bytes = encode_tile(bake, {x, z});
            hashes += sha1(bytes);
            write_file(tile_path(folder, manifest, {x, z}), bytes);
        }
    }
    manifest.content_hash = hex_encode(sha1(hashes));
    write_file(folder / "manifest.json", encode_manifest(manifest));
    write_file(folder / "preview.png", preview_png(bake, kThumbnailPixels));
}

/// Afterwards `fresh` holds the old bake, if there was one.
void swap_in(const fs::path& fresh, const fs::path& target) {
    if (!fs::exists(fs::symlink_status(target))) return fs::rename(fresh, target);
    if (::renameat2(AT_FDCWD, fresh.c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) == 0)
        return;
    // Some file systems cannot exchange.
    const fs::path aside = fresh.string() + ".old";
    fs::rename(target, aside);
    try {
        fs::rename(fresh, target);
    } catch (const fs::filesystem_error&) {
        fs::rename(aside, target);
        throw;
    }
    fs::rename(aside, fresh);
}

bool has_map(const fs::path& world) {
    // The server writes env_meta.txt whichever database holds the map.
    constexpr std::array kSigns{"map.sqlite", "map.db", "env_meta.txt"};
    std::error_code ignored;
    return std::any_of(kSigns.begin(), kSigns.end(),
                       [&](const char* name) { return fs::exists(world / name, ignored); });
}

}  // namespace

Bake read_bake(const fs::path& world) {
    const fs::path folder = world / kFolder;
    std::error_code ignored;
    if (!fs::exists(folder, ignored)) {
        throw Error("{} has no bake; make one with goanna-world new or import", world.string());
    }
    Bake bake(read_manifest(folder / "manifest.json"));
    for (int z = 0; z < bake.manifest.tiles; ++z) {
        for (int x = 0; x < bake.manifest.tiles; ++x) {
            const fs::path path = tile_path(folder, bake.manifest, {x, z});
            if (fs::exists(path, ignored)) read_tile(bake, {x, z}, path);
        }
    }
    return bake;
}

void check_destination(const fs::path& world, bool force) {
    std::error_code ignored;
    if (fs::exists(world, ignored) && !fs::is_directory(world, ignored)) {
        throw Error("{} is a file; name a world folder to bake into", world.string());
    }
    if (!force && has_map(world)) {
        throw Error(
            "{} already has a generated map, which new terrain would not match; name another "
            "world, or add --force",
            world.string());
    }
}

void write_bake(const Bake& bake, const fs::path& world, bool force) {
    check_destination(world, force);
    try {
        const StagingFolder staging(world, fmt::format(".{}-", kFolder));
        write_folder(bake, staging.path());
        swap_in(staging.path(), world / kFolder);
        sync_folder(world);
    } catch (const fs::filesystem_error& error) {
        throw Error("cannot write a bake in {}: {}", world.string(), error.code().message());
    }
}

}  // namespace goanna::bake
