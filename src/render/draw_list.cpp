#include "render/draw_list.h"

#include <tuple>

namespace goanna::render {

PassPrograms::PassPrograms(const ShaderLibrary& shaders, const std::string& name,
                           ShaderLibrary::Defines defines)
    : steady(shaders.build(name + ".vert", name + ".frag", defines)) {
    defines.emplace_back("FADING");
    fading = shaders.build(name + ".vert", name + ".frag", defines);
    fade_uniform = glGetUniformLocation(fading.name(), "fade");
}

void DrawList::add(const StagedMesh& mesh, int group, glm::vec2 fade, float order) {
    const uint32_t start = mesh.group_start(group);
    const QuadArena::Range range{mesh.range.page, mesh.range.first + start,
                                 mesh.group_ends[group] - start};
    if (range.count == 0) return;
    if (!items_.empty()) {
        Item& last = items_.back();
        if (last.range.page == range.page && last.range.first + last.range.count == range.first &&
            last.fade == fade && last.order == order) {
            last.range.count += range.count;
            return;
        }
    }
    items_.push_back({fade, order, range});
}

size_t DrawList::draw(const QuadArena& arena, const PassPrograms& programs, bool strict_order) {
    const auto batch = [](const Item& item) {
        return std::tuple(item.fade.x, item.fade.y, item.range.page);
    };
    std::ranges::sort(items_, [&](const Item& a, const Item& b) {
        return strict_order || software_ || batch(a) == batch(b) ? a.order < b.order
                                                                 : batch(a) < batch(b);
    });

    size_t quads = 0, flushed = 0;
    const auto is_portion = [&] { return software_ && quads >= flushed + kSoftwarePortionQuads; };
    for (auto item = items_.begin(); item != items_.end();) {
        const Item& first = *item;
        counts_.clear();
        base_vertices_.clear();
        for (; item != items_.end() && batch(*item) == batch(first) && !is_portion(); ++item) {
            quads += item->range.count;
            for (uint32_t done = 0; done < item->range.count; done += kMaxQuadsPerDraw) {
                counts_.push_back(6 * std::min(item->range.count - done, kMaxQuadsPerDraw));
                base_vertices_.push_back(4 * (item->range.first + done));
            }
        }
        const bool steady = first.fade == glm::vec2(0, 1);
        glUseProgram((steady ? programs.steady : programs.fading).name());
        if (!steady) glUniform2f(programs.fade_uniform, first.fade.x, first.fade.y);
        const QuadArena::Page& page = arena.page(first.range.page);
        glBindVertexArray(page.vertex_array.name());
        glActiveTexture(GL_TEXTURE0 + static_cast<int>(Unit::quads));
        glBindTexture(GL_TEXTURE_BUFFER, page.texture.name());
        offsets_.resize(counts_.size());
        glMultiDrawElementsBaseVertex(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_SHORT,
                                      offsets_.data(), counts_.size(), base_vertices_.data());
        if (is_portion()) {
            glFlush();
            flushed = quads;
        }
    }
    return quads;
}

}  // namespace goanna::render
