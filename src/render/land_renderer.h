#pragma once

#include "far/publication.h"
#include "render/atlas.h"
#include "render/camera.h"
#include "render/draw_list.h"
#include "render/quad_sieve.h"
#include "render/renderer.h"

namespace goanna::render {

/// Holds the published meshes of near blocks and far patches, and draws them.
class LandRenderer final : public far::Stage {
public:
    LandRenderer(const ShaderLibrary& shaders, const RendererOptions& options);

    void set_atlas(const Atlas& atlas);

    void prepare(const far::BlockChange& change) override;
    void prepare(const far::PatchChange& change) override;
    void swap(const far::Publication& publication) override;

    /// Picks what the next passes draw: what is in view, not behind a ridge, within `reach` on the
    /// level and within `sight` in any direction.
    void cull(const Camera& camera, float reach, float sight, double now);
    /// In place of cull(): has the next passes use every program once, on nothing, so that a
    /// driver that compiles on first use does not do so in play.
    void pick_every_program();
    void draw_opaque();
    void draw_water();
    /// Of near water or of what blends, and nothing else of it.
    void draw_depth(mesh::Pass pass);
    void draw_blended();
    /// Into a ShadowMap: near blocks, whatever cull() picked.
    void draw_casters(const ShadowCascade& cascade);

    /// Bounds on the distance of what cull() picked.
    float nearest_water() const { return nearest_water_; }
    float nearest_blended() const { return nearest_blended_; }
    float farthest_blended() const { return farthest_blended_; }
    std::optional<float> top_around(glm::vec3 place) const;

    bool fading() const { return faded_until_ < last_swap_; }
    LandCounts counts() const;

private:
    void pick_block(const StagedMesh& mesh, glm::vec2 fade, const far::View& view);
    void pick_patch(const StagedMesh& mesh, glm::vec2 fade, const far::View& view,
                    const QuadSieve& sieve);
    void stage_sifted(std::span<const far::Quad> quads, glm::vec2 fade, float order);
    void note_see_through(const StagedMesh& block, const far::View& view);

    RendererOptions options_;
    Buffer atlas_texels_, atlas_entries_;
    Texture atlas_, atlas_index_;
    QuadArena block_arena_, patch_arena_;
    MeshTable<Vec3i, Vec3iHash> blocks_{block_arena_};
    MeshTable<far::TileKey, far::TileKeyHash> patches_{patch_arena_};

    std::array<PassPrograms, mesh::kPassCount> block_programs_;
    PassPrograms land_programs_, water_programs_, depth_programs_;
    std::array<DrawList, mesh::kPassCount> block_lists_;
    DrawList land_list_, water_list_;
    /// For the opaque and the cutout pass; none unless there are shadows.
    std::vector<PassPrograms> caster_programs_;
    DrawList caster_list_;
    /// With their horizontal distances.
    std::vector<std::pair<float, const StagedMesh*>> candidates_;
    Skyline skyline_;
    /// What the sieve has let through in this frame, and where that lies on the GPU.
    std::vector<far::Quad> sifted_;
    std::vector<QuadArena::Range> sifted_ranges_;

    double now_ = 0, last_swap_ = -1;
    /// Fades that began no later than this are over.
    double faded_until_ = -1;
    size_t quads_drawn_ = 0, quads_sorted_ = 0;
    float nearest_water_ = 0, nearest_blended_ = 0, farthest_blended_ = 0;
};

}  // namespace goanna::render
