#pragma once

#include <functional>

#include "render/gl_objects.h"
#include "render/shadow_cascade.h"

namespace goanna::render {

/// How near to the light the nodes and objects around the eye come: a layer for each cascade, in
/// Unit::shadow_map.
class ShadowMap {
public:
    ShadowMap();

    /// Calls `cast` with each cascade's number, to draw into its layer. Changes the framebuffer.
    void draw(const std::function<void(int)>& cast) const;

private:
    Texture depths_;
    std::array<Framebuffer, kShadowRadii.size()> layers_;
};

}  // namespace goanna::render
