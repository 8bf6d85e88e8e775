#pragma once

#include <filesystem>
#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>

#include "net/options.h"

namespace goanna::client {

/// An eye in Luanti's positions. Yaw 0 faces +Z and 90 faces -X; negative pitch looks down.
struct Pose {
    glm::dvec3 eye{0};
    float yaw = 0, pitch = 0;
};

/// The command line's VIEW options.
struct ViewOptions {
    std::optional<glm::ivec2> size;
    std::optional<float> fov;
    bool offscreen = false;
    std::optional<Pose> camera;
    std::optional<glm::dvec3> fly_to;
    double speed = 80;
    std::string screenshot, depth, report;
    double timeout_s = 120;

    /// Whether the client ends by itself, once it has written what was asked for.
    bool writes_output() const { return !screenshot.empty() || !depth.empty() || !report.empty(); }
};

struct Destination {
    net::SessionOptions session;
    /// Names the server in the caches.
    std::string cache_key;
    /// Start in fast flight, privileges allowing.
    bool start_flying = false;
    /// Whether Goanna has started the server, for this player alone.
    bool own_server = false;
    /// Gets a small picture of the last view, unless it is empty.
    std::filesystem::path preview_file;
    /// Called when the world first shows, which sets `has_been_entered`.
    std::function<void()> on_entered;
    bool has_been_entered = false;
};

struct Folders {
    std::filesystem::path builtin, cache, screenshots;
};

}  // namespace goanna::client
