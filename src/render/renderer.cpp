#include "render/renderer.h"

#include <glm/geometric.hpp>

#include "render/batch_renderer.h"
#include "render/finish_renderer.h"
#include "render/frame_target.h"
#include "render/frame_uniforms.h"
#include "render/land_renderer.h"
#include "render/overlay_renderer.h"
#include "render/shadow_map.h"
#include "render/sky_renderer.h"

namespace goanna::render {
namespace {

ShaderLibrary set_up_shaders(const RendererOptions& options) {
    ShaderLibrary::Defines defines;
    if (options.per_pixel || options.shadows) defines.emplace_back("PER_PIXEL");
    if (options.shadows) defines.emplace_back("SHADOWS");
    if (options.clip_control && epoxy_has_gl_extension("GL_ARB_clip_control")) {
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    } else {
        defines.emplace_back("NO_CLIP_CONTROL");
    }
    return {options.shader_folder, defines};
}

void enable(GLenum capability, bool on) {
    if (on) return glEnable(capability);
    glDisable(capability);
}

void set_state(bool cull, bool blend, bool write_depth) {
    enable(GL_CULL_FACE, cull);
    enable(GL_BLEND, blend);
    glDepthMask(write_depth);
}

bool is_under_clouds(const Scene& scene) {
    return scene.camera.eye.y < scene.atmosphere.clouds.height;
}

}  // namespace

struct Renderer::State {
    explicit State(const RendererOptions& options)
        : shaders(set_up_shaders(options)),
          land(shaders, options),
          sky(shaders, options.per_pixel),
          batches(shaders, options),
          reads_depth(options.reads_depth),
          software(options.software),
          finish(shaders) {
        if (options.shadows) shadow_map.emplace();
    }

    void upload(const FrameUniforms& values) const {
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms.name());
        glBufferData(GL_UNIFORM_BUFFER, sizeof values, &values, GL_STREAM_DRAW);
    }

    void draw_shadows(const Scene& scene, FrameUniforms& values) {
        shadow_map->draw([&](int number) {
            const ShadowCascade cascade(scene.camera.eye, scene.atmosphere.to_light,
                                        kShadowRadii[number]);
            values.set_cascade(number, cascade);
            upload(values);
            land.draw_casters(cascade);
            batches.draw_casters();
        });
    }

    void resize(glm::ivec2 size) {
        if (!picture || picture->size() != size) picture.emplace(size, software);
    }

    /// Makes the nearest surface of this pass the one that parts what blends.
    void part_at(mesh::Pass pass) {
        std::optional<FrameTarget>& depth = pass == mesh::kWater ? water_depth : blended_depth;
        if (!depth || depth->size() != picture->size()) depth.emplace(picture->size());
        depth->begin();
        glDisable(GL_CULL_FACE);
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        land.draw_depth(pass);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        depth->bind_depth(Unit::picture_depth);
        picture->resume();
    }

    /// Water sets the depth, so what blends is drawn in two parts: behind it, and then in front.
    /// In front of it, batches are parted in the same way by the nodes that blend.
    void draw_see_through(const Scene& scene, FrameUniforms& values) {
        const auto choose = [&](WaterSide side) {
            if (values.set_water_side(side)) upload(values);
        };
        const auto draw_nodes = [&](WaterSide side) {
            choose(side);
            set_state(true, true, false);
            land.draw_blended();
        };
        const auto draw_batches = [&](WaterSide side) {
            choose(side);
            batches.draw(BatchRenderer::Pass::see_through);
        };
        const float farthest_batch = batches.farthest_see_through();
        const bool water_parts =
            land.nearest_water() < std::max(land.farthest_blended(), farthest_batch);
        const bool nodes_part = land.nearest_blended() < farthest_batch;
        if (water_parts) {
            part_at(mesh::kWater);
            draw_nodes(WaterSide::behind);
            draw_batches(WaterSide::behind);
        }
        set_state(false, true, true);
        land.draw_water();
        set_state(false, true, false);
        if (!is_under_clouds(scene)) sky.draw_clouds(scene.atmosphere);

        const WaterSide rest = water_parts ? WaterSide::in_front : WaterSide::both;
        if (nodes_part) {
            part_at(mesh::kBlended);
            draw_batches(WaterSide::behind);
            if (water_parts) water_depth->bind_depth(Unit::picture_depth);
        }
        draw_nodes(rest);
        if (nodes_part) blended_depth->bind_depth(Unit::picture_depth);
        draw_batches(nodes_part ? WaterSide::in_front : rest);
        choose(WaterSide::both);
    }

