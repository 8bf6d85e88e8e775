#include "far/chart_keeper.h"

#include <atomic>
#include <glm/common.hpp>

#include "far/chart.h"
#include "far/sources.h"

namespace goanna::far {
namespace {

constexpr double kRefreshSeconds = 0.5;
/// Of its size, on each side: a map that moves finds its land there already.
constexpr float kMargin = 1 / 12.F;
constexpr float kWorldEdge = 32768;

/// The request and its margin, within the world.
CellArea area_of(const ChartRequest& request, float margin, int level) {
    const glm::vec2 extra = (request.max - request.min) * margin;
    const auto cell = [&](glm::vec2 point) {
        return glm::ivec2(glm::floor(glm::clamp(point, -kWorldEdge, kWorldEdge))) >> level;
    };
    const glm::ivec2 min = cell(request.min - extra);
    return {level, min, cell(request.max + extra) - min + 1};
}

CellArea choose_area(const ChartRequest& request) {
    for (int level = 0;; ++level) {
        const CellArea area = area_of(request, kMargin, level);
        const bool small = int64_t{area.size.x} * area.size.y <= kMaxChartCells &&
                           std::max(area.size.x, area.size.y) <= media::kMaxImageSide;
        const bool coarse = request.radar || 1.2F * (1 << level) >= request.cell_nodes;
        if (level == kRootLevel || (small && coarse)) return area;
    }
}

bool holds(const CellArea& outer, const CellArea& inner) {
    return outer.level == inner.level && glm::min(outer.min, inner.min) == outer.min &&
           glm::max(outer.min + outer.size, inner.min + inner.size) == outer.min + outer.size;
}

}  // namespace

struct ChartKeeper::Job {
    ChartRequest request;
    CellArea area;
    /// Of the sources that the map shows.
    std::optional<uint64_t> version;
    /// Stays null if the map before it still serves.
    std::shared_ptr<const media::Image> image;
    std::atomic<bool> done = false;
};

ChartKeeper::ChartKeeper(Terrain& terrain, Executor& workers)
    : terrain_(terrain), workers_(workers) {}

const Chart& ChartKeeper::update(const ChartRequest& request, double now) {
    if (job_ && !job_->done) return chart_;
    if (job_ && job_->image) {
        chart_ = {std::move(job_->image), job_->area.box()};
        next_refresh_ = now + kRefreshSeconds;
    }
    const CellArea area = choose_area(request);
    const bool covered = job_ && holds(job_->area, area_of(request, kMargin / 2, area.level));
    if (covered && now < next_refresh_) return chart_;
    next_refresh_ = now + kRefreshSeconds;

    const bool alike =
        covered && job_->request.bottom == request.bottom && job_->request.top == request.top;
    job_.reset(new Job{request, covered ? job_->area : area, alike ? job_->version : std::nullopt});
    terrain_.inspect([job = job_, &workers = workers_](Sources& sources) {
        const ChartRequest& asked = job->request;
        if (asked.fetches) sources.set_interest({job->area.box(), job->area.level + 1});
        if (std::exchange(job->version, sources.version()) == sources.version()) {
            job->done = true;
            return;
        }
        workers.submit(
            [job, survey = std::make_shared<Survey>(sources, job->area, asked.bottom, asked.top)] {
                job->image = std::make_shared<const media::Image>(
                    (job->request.radar ? paint_radar : paint_surface)(*survey, job->area));
                job->done = true;
            });
    });
    return chart_;
}

void ChartKeeper::rest() {
    if (job_ && job_->request.fetches)
        terrain_.inspect([](Sources& sources) { sources.set_interest({}); });
    job_.reset();
    chart_ = {};
}

}  // namespace goanna::far
