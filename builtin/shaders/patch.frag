#include "fragment.glsl"
#include "surface.glsl"
#ifdef WATER
#include "water.glsl"

flat in vec2 opacity_deep;
#elif !defined(PER_PIXEL)
// Most of a software renderer's time goes into these small quads, so they carry the least.
// It is not `noperspective`, which Mesa clips wrongly: the corners of the frame would turn black.
in vec3 finished_colour;
#endif

out vec4 pixel;

void main() {
    begin_fragment();
#if defined(WATER)
    pixel = water(receive_lighting(), vec4(1.0, 1.0, 1.0, opacity_deep.x), opacity_deep.y);
#elif defined(PER_PIXEL)
    Lighting lighting = receive_lighting();
    pixel = vec4(exposed(lighting.factor + lighting.haze), 1.0);
#else
    pixel = vec4(finished_colour, 1.0);
#endif
#if defined(NO_CLIP_CONTROL) && !defined(WATER)
    gl_FragDepth *= 0.9999;
#endif
}
