#include "fragment.glsl"
#ifdef WATER
#include "air.glsl"
#include "translucent.glsl"

flat in vec2 opacity_daylight;
in vec3 place;
#endif

flat in vec4 surface;
out vec4 pixel;

void main() {
    begin_fragment();
#ifdef WATER
    pixel = vec4(water(surface, opacity_daylight.x, opacity_daylight.y, place), 1.0);
#else
    pixel = surface;
#ifdef NO_CLIP_CONTROL
    gl_FragDepth *= 0.9999;
#endif
#endif
}
