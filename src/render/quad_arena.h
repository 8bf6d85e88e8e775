#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "render/gl_objects.h"
#include "render/range_allocator.h"

namespace goanna::render {

/// One draw covers at most this many quads, so that indices fit 16 bits.
constexpr uint32_t kMaxQuadsPerDraw = 16384;

/// Quads of one format, in buffers that many meshes share. It grows a page at a time, so nothing is
/// ever copied, and frees a page that falls empty.
class QuadArena {
public:
    struct Page {
        RangeAllocator ranges;
        size_t bytes = 0;
        Buffer buffer;
        VertexArray vertex_array;
        /// For a format that shaders read as a texture.
        Texture texture;
    };

    struct Range {
        uint32_t page = 0, first = 0, count = 0;
    };

    /// `describe` tells OpenGL of the format, with a new page's buffer and vertex array bound.
    QuadArena(size_t quad_bytes, std::function<void(const Page&)> describe);

    Range allocate(uint32_t quads);
    void write(Range range, const void* quads);
    void release(Range range);

    const Page& page(uint32_t index) const { return *pages_[index]; }
    size_t bytes() const;

private:
    std::unique_ptr<Page> make_page(uint32_t quads) const;

    size_t quad_bytes_;
    std::function<void(const Page&)> describe_;
    Buffer indices_;
    /// Null where one was freed.
    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace goanna::render
