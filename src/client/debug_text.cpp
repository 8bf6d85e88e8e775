#include "client/debug_text.h"

#include <fmt/core.h>

namespace goanna::client {

std::vector<std::string> debug_text(const std::optional<Pose>& pose, float time_of_day,
                                    size_t live_blocks, const far::TerrainStatus& status,
                                    const render::LandCounts& land) {
    return {pose ? fmt::format(
                       "Eye {:.1f}, {:.1f}, {:.1f}   yaw {:.0f}   pitch {:.0f}   time {:.0f}",
                       pose->eye.x, pose->eye.y, pose->eye.z, pose->yaw, pose->pitch, time_of_day)
                 : "The game hides your position",
            fmt::format("Near: {} blocks, {} quads ({} live blocks)", land.blocks, land.block_quads,
                        live_blocks),
            fmt::format("Voxels: {} blocks, {} MB", status.voxel_blocks, status.voxel_bytes >> 20),
            fmt::format("Surface: {} tiles to {} nodes ({}), {} kB received, {} rejected",
                        status.tiles, status.reach, far::to_string(status.transport),
                        status.bytes_received >> 10, status.rejected),
            fmt::format("Patches: {}, {} quads; {} quads drawn in all, {} MB of meshes",
                        land.patches, land.patch_quads, land.quads_drawn, land.gpu_bytes >> 20),
            fmt::format("Queues: {} to load, {} meshing, {} uploading", status.pending_requests,
                        status.meshing, status.uploading)};
}

}  // namespace goanna::client
