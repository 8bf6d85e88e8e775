#pragma once

#include <span>
#include <unordered_map>

#include "media/picture.h"
#include "render/gl_objects.h"

struct ImDrawData;

namespace goanna::render {

/// Past it, the pictures that the last frame did not use leave the GPU.
constexpr size_t kMaxOverlayTextureBytes = 128 << 20;

/// Draws the interface through Dear ImGui's back end, and keeps its pictures on the GPU.
class OverlayRenderer {
public:
    /// Throws Error.
    OverlayRenderer();
    ~OverlayRenderer();

    /// Each command's texture is an index into `pictures`.
    void draw(ImDrawData& overlay, std::span<const media::Picture> pictures);
    /// Straight on the window, for a frame that has no world under it.
    void draw_on_window(ImDrawData& overlay, std::span<const media::Picture> pictures);

private:
    struct Uploaded {
        std::weak_ptr<const media::Image> image;
        unsigned revision = 0;
        Texture texture;
        size_t bytes = 0;
        bool used = false;
    };

    GLuint texture_of(const media::Picture& picture);

    std::unordered_map<const media::Image*, Uploaded> textures_;
};

}  // namespace goanna::render
