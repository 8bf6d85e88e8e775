#pragma once

#include <map>
#include <string>
#include <string_view>

namespace goanna::far {

/// The public mod channel.
constexpr std::string_view kChannel = "goanna:v1";
constexpr std::string_view kHello = "hello";

/// From corner to corner of a world.
constexpr int kMaxReach = 90'000;
constexpr int kMaxSurfaceReach = 8192;
constexpr int kMaxSummaryReach = 4096;

enum class Transport { none, summaries, surface, pack };

std::string_view to_string(Transport transport);

/// What a server allows and offers, from its answer to a hello.
struct Grant {
    std::map<std::string, std::string, std::less<>> options;

    /// Nodes. Both are 0 if far rendering is off.
    int distance = 0;
    /// As far as the server answers for tiles and, where it has a provider, summaries.
    int provider_distance = 0;
    bool summaries = false;
    /// 40 hex digits; empty if there are no tiles.
    std::string revision;
    /// The newest version of single tiles that the server has: 2 adds forests.
    int tile_version = 1;
    /// Whether there is a private line: for tiles and summaries, or with no tiles for summaries.
    bool packs = false;

    friend bool operator==(const Grant&, const Grant&) = default;

    /// Whether a server's message is the answer to a hello, which has no tag of its own.
    static bool is_options(std::string_view message);
    /// An option that makes no sense grants nothing.
    static Grant parse(std::string_view message);

    Transport transport() const;
    /// How far the land can be drawn.
    int reach() const;
};

}  // namespace goanna::far
