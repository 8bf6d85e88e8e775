// A Terrain Diffusion server's /terrain: int16 heights, then four float32 of climate for each, all
// little-endian. Its rows, i, run along +Z and its columns, j, along +X.
#include <curl/curl.h>

#include <cstring>

#include "bake/import/formats.h"
#include "base/error.h"
#include "base/text.h"

namespace goanna::bake {
namespace {

constexpr int kRequestSide = 512;
constexpr int kClimateChannels = 4;
constexpr size_t kClimateBytes = kClimateChannels * sizeof(float);
constexpr long kConnectSeconds = 10;
/// The model may be running on a CPU.
constexpr long kMaxApiSeconds = 1800;

/// Heights, then each channel of climate.
using Layers = std::array<Field, 1 + kClimateChannels>;

struct Reply {
    size_t most_bytes;
    std::string body;
};

size_t receive(char* bytes, size_t, size_t count, void* target) {
    Reply& reply = *static_cast<Reply*>(target);
    if (reply.body.size() + count > reply.most_bytes) return 0;
    reply.body.append(bytes, count);
    return count;
}

std::optional<int> header_number(CURL* curl, const char* name) {
    curl_header* header = nullptr;
    if (curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) != CURLHE_OK) return {};
    return parse_number<int>(header->value);
}

/// The body of a reply that holds `size` samples, with or without climate.
std::string fetch(const std::string& url, Pixel size) {
    const size_t samples = static_cast<size_t>(size.x) * size.z;
    Reply reply{samples * (2 + kClimateBytes)};
    const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
    CURL* curl = handle.get();
    curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, kMaxApiSeconds);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
    const CURLcode result = curl_easy_perform(curl);
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    if (status != 0 && status != 200) {
        throw Error("{} answered with status {}; check the address and the server's log", url,
                    status);
    }
    if (result != CURLE_OK && result != CURLE_WRITE_ERROR) {
        throw Error("cannot fetch {}: {}; check that the server is running", url,
                    curl_easy_strerror(result));
    }
    if (header_number(curl, "X-Width") != size.x || header_number(curl, "X-Height") != size.z ||
        result != CURLE_OK ||
        (reply.body.size() != reply.most_bytes && reply.body.size() != 2 * samples)) {
        throw Error("{} did not answer with {} by {} samples; is it a Terrain Diffusion API?", url,
                    size.x, size.z);
    }
    return std::move(reply.body);
}

/// Returns whether `body` held climate.
bool unpack(const std::string& body, Pixel corner, Pixel size, Layers& layers) {
    const size_t samples = static_cast<size_t>(size.x) * size.z;
    const bool has_climate = body.size() > 2 * samples;
    for (size_t i = 0; i < samples; ++i) {
        const int cell = layers[0].cell(corner.x + i % size.x, corner.z + i / size.x);
        int16_t height = 0;
        std::memcpy(&height, &body[2 * i], sizeof height);
        layers[0][cell] = height;
        for (size_t channel = 0; has_climate && channel < kClimateChannels; ++channel) {
            std::memcpy(&layers[1 + channel][cell],
                        &body[2 * samples + i * kClimateBytes + channel * sizeof(float)],
                        sizeof(float));
        }
    }
    return has_climate;
}

Reader layer_reader(const std::shared_ptr<const Layers>& layers, int index) {
    return [=](Window wanted, const RunVisitor& visit) {
        const Field& field = (*layers)[index];
        for (int z = wanted.low.z; z <= wanted.high.z; ++z) {
            std::vector<float> row(&field(0, z), &field(0, z) + field.width);
            visit({0, z}, row);
        }
    };
}

}  // namespace

bool is_api(std::string_view source) {
    return source.starts_with("http://") || source.starts_with("https://");
}

Raster open_api(const std::string& address, const ReadOptions& options) {
    if (address.find_first_of("?#") != std::string::npos) {
        throw Error("give {} without its query, and the area in --region", address);
    }
    std::string terrain = address.substr(0, address.find_last_not_of('/') + 1);
    if (!terrain.ends_with("/terrain")) terrain += "/terrain";
    const auto [i1, j1, i2, j2] = options.api_region;
    const int64_t rows = int64_t{i2} - i1;
    const int64_t columns = int64_t{j2} - j1;
    if (std::min(rows, columns) < 2 || std::max(rows, columns) > kMaxApiSide) {
        throw Error("--region must span from 2 to {} samples each way", kMaxApiSide);
    }
    Raster raster{address, "Terrain Diffusion", static_cast<int>(columns), static_cast<int>(rows)};
    const auto layers = std::make_shared<Layers>();
    layers->fill(Field(raster.width, raster.height, NAN));
    bool has_climate = false;
    for (int z = 0; z < raster.height; z += kRequestSide) {
        for (int x = 0; x < raster.width; x += kRequestSide) {
            const Pixel size{std::min(kRequestSide, raster.width - x),
                             std::min(kRequestSide, raster.height - z)};
            const std::string url =
                fmt::format("{}?i1={}&j1={}&i2={}&j2={}&scale={}", terrain, i1 + z, j1 + x,
                            i1 + z + size.z, j1 + x + size.x, options.api_scale);
            has_climate |= unpack(fetch(url, size), {x, z}, size, *layers);
        }
    }
    raster.reader = layer_reader(layers, 0);
    for (int channel = 1; has_climate && channel <= kClimateChannels; ++channel) {
        raster.channels.push_back(layer_reader(layers, channel));
    }
    raster.transform[5] = 1;
    raster.unit = "m";
    raster.whole = true;
    return raster;
}

}  // namespace goanna::bake
