#include "render/land_renderer.h"

#include <cstddef>
#include <glm/geometric.hpp>

#include "base/error.h"
#include "render/blended_quads.h"

namespace goanna::render {
namespace {

using mesh::Vertex;

/// A block's opaque and cutout passes have a group for each Face before that for all other quads.
constexpr int kUnsortedGroups[mesh::kPassCount] = {6, 13, 14, 15};

/// The fade of a mesh that is not fading.
constexpr glm::vec2 kWhole{0, 1};
constexpr float kCutoutAlpha = 0.5F, kSolidAlpha = 0.99F;
/// In nodes. A vertex names its block modulo 256, so one that a teleport has left much farther
/// behind would be drawn in the wrong place.
constexpr float kFarthestBlock = 1900;

constexpr int face_group(int pass, int face) {
    return kUnsortedGroups[pass] - kFaceCount + face;
}

void describe_vertices(const QuadArena::Page&) {
    const auto at = [](size_t offset) { return reinterpret_cast<const void*>(offset); };
    constexpr GLsizei kStride = sizeof(Vertex);
    glVertexAttribIPointer(0, 4, GL_SHORT, kStride, at(offsetof(Vertex, x)));
    glVertexAttribPointer(1, 2, GL_SHORT, GL_FALSE, kStride, at(offsetof(Vertex, u)));
    glVertexAttribIPointer(2, 4, GL_UNSIGNED_BYTE, kStride, at(offsetof(Vertex, block)));
    glVertexAttribPointer(3, 4, GL_UNSIGNED_BYTE, GL_TRUE, kStride, at(offsetof(Vertex, tint)));
    glVertexAttribPointer(4, 2, GL_UNSIGNED_BYTE, GL_TRUE, kStride, at(offsetof(Vertex, day)));
    glVertexAttribPointer(5, 2, GL_BYTE, GL_FALSE, kStride, at(offsetof(Vertex, normal_x)));
    for (GLuint attribute = 0; attribute <= 5; ++attribute) glEnableVertexAttribArray(attribute);
}

void describe_quads(const QuadArena::Page& page) {
    bind(Unit::quads, GL_TEXTURE_BUFFER, page.texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, page.buffer.name());
}

void set_least_alpha(const PassPrograms& cutout, float alpha) {
    for (const GLuint program : {cutout.steady.name(), cutout.fading.name()}) {
        glUseProgram(program);
        glUniform1f(glGetUniformLocation(program, "least_alpha"), alpha);
    }
}

/// A GPU draws hidden quads faster than the CPU could find them, so it gets a coarser skyline.
StagedMesh::Patch for_culling(const far::PatchMesh& mesh, bool software) {
    constexpr int kAcross = far::kRockSquaresAcross;
    const int squares = software ? kAcross : 2, side = kAcross / squares;
    StagedMesh::Patch patch{squares};
    patch.rock_tops.resize(static_cast<size_t>(squares) * squares, INT16_MAX);
    for (int i = 0; i < kAcross * kAcross; ++i) {
        int16_t& top = patch.rock_tops[i / kAcross / side * squares + i % kAcross / side];
        top = std::min(top, mesh.rock_tops[i]);
    }
    if (software) std::copy_n(mesh.group_ends.begin(), kFaceCount, patch.face_starts.begin() + 1);
    patch.quads.assign(mesh.quads.begin(), mesh.quads.begin() + patch.face_starts.back());
    return patch;
}

void add_rock(const StagedMesh& mesh, Skyline& skyline) {
    const int squares = mesh.patch->squares;
    const float side = (mesh.bounds.max.x - mesh.bounds.min.x) / squares;
    for (int i = 0; i < squares * squares; ++i) {
        const int16_t top = mesh.patch->rock_tops[i];
        if (top == INT16_MIN) continue;
        const glm::vec3 corner = mesh.bounds.min + side * glm::vec3(i % squares, 0, i / squares);
        skyline.add_ground({corner, {corner.x + side, top, corner.z + side}});
    }
}

}  // namespace

LandRenderer::LandRenderer(const ShaderLibrary& shaders, const RendererOptions& options)
    : options_(options),
      block_arena_(4 * sizeof(Vertex), describe_vertices),
      patch_arena_(sizeof(far::Quad), describe_quads),
      block_programs_{
          PassPrograms(shaders, "block", {}), PassPrograms(shaders, "block", {"CUTOUT"}),
          PassPrograms(shaders, "block", {"WATER"}), PassPrograms(shaders, "block", {"BLENDED"})},
      land_programs_(shaders, "patch", {}),
      water_programs_(shaders, "patch", {"WATER"}),
      depth_programs_(shaders, "block", {"DEPTH_ONLY"}) {
    if (options.shadows) {
        caster_programs_.push_back({shaders, "block", {"CASTING"}});
        caster_programs_.push_back({shaders, "block", {"CASTING", "CUTOUT"}});
    }
    if (!options.software) return;
    for (DrawList* list : {&block_lists_[mesh::kOpaque], &block_lists_[mesh::kCutout], &land_list_})
        list->tune_for_software();
}

void LandRenderer::set_atlas(const Atlas& atlas) {
    GLint most_texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    if (atlas.texels.size() > static_cast<size_t>(most_texels)) {
        throw Error("the game's textures need {} texels, and the graphics driver holds {}",
                    atlas.texels.size(), most_texels);
    }
    glBindBuffer(GL_TEXTURE_BUFFER, atlas_texels_.name());
    glBufferData(GL_TEXTURE_BUFFER, atlas.texels.size() * sizeof(Rgba), atlas.texels.data(),
                 GL_STATIC_DRAW);
    bind(Unit::atlas, GL_TEXTURE_BUFFER, atlas_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA8, atlas_texels_.name());

    glBindBuffer(GL_TEXTURE_BUFFER, atlas_entries_.name());
    glBufferData(GL_TEXTURE_BUFFER, atlas.index.size() * sizeof(Atlas::Entry), atlas.index.data(),
                 GL_STATIC_DRAW);
    bind(Unit::atlas_index, GL_TEXTURE_BUFFER, atlas_index_);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32UI, atlas_entries_.name());
}

