#pragma once

#include <glm/vec2.hpp>

#include "far/terrain.h"
#include "media/image.h"

namespace goanna::far {

/// Of one map. A request for more gets larger cells.
constexpr int kMaxChartCells = 1 << 20;

struct ChartRequest {
    /// X and Z, in grid space.
    glm::vec2 min{0}, max{0};
    /// A cell is at least about this wide.
    float cell_nodes = 1;
    /// The heights that count.
    int bottom = 0, top = 0;
    bool radar = false;
    /// Whether tiles are fetched for it, beyond those that the view needs.
    bool fetches = false;
};

struct Chart {
    /// North is at the top. Null until the first is ready.
    std::shared_ptr<const media::Image> image;
    Box box{};
};

/// Keeps one map of the land up to date, for the main thread. The workers draw it.
class ChartKeeper {
public:
    ChartKeeper(Terrain& terrain, Executor& workers);

    /// Each frame that it shows. Gives the latest map, which may be of an earlier request.
    const Chart& update(const ChartRequest& request, double now);
    /// Forgets the map, and fetches no more for it.
    void rest();

private:
    struct Job;

    Terrain& terrain_;
    Executor& workers_;
    /// The latest.
    std::shared_ptr<Job> job_;
    Chart chart_;
    double next_refresh_ = 0;
};

}  // namespace goanna::far
