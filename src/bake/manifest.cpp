#include "bake/manifest.h"

#include <nlohmann/json.hpp>

#include "base/error.h"

namespace goanna::bake {
namespace {

using Json = nlohmann::json;

constexpr int kMaxTileIndex = 100'000;
constexpr int kMaxPixelIndex = 1'000'000'000;

const Json& required(const Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end()) throw DecodeError("\"{}\" is missing", key);
    return *found;
}

const Json& list(const Json& object, const char* key, size_t size) {
    const Json& value = required(object, key);
    if (!value.is_array() || value.size() != size) {
        throw DecodeError("\"{}\" must be a list of {} numbers", key, size);
    }
    return value;
}

int whole(const Json& value, const char* key, int least, int most) {
    const double number = value.is_number() ? value.get<double>() : NAN;
    if (!(number >= least && number <= most) || number != std::floor(number)) {
        throw DecodeError("\"{}\" must be a whole number from {} to {}", key, least, most);
    }
    return static_cast<int>(number);
}

double positive(const Json& value, const char* key) {
    if (!value.is_number() || value.get<double>() <= 0) {
        throw DecodeError("\"{}\" must be a number above 0", key);
    }
    return value.get<double>();
}

std::string text_or_nothing(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

Json parse_object(std::string_view text) {
    try {
        Json json = Json::parse(text);
        if (!json.is_object()) throw DecodeError("it is not a JSON object");
        return json;
    } catch (const Json::parse_error& error) {
        throw DecodeError("it is not valid JSON at byte {}", error.byte);
    } catch (const Json::out_of_range&) {
        throw DecodeError("it holds a number that is too large");
    }
}

void read_layout(const Json& json, Manifest& manifest) {
    const auto read = [&](const char* key, int least, int most) {
        return whole(required(json, key), key, least, most);
    };
    // Later formats only add to format 4; the layout of earlier ones is not published.
    read("format", kFormat, INT16_MAX);
    manifest.tile_px = read("tile_px", 1, kMaxBakeSide);
    manifest.climate_px = read("climate_px", 1, manifest.tile_px);
    manifest.tiles = read("tiles", 1, std::min(kMaxBakeTiles, kMaxBakeSide / manifest.tile_px));
    manifest.first_tile.z = read("tile_i0", -kMaxTileIndex, kMaxTileIndex);
    manifest.first_tile.x = read("tile_j0", -kMaxTileIndex, kMaxTileIndex);
    const Json& spawn = list(json, "spawn_px", 2);
    manifest.spawn.z = whole(spawn[0], "spawn_px", -kMaxPixelIndex, kMaxPixelIndex);
    manifest.spawn.x = whole(spawn[1], "spawn_px", -kMaxPixelIndex, kMaxPixelIndex);
}

void read_scales(const Json& json, Manifest& manifest) {
    manifest.pixel_m = positive(required(json, "native_resolution"), "native_resolution");
    const Json& factors = list(json, "climate_factors", manifest.climate_factors.size());
    for (size_t i = 0; i < factors.size(); ++i) {
        manifest.climate_factors[i] = positive(factors[i], "climate_factors");
    }
    const auto read_optional = [&](const char* key, double& value) {
        if (json.contains(key) && !json[key].is_null()) value = positive(json[key], key);
    };
    read_optional("drainage_factor", manifest.drainage_factor);
    read_optional("hand_factor", manifest.hand_factor);
    read_optional("min_drainage_km2", manifest.min_drainage_km2);
}

Datum read_datum(const Json& json, int side) {
    if (!json.is_object()) throw DecodeError("\"imported\" must be an object");
    const Json& sea = required(json, "sea_level_m");
    if (!sea.is_number()) throw DecodeError("\"sea_level_m\" must be a number");
    const Json& area = list(json, "area_px", 4);
    const auto edge = [&](int index, int least) {
        return whole(area[index], "area_px", least, side - 1);
    };
    const Pixel low{edge(1, 0), edge(0, 0)};
    return {positive(required(json, "pixel_m"), "pixel_m"),
            positive(required(json, "height_unit_m"), "height_unit_m"),
            sea.get<double>(),
            {low, {edge(3, low.x), edge(2, low.z)}}};
}

}  // namespace

std::string encode_manifest(const Manifest& manifest) {
    Json json{{"format", kFormat},
              {"native_resolution", manifest.pixel_m},
              {"tile_px", manifest.tile_px},
              {"climate_px", manifest.climate_px},
              {"tiles", manifest.tiles},
              {"tile_i0", manifest.first_tile.z},
              {"tile_j0", manifest.first_tile.x},
              {"spawn_px", {manifest.spawn.z, manifest.spawn.x}},
              {"climate_factors", manifest.climate_factors},
              {"drainage_factor", manifest.drainage_factor},
              {"hand_factor", manifest.hand_factor},
              {"min_drainage_km2", manifest.min_drainage_km2},
              {"no_water", INT16_MIN},
              {"content_hash", manifest.content_hash},
              {"source", manifest.source}};
    if (const auto& datum = manifest.imported) {
        const auto [low, high] = datum->area;
        json["imported"] = {{"pixel_m", datum->pixel_m},
                            {"height_unit_m", datum->height_unit_m},
                            {"sea_level_m", datum->sea_level_m},
                            {"area_px", {low.z, low.x, high.z, high.x}}};
    }
    // A file's name need not be UTF-8.
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Manifest decode_manifest(std::string_view text) {
    const Json json = parse_object(text);
    Manifest manifest;
    read_layout(json, manifest);
    read_scales(json, manifest);
    manifest.content_hash = text_or_nothing(json, "content_hash");
    manifest.source = text_or_nothing(json, "source");
    if (json.contains("imported") && !json["imported"].is_null()) {
        manifest.imported = read_datum(json["imported"], manifest.side());
    }
    return manifest;
}

}  // namespace goanna::bake