void LandRenderer::prepare(const far::BlockChange& change) {
    StagedMesh staged;
    uint32_t quads = 0;
    for (int pass = 0; pass < mesh::kPassCount; ++pass) {
        for (int face = 0; pass < mesh::kWater && face < kFaceCount; ++face) {
            staged.group_ends[face_group(pass, face)] = quads + change.mesh.face_ends[pass][face];
        }
        staged.group_ends[kUnsortedGroups[pass]] = quads += change.mesh.passes[pass].size() / 4;
    }
    if (quads > 0) {
        staged.range = block_arena_.allocate(quads);
        QuadArena::Range part{staged.range.page, staged.range.first, 0};
        for (const std::vector<Vertex>& vertices : change.mesh.passes) {
            part.first += std::exchange(part.count, vertices.size() / 4);
            if (part.count > 0) block_arena_.write(part, vertices.data());
        }
    }
    const Vec3i corner = change.position * kBlockSize;
    const auto place = [&](const std::array<int16_t, 3>& units) {
        return glm::vec3(corner.x, corner.y, corner.z) +
               glm::vec3(units[0], units[1], units[2]) / float{mesh::kPositionUnitsPerNode};
    };
    staged.bounds = {place(change.mesh.low) - mesh::kWaveReach,
                     place(change.mesh.high) + mesh::kWaveReach};
    if (const auto& blended = change.mesh.passes[mesh::kBlended]; !blended.empty())
        staged.blended = std::make_shared<BlendedQuads>(change.position, blended);
    blocks_.prepare(change.position, staged);
}

void LandRenderer::prepare(const far::PatchChange& change) {
    StagedMesh staged{.bounds = change.mesh.bounds};
    staged.patch = std::make_shared<StagedMesh::Patch>(for_culling(change.mesh, options_.software));
    const uint32_t kept = staged.patch->quads.size();
    std::ranges::transform(change.mesh.group_ends, staged.group_ends.begin(),
                           [&](uint32_t end) { return end - std::min(end, kept); });
    if (change.mesh.quads.size() > kept) {
        staged.range = patch_arena_.allocate(change.mesh.quads.size() - kept);
        patch_arena_.write(staged.range, &change.mesh.quads[kept]);
    }
    patches_.prepare(change.key, staged);
}

void LandRenderer::swap(const far::Publication& publication) {
    if (publication.blocks.empty() && publication.patches.empty()) return;
    blocks_.swap(now_);
    patches_.swap(now_);
    last_swap_ = now_;
    // A pixel must never be ahead in a later publication than in an earlier one, so a change that
    // does not fade ends the fades before it.
    if (publication.notes.urgent || !options_.cross_fade) faded_until_ = now_;
}

