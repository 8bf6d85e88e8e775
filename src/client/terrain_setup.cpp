#include "client/terrain_setup.h"

namespace goanna::client {

far::TerrainOptions terrain_options(const Settings& settings,
                                    const std::filesystem::path& cache_folder) {
    const auto megabytes = [&](const char* key) {
        return static_cast<size_t>(settings.get_int(key)) << 20;
    };
    far::TerrainOptions options;
    options.viewing_range = settings.get_int("viewing_range");
    options.detail = {.near_pixels = settings.get_float("near_node_pixels"),
                      .near_distance = static_cast<float>(options.viewing_range),
                      .voxel_cell_pixels = settings.get_float("voxel_cell_pixels"),
                      .tile_cell_pixels = settings.get_float("far_cell_pixels"),
                      .far_distance = settings.get_int("far_distance"),
                      .tile_bytes = megabytes("far_memory"),
                      .voxel_bytes = megabytes("voxel_memory")};
    options.disk_bytes = megabytes("store_size");
    if (options.disk_bytes > 0) options.cache_folder = cache_folder;
    return options;
}

mesh::LookOptions look_options(const Settings& settings) {
    return {.waving = settings.get_bool("waving"),
            .connected_glass = settings.get_bool("connected_glass")};
}

net::ClientMessage to_message(const far::Outgoing& outgoing) {
    if (outgoing.kind == far::Outgoing::Kind::join) return net::ModChannelJoin{outgoing.channel};
    if (outgoing.kind == far::Outgoing::Kind::leave) return net::ModChannelLeave{outgoing.channel};
    return net::ModChannelSend{outgoing.channel, outgoing.text};
}

}  // namespace goanna::client
