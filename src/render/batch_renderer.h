#pragma once

#include <span>
#include <unordered_map>

#include "render/program.h"
#include "render/renderer.h"

namespace goanna::render {

/// Past it, the textures that the last frame did not use leave the GPU.
constexpr size_t kMaxBatchTextureBytes = 256 << 20;

/// Streams a frame's batches into one buffer, and draws neighbours that are alike in one call.
class BatchRenderer {
public:
    /// In the order in which they are drawn.
    enum class Pass : uint8_t { unseen, solid, see_through, hand };

    BatchRenderer(const ShaderLibrary& shaders, const RendererOptions& options);

    /// The batches must outlive the frame's calls of draw().
    void prepare(std::span<const Batch> batches, const Camera& camera);
    bool has(Pass pass) const;
    /// No vertex of the see-through pass is farther from the eye.
    float farthest_see_through() const { return farthest_see_through_; }
    /// Sets the state that it needs, and leaves the blend function at premultiplied alpha.
    void draw(Pass pass);
    /// Into a ShadowMap.
    void draw_casters();

private:
    struct Run {
        Pass pass;
        /// Within the pass.
        float order;
        const Batch* batch;
        size_t first_index = 0, index_count = 0;
    };
    struct Shader {
        Program program;
        GLint lens, blending;
    };
    struct Uploaded {
        std::weak_ptr<const media::Image> image;
        Texture texture;
        size_t bytes = 0;
        uint64_t last_frame = 0;
    };

    static Shader build(const ShaderLibrary& shaders, const ShaderLibrary::Defines& defines);
    Run place(const Batch& batch, const Camera& camera) const;
    void append(const Batch& batch, const Camera& camera);
    void draw_run(const Run& run);
    void bind_image(const std::shared_ptr<const media::Image>& image);
    void forget_textures();

    /// Whether effects must write no depth.
    bool world_depth_only_;
    /// Without and with the atlas. The parted ones heed the WaterSide.
    std::array<Shader, 2> whole_shaders_, parted_shaders_;
    Shader masked_shader_;
    /// Likewise; none unless there are shadows.
    std::vector<Shader> caster_shaders_;
    VertexArray vertex_array_;
    Buffer vertex_buffer_, index_buffer_;
    std::shared_ptr<const media::Image> white_;
    std::unordered_map<const media::Image*, Uploaded> textures_;
    uint64_t frame_ = 0;
    float hand_magnification_ = 1, farthest_see_through_ = 0;
    Triangles stream_;
    std::vector<Run> runs_;
};

}  // namespace goanna::render
