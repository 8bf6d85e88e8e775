#pragma once

#include "render/mesh_table.h"
#include "render/program.h"

namespace goanna::render {

constexpr size_t kSoftwarePortionQuads = 4000;

/// A pass's program, and its twin for meshes that are fading.
struct PassPrograms {
    PassPrograms(const ShaderLibrary& shaders, const std::string& name,
                 ShaderLibrary::Defines defines);

    Program steady, fading;
    GLint fade_uniform = -1;
};

/// The quads of one pass, drawn in as few calls as their pages and fades allow.
class DrawList {
public:
    /// A software renderer does best with the nearest meshes first, whatever their page, and in
    /// portions, so that it fills one while it sets up the next.
    void tune_for_software() { software_ = true; }
    void clear() { items_.clear(); }
    /// Meshes are drawn by rising `order` within a page.
    void add(const StagedMesh& mesh, int group, glm::vec2 fade, float order);
    /// With `strict_order`, across pages too, as blending needs. Returns the number of quads.
    size_t draw(const QuadArena& arena, const PassPrograms& programs, bool strict_order = false);

private:
    struct Item {
        glm::vec2 fade;
        float order;
        QuadArena::Range range;
    };

    bool software_ = false;
    std::vector<Item> items_;
    std::vector<GLsizei> counts_;
    std::vector<GLint> base_vertices_;
    std::vector<const void*> offsets_;
};

}  // namespace goanna::render
