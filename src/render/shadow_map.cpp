#include "render/shadow_map.h"

namespace goanna::render {
namespace {

/// Casters move away from the light by more than their slope makes up across the filter, so that
/// no surface shades itself.
constexpr float kSlopeBias = -3.2F, kLeastBias = -3;

}  // namespace

ShadowMap::ShadowMap() {
    bind(Unit::shadow_map, GL_TEXTURE_2D_ARRAY, depths_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, kShadowMapSize, kShadowMapSize,
                 layers_.size(), 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
    set_sampling(GL_TEXTURE_2D_ARRAY, GL_LINEAR, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    for (size_t layer = 0; layer < layers_.size(); ++layer) {
        glBindFramebuffer(GL_FRAMEBUFFER, layers_[layer].name());
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depths_.name(), 0, layer);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

void ShadowMap::draw(const std::function<void(int)>& cast) const {
    glViewport(0, 0, kShadowMapSize, kShadowMapSize);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    glClearDepth(0);
    glEnable(GL_DEPTH_CLAMP);  // what is nearer to the light than the map reaches still casts
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(kSlopeBias, kLeastBias);
    for (size_t layer = 0; layer < layers_.size(); ++layer) {
        glBindFramebuffer(GL_FRAMEBUFFER, layers_[layer].name());
        glClear(GL_DEPTH_BUFFER_BIT);
        cast(static_cast<int>(layer));
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

}  // namespace goanna::render
