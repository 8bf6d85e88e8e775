#pragma once

#include <array>

#include "render/atmosphere.h"
#include "render/program.h"

namespace goanna::render {

/// Adapts the exposure to the picture. The result stays on the GPU, in one texel, so nothing waits.
class ExposureMeter {
public:
    explicit ExposureMeter(const ShaderLibrary& shaders);

    /// Meters the mipmapped picture in Unit::scratch, and leaves the stops in Unit::exposure.
    /// Needs a vertex array bound and blending off, and changes the framebuffer.
    void adapt(const Atmosphere::Exposure& exposure, double time);

private:
    struct Reading {
        Texture stops;
        Framebuffer framebuffer;
    };

    Program program_;
    /// The latest, and the one before.
    std::array<Reading, 2> readings_;
    double last_time_ = 0;
};

}  // namespace goanna::render
