#include "fragment.glsl"
#include "surface.glsl"
#ifdef WATER
#include "water.glsl"

flat in vec2 opacity_deep;
#endif

out vec4 pixel;

void main() {
    begin_fragment();
    Lighting lighting = receive_lighting();
#ifdef WATER
    pixel = water(lighting, vec4(1.0, 1.0, 1.0, opacity_deep.x), opacity_deep.y);
#else
    pixel = vec4(exposed(lighting.factor + lighting.haze), 1.0);
#ifdef NO_CLIP_CONTROL
    gl_FragDepth *= 0.9999;
#endif
#endif
}
