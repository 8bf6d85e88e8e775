#include "render/frame_target.h"

#include <algorithm>

#include "base/error.h"

namespace goanna::render {

FrameTarget::FrameTarget(glm::ivec2 size, bool like_window) : size_(size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    const auto attach = [&](const Texture& texture, GLenum point, GLint storage, GLenum format,
                            GLenum type) {
        bind(Unit::scratch, GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, storage, size.x, size.y, 0, format, type, nullptr);
        set_sampling(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture.name(), 0);
    };
    if (like_window && epoxy_gl_version() >= 43 &&
        epoxy_has_gl_extension("GL_MESA_framebuffer_flip_y")) {
        glFramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
        attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE);
    } else {
        attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
    }
    attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT);
    glBindTexture(GL_TEXTURE_2D, 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Error("the graphics driver cannot draw a frame of {}x{}; choose a smaller --size",
                    size.x, size.y);
    }
}

void FrameTarget::resume() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_.x, size_.y);
}

void FrameTarget::begin() const {
    resume();
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glClear(GL_DEPTH_BUFFER_BIT);
}

void FrameTarget::copy_to_window(glm::ivec2 window_size) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, window_size.x, window_size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

media::Image FrameTarget::read_colour() const {
    media::Image image{size_.x, size_.y, std::vector<Rgba>(size_.x * size_.y)};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int y = 0; y < size_.y / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size_.x, &image.at(0, size_.y - 1 - y));
    }
    for (Rgba& pixel : image.pixels) pixel.a = 255;
    return image;
}

std::vector<float> FrameTarget::read_depth() const {
    std::vector<float> depths(size_.x * size_.y);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, size_.x, size_.y, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    return depths;
}

}  // namespace goanna::render
