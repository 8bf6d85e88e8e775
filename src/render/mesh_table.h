#pragma once

#include <algorithm>
#include <array>
#include <glm/vec2.hpp>
#include <optional>
#include <unordered_map>

#include "base/coords.h"
#include "far/patch_mesh.h"
#include "render/quad_arena.h"

namespace goanna::render {

class BlendedQuads;

constexpr double kFadeSeconds = 0.3;

/// A mesh on the GPU: groups of quads, one after another in one range.
struct StagedMesh {
    static constexpr double kNever = 1e18;

    QuadArena::Range range;
    std::array<uint32_t, 16> group_ends{};
    far::Box bounds{};
    /// Of a patch: what culling needs of it.
    struct Patch {
        /// As in far::RockTops, but with this many squares across.
        int squares;
        std::vector<int16_t> rock_tops;
        /// Those of its land, if they are to be culled one by one. The GPU then lacks them.
        std::vector<far::Quad> quads;
        /// Where each face's quads start among those, and where the last ends.
        std::array<uint32_t, kFaceCount + 1> face_starts{};
    };
    std::shared_ptr<const Patch> patch;
    /// Of a block that has such. They end its range.
    std::shared_ptr<BlendedQuads> blended;
    /// When it began to fade in, and out.
    double born = 0, died = kNever;

    size_t quads() const { return range.count + (patch ? patch->quads.size() : 0); }
    uint32_t group_start(int group) const { return group == 0 ? 0 : group_ends[group - 1]; }
    /// The range of dither thresholds at which it shows.
    glm::vec2 fade(double now, double faded_until) const {
        const auto progress = [&](double since) {
            return since <= faded_until ? 1.F
                                        : std::clamp<float>((now - since) / kFadeSeconds, 0, 1);
        };
        return {progress(died), progress(born)};
    }
};

/// The meshes of one layer: hidden, shown or fading out.
template <typename Key, typename Hash>
class MeshTable {
public:
    explicit MeshTable(QuadArena& arena) : arena_(arena) {}

    /// One with no quads takes the key's mesh away.
    void prepare(Key key, const StagedMesh& mesh) { hidden_.emplace_back(key, mesh); }

    void swap(double now) {
        for (auto& [key, mesh] : hidden_) {
            take_down(key, now);
            if (mesh.quads() == 0) continue;
            mesh.born = now;
            quads_ += mesh.quads();
            places_[key] = shown_.size();
            shown_.push_back(mesh);
            keys_.push_back(key);
        }
        hidden_.clear();
    }

    /// Frees what began to fade out no later than this.
    void retire(double until) {
        std::erase_if(dying_, [&](const StagedMesh& mesh) {
            if (mesh.died <= until && mesh.range.count > 0) arena_.release(mesh.range);
            return mesh.died <= until;
        });
    }

    const std::vector<StagedMesh>& shown() const { return shown_; }
    const std::vector<StagedMesh>& dying() const { return dying_; }
    size_t quads() const { return quads_; }

private:
    void take_down(Key key, double now) {
        const auto found = places_.find(key);
        if (found == places_.end()) return;
        const size_t place = found->second;
        quads_ -= shown_[place].quads();
        dying_.push_back(shown_[place]);
        dying_.back().died = now;

        shown_[place] = shown_.back();
        keys_[place] = keys_.back();
        places_[keys_[place]] = place;
        places_.erase(key);
        shown_.pop_back();
        keys_.pop_back();
    }

    QuadArena& arena_;
    std::vector<std::pair<Key, StagedMesh>> hidden_;
    /// Dense, as every frame walks it.
    std::vector<StagedMesh> shown_, dying_;
    std::vector<Key> keys_;
    std::unordered_map<Key, size_t, Hash> places_;
    size_t quads_ = 0;
};

}  // namespace goanna::render
