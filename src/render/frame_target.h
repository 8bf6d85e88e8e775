#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "media/image.h"
#include "render/gl_objects.h"

namespace goanna::render {

/// A colour buffer and a float depth buffer.
class FrameTarget {
public:
    /// `like_window` asks for the window's own order of rows and channels, which no caller can
    /// tell. A software renderer then shows a frame by copying its memory. Throws Error.
    explicit FrameTarget(glm::ivec2 size, bool like_window = false);

    glm::ivec2 size() const { return size_; }

    /// Draws here from now on, with depth cleared to infinitely far.
    void begin() const;
    /// Draws here from now on, over what is there.
    void resume() const;
    void bind_depth(Unit unit) const { bind(unit, GL_TEXTURE_2D, depth_); }
    void copy_to_window(glm::ivec2 window_size) const;
    media::Image read_colour() const;
    /// Bottom row first.
    std::vector<float> read_depth() const;

private:
    glm::ivec2 size_;
    Texture colour_, depth_;
    Framebuffer framebuffer_;
};

}  // namespace goanna::render