void LandRenderer::cull(const Camera& camera, float reach, float sight, double now) {
    now_ = now;
    faded_until_ = std::max(faded_until_, now - kFadeSeconds);
    blocks_.retire(faded_until_);
    patches_.retire(faded_until_);

    for (DrawList& list : block_lists_) list.clear();
    land_list_.clear();
    water_list_.clear();
    quads_sorted_ = 0;
    nearest_water_ = nearest_blended_ = HUGE_VALF;
    farthest_blended_ = 0;

    const Frustum frustum(camera);
    const far::View view{.eye = camera.eye};
    candidates_.clear();
    for (const auto* meshes :
         {&blocks_.shown(), &blocks_.dying(), &patches_.shown(), &patches_.dying()}) {
        for (const StagedMesh& mesh : *meshes) {
            if (!frustum.touches(mesh.bounds)) continue;
            const float distance = view.horizontal_distance(mesh.bounds);
            const float farthest = mesh.patch ? sight : std::min(sight, kFarthestBlock);
            if (distance <= reach && view.distance(mesh.bounds) <= farthest)
                candidates_.emplace_back(distance, &mesh);
        }
    }
    std::ranges::sort(candidates_);

    skyline_.reset(view.eye);
    for (const auto& [distance, mesh] : candidates_) {
        if (mesh->patch && mesh->fade(now, faded_until_) == kWhole) add_rock(*mesh, skyline_);
    }
    skyline_.close();

    const QuadSieve sieve{view.eye, frustum, skyline_};
    const std::vector<QuadArena::Range> last_sifted = std::exchange(sifted_ranges_, {});
    sifted_.clear();
    for (const auto& [distance, mesh] : candidates_) {
        const glm::vec2 fade = mesh->fade(now, faded_until_);
        if (fade.x >= fade.y || skyline_.hides(mesh->bounds)) continue;
        mesh->patch ? pick_patch(*mesh, fade, view, sieve) : pick_block(*mesh, fade, view);
    }
    // Before all else, and in the order of sifting.
    stage_sifted(sifted_, kWhole, -static_cast<float>(sifted_.size()));
    // Only now, or a page would be freed and made anew in every frame.
    for (const QuadArena::Range& range : last_sifted) patch_arena_.release(range);
}

/// Opaque things go nearest first, so that less is painted over; see-through ones farthest first.
void LandRenderer::pick_block(const StagedMesh& mesh, glm::vec2 fade, const far::View& view) {
    const float distance = view.distance(mesh.bounds);
    for (int pass = 0; pass < mesh::kPassCount; ++pass) {
        DrawList& list = block_lists_[pass];
        for (int face = 0; pass < mesh::kWater && face < kFaceCount; ++face) {
            if (may_face_eye(face, mesh.bounds, view.eye))
                list.add(mesh, face_group(pass, face), fade, distance);
        }
        list.add(mesh, kUnsortedGroups[pass], fade, pass >= mesh::kWater ? -distance : distance);
    }
    note_see_through(mesh, view);
}

void LandRenderer::pick_patch(const StagedMesh& mesh, glm::vec2 fade, const far::View& view,
                              const QuadSieve& sieve) {
    const float distance = view.distance(mesh.bounds);
    const std::span<const far::Quad> quads = mesh.patch->quads;
    const auto& starts = mesh.patch->face_starts;
    std::vector<far::Quad> fading;
    for (int face = 0; face < kFaceCount; ++face) {
        if (!may_face_eye(face, mesh.bounds, view.eye)) continue;
        land_list_.add(mesh, face, fade, distance);
        sieve.sift(quads.first(starts[face + 1]).subspan(starts[face]),
                   fade == kWhole ? sifted_ : fading);
    }
    stage_sifted(fading, fade, distance);
    land_list_.add(mesh, far::kLightGroup, fade, distance);
    water_list_.add(mesh, far::kWaterGroup, fade, -distance);
}

void LandRenderer::stage_sifted(std::span<const far::Quad> quads, glm::vec2 fade, float order) {
    for (size_t done = 0; done < quads.size(); done += kSoftwarePortionQuads) {
        const uint32_t count = std::min(quads.size() - done, kSoftwarePortionQuads);
        const StagedMesh portion{.range = patch_arena_.allocate(count), .group_ends = {count}};
        patch_arena_.write(portion.range, &quads[done]);
        land_list_.add(portion, 0, fade, order + static_cast<float>(done));
        sifted_ranges_.push_back(portion.range);
    }
}

