#pragma once

#include <optional>
#include <string>
#include <vector>

#include "far/terrain.h"

namespace goanna::client {

/// The figures of --report (doc/command-line.md).
struct Report {
    int protocol = 0;
    far::TerrainStatus terrain;
    size_t far_quads = 0, quads_drawn = 0;
    std::string renderer;

    /// In seconds_now(). The others count from the first, or else from entering the world.
    std::optional<double> options_at, entered_at, first_surface_at, horizon_at, settled_at;
    std::vector<float> frame_ms, update_ms, interface_ms, main_thread_ms;

    /// What the frame being drawn shows for the first time. frame_shown() gives it its time.
    std::optional<far::Publication::Notes> being_drawn;

    void frame_shown(double now);
    std::string to_json() const;
};

/// The value that `share` of the samples do not exceed; 0 if there are none.
float percentile(std::vector<float> samples, double share);

}  // namespace goanna::client
