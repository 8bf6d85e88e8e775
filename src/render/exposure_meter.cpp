#include "render/exposure_meter.h"

#include <algorithm>
#include <cmath>

namespace goanna::render {

ExposureMeter::ExposureMeter(const ShaderLibrary& shaders)
    : program_(shaders.build("finish.vert", "exposure.frag")) {
    constexpr float kNeutral = 0;
    for (const Reading& reading : readings_) {
        bind(Unit::exposure, GL_TEXTURE_2D, reading.stops);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, &kNeutral);
        set_sampling(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
        glBindFramebuffer(GL_FRAMEBUFFER, reading.framebuffer.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               reading.stops.name(), 0);
    }
}

void ExposureMeter::adapt(const Atmosphere::Exposure& exposure, double time) {
    const float seconds = std::clamp(time - std::exchange(last_time_, time), 0.0, 1.0);
    const auto lag = [&](float speed) { return std::exp(-seconds * std::max(speed, 0.F)); };
    const auto at = [&](const char* name) { return glGetUniformLocation(program_.name(), name); };
    glUseProgram(program_.name());
    glUniform4f(at("metering"), exposure.darkest, exposure.brightest, exposure.correction,
                exposure.centre_weight);
    glUniform2f(at("lag"), lag(exposure.darkening_speed), lag(exposure.brightening_speed));

    bind(Unit::exposure, GL_TEXTURE_2D, readings_[0].stops);
    std::swap(readings_[0], readings_[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, readings_[0].framebuffer.name());
    glViewport(0, 0, 1, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    bind(Unit::exposure, GL_TEXTURE_2D, readings_[0].stops);
}

}  // namespace goanna::render