void LandRenderer::note_see_through(const StagedMesh& block, const far::View& view) {
    const auto& ends = block.group_ends;
    const uint32_t water_end = ends[kUnsortedGroups[mesh::kWater]];
    if (water_end > ends[kUnsortedGroups[mesh::kCutout]])
        nearest_water_ = std::min(nearest_water_, view.distance(block.bounds));
    if (!block.blended) return;
    nearest_blended_ = std::min(nearest_blended_, view.distance(block.bounds));
    const glm::vec3 reach = glm::max(view.eye - block.bounds.min, block.bounds.max - view.eye);
    farthest_blended_ = std::max(farthest_blended_, glm::length(reach));

    if (quads_sorted_ >= kMaxQuadsSortedPerFrame) return;
    const glm::ivec3 eye = glm::floor(view.eye);
    const std::vector<Vertex> sorted = block.blended->sort_for({eye.x, eye.y, eye.z});
    if (sorted.empty()) return;
    const QuadArena::Range& range = block.range;
    block_arena_.write({range.page, range.first + water_end, range.count - water_end},
                       sorted.data());
    quads_sorted_ += sorted.size() / 4;
}

void LandRenderer::pick_every_program() {
    nearest_water_ = 0;
    farthest_blended_ = 1;
    const auto pick_nothing = [](QuadArena& arena, DrawList& list) {
        const std::array<Vertex, 4> no_area{};
        const StagedMesh mesh{.range = arena.allocate(1), .group_ends = {1}};
        arena.write(mesh.range, no_area.data());
        list.clear();
        for (const float shown : {0.5F, 1.F}) list.add(mesh, 0, {0, shown}, 0);
    };
    for (DrawList& list : block_lists_) pick_nothing(block_arena_, list);
    pick_nothing(patch_arena_, land_list_);
    pick_nothing(patch_arena_, water_list_);
}

void LandRenderer::draw_opaque() {
    const PassPrograms& cutout = block_programs_[mesh::kCutout];
    quads_drawn_ = block_lists_[mesh::kOpaque].draw(block_arena_, block_programs_[mesh::kOpaque]);
    set_least_alpha(cutout, kCutoutAlpha);
    quads_drawn_ += block_lists_[mesh::kCutout].draw(block_arena_, cutout);
    // The solid texels of what blends hide what is drawn later, and show in depth images.
    set_least_alpha(cutout, kSolidAlpha);
    quads_drawn_ += block_lists_[mesh::kBlended].draw(block_arena_, cutout);
    quads_drawn_ += land_list_.draw(patch_arena_, land_programs_);
}

void LandRenderer::draw_water() {
    quads_drawn_ += water_list_.draw(patch_arena_, water_programs_);
    quads_drawn_ +=
        block_lists_[mesh::kWater].draw(block_arena_, block_programs_[mesh::kWater], true);
}

void LandRenderer::draw_depth(mesh::Pass pass) {
    block_lists_[pass].draw(block_arena_, depth_programs_);
}

void LandRenderer::draw_blended() {
    quads_drawn_ +=
        block_lists_[mesh::kBlended].draw(block_arena_, block_programs_[mesh::kBlended], true);
}

void LandRenderer::draw_casters(const ShadowCascade& cascade) {
    for (const int pass : {mesh::kOpaque, mesh::kCutout, mesh::kBlended}) {
        caster_list_.clear();
        for (const StagedMesh& mesh : blocks_.shown()) {
            if (!cascade.touches(mesh.bounds)) continue;
            for (int face = 0; pass < mesh::kWater && face < kFaceCount; ++face) {
                const Vec3i normal = kFaceNormals[face];
                if (glm::dot(glm::vec3(normal.x, normal.y, normal.z), cascade.to_light()) > 0)
                    caster_list_.add(mesh, face_group(pass, face), kWhole, 0);
            }
            caster_list_.add(mesh, kUnsortedGroups[pass], kWhole, 0);
        }
        const PassPrograms& programs = caster_programs_[pass == mesh::kOpaque ? 0 : 1];
        set_least_alpha(programs, pass == mesh::kBlended ? kSolidAlpha : kCutoutAlpha);
        caster_list_.draw(block_arena_, programs);
    }
}

std::optional<float> LandRenderer::top_around(glm::vec3 place) const {
    const far::View view{.eye = place};
    std::optional<float> top;
    for (const auto* meshes : {&patches_.shown(), &blocks_.shown()}) {
        for (const StagedMesh& mesh : *meshes) {
            if (view.horizontal_distance(mesh.bounds) <= kBlockSize)
                top = std::max(top.value_or(mesh.bounds.max.y), mesh.bounds.max.y);
        }
        if (!top) break;
    }
    return top;
}

LandCounts LandRenderer::counts() const {
    return {.blocks = blocks_.shown().size(),
            .block_quads = blocks_.quads(),
            .patches = patches_.shown().size(),
            .patch_quads = patches_.quads(),
            .quads_drawn = quads_drawn_,
            .gpu_bytes = block_arena_.bytes() + patch_arena_.bytes()};
}

}  // namespace goanna::render
