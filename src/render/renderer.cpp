#include "render/renderer.h"

#include <backends/imgui_impl_opengl3.h>

#include <glm/geometric.hpp>

#include "base/error.h"
#include "render/cloud_noise.h"
#include "render/frame_target.h"
#include "render/frame_uniforms.h"
#include "render/land_renderer.h"

namespace goanna::render {
namespace {

ShaderLibrary set_up_depth(const RendererOptions& options) {
    if (options.clip_control && epoxy_has_gl_extension("GL_ARB_clip_control")) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        return {options.shader_folder, {}};
    }
    return {options.shader_folder, {"NO_CLIP_CONTROL"}};
}

void enable(GLenum capability, bool on) {
    if (on) return glEnable(capability);
    glDisable(capability);
}

}  // namespace

struct Renderer::State {
    explicit State(const RendererOptions& options)
        : shaders(set_up_depth(options)), land(shaders, options) {}

    void resize(glm::ivec2 size) {
        if (picture && picture->size() == size) return;
        opaque.emplace(size);
        picture.emplace(size);
    }

    void cover_frame(const Program& program) const {
        glUseProgram(program.name());
        glBindVertexArray(no_vertices.name());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    ShaderLibrary shaders;
    LandRenderer land;
    Program shade_land = shaders.build("screen.vert", "land.frag");
    Program day_sky = shaders.build("screen.vert", "sky.frag");
    Program night_sky = shaders.build("screen.vert", "sky.frag", {"NIGHT"});
    Program clouds = shaders.build("screen.vert", "clouds.frag");
    VertexArray no_vertices;
    Buffer uniforms;
    Texture shade_map, cloud_noise;
    FrameUniforms::ShadeOrigins shade_origins{};
    /// The first holds opaque land before shade and haze; the second's depth is the water's.
    std::optional<FrameTarget> opaque, picture;
    Scene last_scene;
};

Renderer::Renderer(const RendererOptions& options) : state_(std::make_unique<State>(options)) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    bind(Unit::cloud_noise, GL_TEXTURE_2D, state_->cloud_noise);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, kCloudNoiseSize, kCloudNoiseSize, 0, GL_RG,
                 GL_UNSIGNED_BYTE, make_cloud_noise().data());
    glGenerateMipmap(GL_TEXTURE_2D);
    set_sampling(GL_TEXTURE_2D,
                 options.blend_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST,
                 GL_LINEAR, GL_REPEAT);

    constexpr int kSize = far::ShadeMap::kSize, kLevels = far::ShadeMap::kLevels;
    bind(Unit::shade_map, GL_TEXTURE_2D_ARRAY, state_->shade_map);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RG8, kSize, kSize, kLevels, 0, GL_RG, GL_UNSIGNED_BYTE,
                 std::vector<far::ShadeMap::Texel>(kSize * kSize * kLevels).data());
    set_sampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);

    glActiveTexture(GL_TEXTURE0);
    if (!ImGui_ImplOpenGL3_Init("#version 330 core"))
        throw Error("cannot load libGL; install libgl1");
    ImGui_ImplOpenGL3_NewFrame();
}

Renderer::~Renderer() {
    ImGui_ImplOpenGL3_Shutdown();
}

void Renderer::set_atlas(const Atlas& atlas) {
    state_->land.set_atlas(atlas);
}

void Renderer::set_shade(const far::ShadeMap& shade) {
    bind(Unit::shade_map, GL_TEXTURE_2D_ARRAY, state_->shade_map);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, far::ShadeMap::kSize, far::ShadeMap::kSize,
                    far::ShadeMap::kLevels, GL_RG, GL_UNSIGNED_BYTE, shade.texels.data());
    state_->shade_origins = shade.origins;
}

far::Stage& Renderer::stage() {
    return state_->land;
}

void Renderer::warm_up(glm::ivec2 size) {
    Scene scene{.camera = {.size = size}};
    scene.atmosphere.clouds.cover = 0.5F;
    state_->land.pick_every_program();
    for (const float stars : {0.F, 1.F}) {
        scene.atmosphere.stars = stars;
        draw_passes(scene);
    }
}

void Renderer::draw(const Scene& scene) {
    const Atmosphere& air = scene.atmosphere;
    state_->land.cull(scene.camera, std::min(air.reach, air.fog_distance), scene.time);
    draw_passes(scene);
}

void Renderer::draw_passes(const Scene& scene) {
    State& state = *state_;
    const Atmosphere& air = scene.atmosphere;
    state.last_scene = scene;
    state.resize(scene.camera.size);
    const FrameUniforms uniforms(scene, state.shade_origins);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, state.uniforms.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);

    const auto set_state = [](bool depth_test, bool cull, bool blend) {
        enable(GL_DEPTH_TEST, depth_test);
        enable(GL_CULL_FACE, cull);
        enable(GL_BLEND, blend);
    };
    glDepthFunc(GL_GEQUAL);  // an overlay lies in the plane of its face
    glFrontFace(GL_CW);      // the world is left-handed
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);

    state.opaque->begin();
    set_state(true, true, false);
    state.land.draw_opaque();

    state.picture->begin();
    bind(Unit::scene_colour, GL_TEXTURE_2D, state.opaque->colour());
    bind(Unit::scene_depth, GL_TEXTURE_2D, state.opaque->depth());
    set_state(false, false, false);
    state.cover_frame(state.shade_land);
    state.cover_frame(air.stars > 0 ? state.night_sky : state.day_sky);

    set_state(true, false, false);
    state.land.draw_water();
    set_state(false, false, true);
    if (air.clouds.cover > 0) state.cover_frame(state.clouds);
    set_state(true, true, true);
    glDepthMask(GL_FALSE);
    state.land.draw_blended();
}

void Renderer::draw_blank(glm::ivec2 size) {
    state_->resize(size);
    state_->picture->begin();
    glClear(GL_COLOR_BUFFER_BIT);
}

void Renderer::draw_overlay(ImDrawData* overlay) {
    if (overlay->TotalVtxCount > 0) ImGui_ImplOpenGL3_RenderDrawData(overlay);
}

void Renderer::copy_to_window(glm::ivec2 window_size) {
    state_->picture->copy_to_window(window_size);
}

media::Image Renderer::read_colour() const {
    return state_->picture->read_colour();
}

DepthImage Renderer::read_depth() const {
    const Camera& camera = state_->last_scene.camera;
    const Atmosphere& air = state_->last_scene.atmosphere;
    DepthImage image{camera.size.x, camera.size.y, state_->opaque->read_depth()};
    const std::vector<float> water = state_->picture->read_depth();
    const glm::vec3 right = camera.right() / camera.focal(), up = camera.up() / camera.focal();
    const glm::vec3 corner =
        camera.forward() - right * (image.width - 1.F) / 2.F - up * (image.height - 1.F) / 2.F;
    for (int y = 0, i = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, ++i) {
            const float depth = std::max(image.distances[i], water[i]);
            if (depth == 0) continue;
            const glm::vec3 position =
                (corner + right * static_cast<float>(x) + up * static_cast<float>(y)) *
                (kNearPlane / depth);
            const float range = glm::length(position);
            // What has dissolved into sky counts as sky.
            const bool seen =
                range < air.fog_distance &&
                position.x * position.x + position.z * position.z < air.reach * air.reach;
            image.distances[i] = seen ? range : 0;
        }
    }
    return image;
}

bool Renderer::fading() const {
    return state_->land.fading();
}

LandCounts Renderer::counts() const {
    return state_->land.counts();
}

}  // namespace goanna::render
