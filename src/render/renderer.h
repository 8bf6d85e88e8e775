#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "far/publication.h"
#include "far/shade_map.h"
#include "media/picture.h"
#include "render/atlas.h"
#include "render/atmosphere.h"
#include "render/batch.h"
#include "render/camera.h"
#include "render/shadow_cascade.h"

struct ImDrawData;

namespace goanna::render {

struct RendererOptions {
    std::filesystem::path shader_folder;
    /// Whether one level of detail dissolves into the next.
    bool cross_fade = true;
    /// Shade and haze for each pixel, and blended mipmaps. They cost a software renderer dearly.
    bool per_pixel = true;
    /// Whether nodes and objects may cast shadows. They then have per-pixel light too.
    bool shadows = false;
    /// Whether the CPU does the drawing.
    bool software = false;
    /// Whether to use ARB_clip_control where the driver has it.
    bool clip_control = true;
    /// Whether read_depth() will be called, and must not see effects or the hand.
    bool reads_depth = false;
};

struct Scene {
    Camera camera;
    Atmosphere atmosphere;
    /// Seconds.
    double time = 0;
    /// The debug view: near blocks green, voxel patches orange, surface patches blue.
    bool tint_layers = false;
    std::vector<Batch> batches;
};

struct LandCounts {
    size_t blocks = 0, block_quads = 0, patches = 0, patch_quads = 0;
    size_t quads_drawn = 0, gpu_bytes = 0;
};

/// Distances along each pixel's ray, 0 for sky; bottom row first.
struct DepthImage {
    int width = 0, height = 0;
    std::vector<float> distances;
};

/// Draws frames into a buffer of its own (doc/rendering.md). Needs a Window and an ImGui context.
class Renderer {
public:
    /// Throws Error.
    explicit Renderer(const RendererOptions& options);
    ~Renderer();

    void set_atlas(const Atlas& atlas);
    void set_shade(const far::ShadeMap& shade);
    far::Stage& stage();

    /// Once, after set_atlas(): makes the driver compile now what it would compile in play.
    void warm_up(glm::ivec2 size);
    void draw(const Scene& scene);
    /// A frame with no world in it.
    void draw_blank(glm::ivec2 size);
    void draw_overlay(ImDrawData& overlay, std::span<const media::Picture> pictures);
    void copy_to_window(glm::ivec2 window_size);

    // Of the last frame.
    media::Image read_colour() const;
    DepthImage read_depth() const;

    /// The view from the light in which something must be to cast a shadow, if anything does.
    std::optional<ShadowCascade> shadow_view(const Scene& scene) const;
    bool fading() const;
    LandCounts counts() const;
    /// The top of what is drawn within a block's width of a place, if far terrain is drawn there.
    std::optional<float> land_top(glm::vec3 place) const;

private:
    void draw_passes(const Scene& scene);

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::render
