#include "far/grant.h"

#include <algorithm>

#include "base/text.h"

namespace goanna::far {
namespace {

constexpr int kDefaultDistance = 512;
constexpr size_t kRevisionDigits = 40;

bool is_true(std::string_view value) {
    return value == "true" || value == "1" || value == "yes" || value == "on";
}

bool is_revision(std::string_view value) {
    return value.size() == kRevisionDigits &&
           value.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

int distance_or(std::string_view value, int fallback) {
    const double nodes = parse_number<double>(value).value_or(fallback);
    return static_cast<int>(std::clamp<double>(nodes, 0, kMaxReach));
}

}  // namespace

std::string_view to_string(Transport transport) {
    constexpr std::string_view kNames[] = {"none", "summaries", "surface", "pack"};
    return kNames[static_cast<int>(transport)];
}

bool Grant::is_options(std::string_view message) {
    // A tag is a word and a space; an option is a word and an equals sign.
    const size_t end = message.find_first_of(" =");
    return message.empty() || (end != std::string_view::npos && message[end] == '=');
}

Grant Grant::parse(std::string_view message) {
    Grant grant;
    for (const std::string_view line : split(message, '\n')) {
        const auto parts = split(line, '=', 2);
        if (parts.size() == 2) grant.options[std::string(parts[0])] = trim(parts[1]);
    }
    const auto option = [&](std::string_view key) -> std::string_view {
        const auto found = grant.options.find(key);
        return found == grant.options.end() ? std::string_view() : found->second;
    };
    if (!is_true(option("far_rendering"))) return grant;

    const int distance = distance_or(option("far_rendering_distance"), kDefaultDistance);
    grant.provider_distance = distance_or(option("far_provider_distance"), distance);
    grant.distance = std::max(distance, grant.provider_distance);
    grant.summaries = is_true(option("far_summaries"));
    const bool tiles = option("surface_tiles") == "1" || option("surface_tiles") == "2";
    if (tiles && is_revision(option("surface_revision"))) {
        grant.revision = option("surface_revision");
        grant.tile_version = option("surface_tiles") == "2" ? 2 : 1;
        grant.packs = option("surface_pack") == "1";
    } else {
        grant.packs = grant.summaries && option("summary_pack") == "1";
        if (grant.packs && is_revision(option("explored_pack")))
            grant.revision = option("explored_pack");
    }
    return grant;
}

Transport Grant::transport() const {
    if (distance == 0) return Transport::none;
    if (!revision.empty()) return packs ? Transport::pack : Transport::surface;
    return summaries ? Transport::summaries : Transport::none;
}

int Grant::reach() const {
    if (transport() == Transport::pack) return distance;
    return std::min(distance, revision.empty() ? kMaxSummaryReach : kMaxSurfaceReach);
}

}  // namespace goanna::far
