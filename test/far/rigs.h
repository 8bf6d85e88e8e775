#pragma once

// Two ways to drive the land from a test: by hand, and frame by frame against a model server.

#include <cmath>
#include <cstdio>
#include <deque>
#include <random>

#include "base/encoding.h"
#include "far/composer.h"
#include "far/fixtures.h"
#include "far/model_stage.h"
#include "far/terrain.h"

namespace goanna::far::fixtures {

inline Relief flat(int y) {
    return [y](int, int) { return y; };
}

inline View view_from(glm::vec3 eye, int height = 720, float fov = 72) {
    View view = View::through_lens(height * 16 / 9, height, fov);
    view.eye = eye;
    return view;
}

inline std::string options_for(int distance, std::string_view revision = kRevision) {
    return "far_rendering=true\nfar_rendering_distance=" + std::to_string(distance) +
           "\nsurface_tiles=1\nsurface_revision=" + std::string(revision);
}

/// Seven bytes a sample, for the palette of surface_reply().
inline std::string surface_payload(const Tile& tile) {
    std::string bytes;
    for (const Sample& sample : tile.samples) {
        for (const int byte : {sample.ground >> 8, +sample.ground, sample.water >> 8, +sample.water,
                               +sample.top, +sample.side, +sample.liquid}) {
            bytes += static_cast<char>(byte);
        }
    }
    return bytes;
}

inline std::string surface_reply(const Tile& tile, std::string_view revision = kRevision) {
    return "surface ann 1 " + std::string(revision) + " " + std::to_string(tile.key.step()) + " " +
           std::to_string(tile.key.x) + " " + std::to_string(tile.key.z) +
           " t:grass,t:stone,t:water|" + base64_encode(surface_payload(tile));
}

inline std::optional<TileKey> requested_key(const Outgoing& message) {
    int step = 0;
    TileKey key;
    if (std::sscanf(message.text.c_str(), "surface? 1 %*s %d %d %d", &step, &key.x, &key.z) != 3)
        return std::nullopt;
    while (key.step() < step) ++key.level;
    return key;
}

/// Runs a job only when told to.
struct ManualExecutor final : Executor {
    std::deque<Job> jobs;

    void submit(Job job) override { jobs.push_back(std::move(job)); }
    void run(size_t index) {
        const Job job = std::move(jobs[index]);
        jobs.erase(jobs.begin() + index);
        job();
    }
    void run_all() {
        while (!jobs.empty()) run(0);
    }
};

/// Knowledge that a test fills in, and the picture that is made of it.
struct Land {
    TileSet tiles;
    VoxelMap voxels;
    NearSet near{voxels};
    Composer composer{near};
    Detail detail;
    ManualExecutor workers;
    ModelStage stage;

    void put(Vec3i position, const world::BlockPtr& block, Origin origin = Origin::stored) {
        voxels.put(position, origin, lod_of(*block));
        if (origin == Origin::live) near.put(position, block);
    }

    /// All blocks from `first` to `last`, inclusive.
    void fill(Vec3i first, Vec3i last, const std::function<world::ContentId(Vec3i)>& content_at,
              Origin origin = Origin::stored) {
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x)
                    put({x, y, z}, make_block({x, y, z}, content_at), origin);
            }
        }
    }

    std::shared_ptr<Round> plan(const View& view) {
        return composer.plan({tiles, nullptr, voxels, detail, kMaxSurfaceReach}, view,
                             materials().appearances);
    }

    /// Returns how many meshes changed.
    size_t finish(const std::shared_ptr<Round>& round) {
        run_round(round, workers, [] {});
        workers.run_all();
        const std::optional<Publication> publication = composer.conclude(*round);
        if (!publication) return 0;
        for (const BlockChange& change : publication->blocks) stage.prepare(change);
        for (const PatchChange& change : publication->patches) stage.prepare(change);
        stage.swap(*publication);
        return publication->blocks.size() + publication->patches.size();
    }

    size_t show(const View& view = view_from({0, 100, 0})) {
        size_t changes = finish(plan(view));
        while (composer.unfinished()) changes += finish(plan(view));
        return changes;
    }
};

/// A Terrain whose workers and messages a test holds in its hand.
struct Connection {
    ManualExecutor workers, disk;
    std::deque<Outgoing> sent;
    Terrain terrain;
    View view = view_from({0, 60, 0});
    double now = 0;

    explicit Connection(Detail detail = {})
        : terrain({.player = "ann",
                   .materials = materials(),
                   .detail = detail,
                   .send = [this](const Outgoing& message) { sent.push_back(message); }},
                  workers, disk) {}

    void hear(std::string message) { terrain.receive(kChannel, "", std::move(message)); }
    void update() { terrain.update(view, {0, 1, 0}, now); }

    /// One frame with all the time in the world.
    void frame(Stage& stage) {
        update();
        do {
            workers.run_all();
        } while (terrain.publish(stage, [] { return true; }));
    }

    std::vector<TileKey> take_requests() {
        std::vector<TileKey> keys;
        for (const Outgoing& message : std::exchange(sent, {})) {
            if (const std::optional<TileKey> key = requested_key(message)) keys.push_back(*key);
        }
        return keys;
    }
};

}  // namespace goanna::far::fixtures
