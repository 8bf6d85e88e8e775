#include "render/quad_arena.h"

#include <algorithm>

namespace goanna::render {
namespace {

/// Small enough that making one is no hitch, even where the driver clears it.
constexpr size_t kPageBytes = size_t{1} << 20;

}  // namespace

QuadArena::QuadArena(size_t quad_bytes, std::function<void(const Page&)> describe)
    : quad_bytes_(quad_bytes), describe_(std::move(describe)) {
    std::vector<uint16_t> indices;
    for (uint32_t quad = 0; quad < kMaxQuadsPerDraw; ++quad) {
        for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) indices.push_back(quad * 4 + corner);
    }
    glBindBuffer(GL_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ARRAY_BUFFER, indices.size() * sizeof(uint16_t), indices.data(),
                 GL_STATIC_DRAW);
}

QuadArena::Range QuadArena::allocate(uint32_t quads) {
    for (uint32_t index = 0; index < pages_.size(); ++index) {
        if (!pages_[index]) continue;
        if (const auto first = pages_[index]->ranges.allocate(quads)) return {index, *first, quads};
    }
    auto slot = std::find(pages_.begin(), pages_.end(), nullptr);
    if (slot == pages_.end()) slot = pages_.emplace(slot);
    *slot = make_page(std::max<uint32_t>(quads, kPageBytes / quad_bytes_));
    return {static_cast<uint32_t>(slot - pages_.begin()), *(*slot)->ranges.allocate(quads), quads};
}

void QuadArena::write(Range range, const void* quads) {
    glBindBuffer(GL_ARRAY_BUFFER, pages_[range.page]->buffer.name());
    glBufferSubData(GL_ARRAY_BUFFER, range.first * quad_bytes_, range.count * quad_bytes_, quads);
}

void QuadArena::release(Range range) {
    std::unique_ptr<Page>& page = pages_[range.page];
    page->ranges.release(range.first, range.count);
    if (page->ranges.unused()) page.reset();
}

size_t QuadArena::bytes() const {
    size_t total = 0;
    for (const auto& page : pages_) total += page ? page->bytes : 0;
    return total;
}

std::unique_ptr<QuadArena::Page> QuadArena::make_page(uint32_t quads) const {
    auto page = std::make_unique<Page>(Page{RangeAllocator(quads), quads * quad_bytes_});
    glBindVertexArray(page->vertex_array.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBindBuffer(GL_ARRAY_BUFFER, page->buffer.name());
    glBufferData(GL_ARRAY_BUFFER, page->bytes, nullptr, GL_DYNAMIC_DRAW);
    describe_(*page);
    return page;
}

}  // namespace goanna::render
