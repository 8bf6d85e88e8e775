#include "client/report.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

namespace goanna::client {
namespace {

double rounded(double value) {
    return std::round(value * 1000) / 1000;
}

/// Not from getrusage(), whose figure starts at that of the process that launched this one.
double peak_rss_mb() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kilobytes;
    }
    return kilobytes / 1024;
}

}  // namespace

float percentile(std::vector<float> samples, double share) {
    if (samples.empty()) return 0;
    const auto rank = static_cast<size_t>(std::ceil(share * samples.size()));
    const auto nth = samples.begin() + (std::max<size_t>(rank, 1) - 1);
    std::ranges::nth_element(samples, nth);
    return *nth;
}

void Report::frame_shown(double now) {
    const auto notes = std::exchange(being_drawn, std::nullopt);
    if (!notes) return;
    if (notes->has_far_land && !first_surface_at) first_surface_at = now;
    if (notes->has_horizon && !horizon_at) horizon_at = now;
    if (notes->has_news) settled_at = now;
}

std::string Report::to_json() const {
    const double start = options_at.value_or(entered_at.value_or(0));
    const auto since_start = [&](std::optional<double> time) {
        return rounded(std::max(time.value_or(start) - start, 0.0));
    };
    std::vector<double> each_ms(frame_ms.size());
    std::ranges::transform(frame_ms, each_ms.begin(), rounded);

    nlohmann::ordered_json json;
    json["server"] = {{"protocol", protocol},
                      {"grant", terrain.granted},
                      {"transport", far::to_string(terrain.transport)}};
    json["loading"] = {{"first_surface_s", since_start(first_surface_at)},
                       {"horizon_s", since_start(horizon_at)},
                       {"settled_s", since_start(settled_at)}};
    json["far"] = {{"reach", terrain.reach},       {"tiles", terrain.tiles},
                   {"quads", far_quads},           {"bytes_received", terrain.bytes_received},
                   {"rejected", terrain.rejected}, {"voxel_blocks", terrain.voxel_blocks}};
    json["frames"] = {{"count", frame_ms.size()},
                      {"median_ms", rounded(percentile(frame_ms, 0.5))},
                      {"p99_ms", rounded(percentile(frame_ms, 0.99))},
                      {"worst_ms", rounded(percentile(frame_ms, 1))},
                      {"update_p99_ms", rounded(percentile(update_ms, 0.99))},
                      {"interface_median_ms", rounded(percentile(interface_ms, 0.5))},
                      {"main_thread_median_ms", rounded(percentile(main_thread_ms, 0.5))},
                      {"quads_drawn", quads_drawn},
                      {"each_ms", each_ms}};
    json["peak_rss_mb"] = rounded(peak_rss_mb());
    json["renderer"] = renderer;
    return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace goanna::client