    ShaderLibrary shaders;
    LandRenderer land;
    SkyRenderer sky;
    BatchRenderer batches;
    bool reads_depth, software;
    /// Empty unless the hand has since been drawn over the depth buffer.
    std::vector<float> world_depths;
    FinishRenderer finish;
    OverlayRenderer overlay;
    Buffer uniforms;
    Texture shade_map;
    std::optional<ShadowMap> shadow_map;
    FrameUniforms::ShadeOrigins shade_origins{};
    std::optional<FrameTarget> picture, water_depth, blended_depth;
    /// Of the last frame.
    Camera camera;
    Atmosphere air;
};

Renderer::Renderer(const RendererOptions& options) : state_(std::make_unique<State>(options)) {
    constexpr int kSize = far::ShadeMap::kSize, kLevels = far::ShadeMap::kLevels;
    bind(Unit::shade_map, GL_TEXTURE_2D_ARRAY, state_->shade_map);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RG8, kSize, kSize, kLevels, 0, GL_RG, GL_UNSIGNED_BYTE,
                 std::vector<far::ShadeMap::Texel>(kSize * kSize * kLevels).data());
    set_sampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
}

Renderer::~Renderer() = default;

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
    scene.atmosphere.sun.opacity = 1;
    state_->land.pick_every_program();
    const auto no_area = std::make_shared<Triangles>(Triangles{{{}}, {0, 0, 0}});
    for (const bool atlas : {false, true})
        scene.batches.push_back({.triangles = no_area, .atlas = atlas});
    const auto dot = std::make_shared<media::Image>(media::Image::filled(1, 1));
    scene.batches.push_back(
        {.triangles = no_area, .image = dot, .atlas = true, .blend = Batch::Blend::alpha});
    draw_passes(scene);
}

void Renderer::draw(const Scene& scene) {
    const Atmosphere& air = scene.atmosphere;
    state_->land.cull(scene.camera, air.reach, air.fog_distance, scene.time);
    draw_passes(scene);
    state_->finish.draw(scene, *state_->picture);
}

void Renderer::draw_passes(const Scene& scene) {
    State& state = *state_;
    const Atmosphere& air = scene.atmosphere;
    state.camera = scene.camera;
    state.air = air;
    state.resize(scene.camera.size);
    FrameUniforms uniforms(scene, state.shade_origins);

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);  // an overlay lies in the plane of its face, and the sky at infinity
    glFrontFace(GL_CW);      // the world is left-handed
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

    state.batches.prepare(scene.batches, scene.camera);
    if (shadow_view(scene)) state.draw_shadows(scene, uniforms);
    state.upload(uniforms);
    state.picture->begin();
    set_state(false, false, true);
    state.sky.draw_dome(air);
    state.batches.draw(BatchRenderer::Pass::solid);
    set_state(true, false, true);
    state.land.draw_opaque();
    set_state(false, true, false);
    state.sky.draw_lights(air);
    if (is_under_clouds(scene)) state.sky.draw_clouds(air);
    state.draw_see_through(scene, uniforms);
    state.world_depths.clear();
    if (state.reads_depth && state.batches.has(BatchRenderer::Pass::hand))
        state.world_depths = state.picture->read_depth();
    state.batches.draw(BatchRenderer::Pass::hand);
}

void Renderer::draw_blank(glm::ivec2 size) {
    state_->resize(size);
    state_->picture->begin();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Renderer::draw_overlay(ImDrawData& overlay, std::span<const media::Picture> pictures) {
    state_->overlay.draw(overlay, pictures);
}

void Renderer::copy_to_window(glm::ivec2 window_size) {
    state_->picture->copy_to_window(window_size);
}

media::Image Renderer::read_colour() const {
    return state_->picture->read_colour();
}

DepthImage Renderer::read_depth() const {
    const Camera& camera = state_->camera;
    const Atmosphere& air = state_->air;
    DepthImage image{camera.size.x, camera.size.y, state_->world_depths};
    if (image.distances.empty()) image.distances = state_->picture->read_depth();
    const glm::vec3 right = camera.right() / camera.focal(), up = camera.up() / camera.focal();
    const glm::vec3 corner =
        camera.forward() - right * (image.width - 1.F) / 2.F - up * (image.height - 1.F) / 2.F;
    for (int y = 0, i = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, ++i) {
            const float depth = image.distances[i];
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

std::optional<ShadowCascade> Renderer::shadow_view(const Scene& scene) const {
    const Atmosphere& air = scene.atmosphere;
    if (!state_->shadow_map || !air.cast_shadows || air.direct == glm::vec3(0)) return {};
    return ShadowCascade(scene.camera.eye, air.to_light, kShadowRadii.back());
}

bool Renderer::fading() const {
    return state_->land.fading();
}

std::optional<float> Renderer::land_top(glm::vec3 place) const {
    return state_->land.top_around(place);
}

LandCounts Renderer::counts() const {
    return state_->land.counts();
}

}  // namespace goanna::render
