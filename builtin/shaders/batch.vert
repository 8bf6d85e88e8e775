#include "atlas.glsl"
#include "geometry.glsl"
#include "surface.glsl"

// One render::BatchVertex, relative to the eye.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_place;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec2 levels;
layout(location = 5) in uint tile;

// Magnification, and the scale and offset of depth.
uniform vec3 lens;

out vec3 uv_alpha;
flat out ivec2 tile_place;

void main() {
#ifdef CASTING
    gl_Position = project_from_light(position);
#else
    vec4 clip = project(position);
    gl_Position = vec4(clip.xy * lens.x, clip.z * lens.y + clip.w * lens.z, clip.w);
#endif
    uv_alpha = vec3(texture_place, colour.a);
#ifdef ATLAS
    tile_place = locate_tile(int(tile));
#else
    tile_place = ivec2(0);
#endif
    // The hand is lit from outside its owner, whose shadow it would never leave.
    vec3 lit_at = lens.z > 0.0 ? position + 1.5 * frame.to_light.xyz : position;
    send_lighting(lit_at, surface_light(levels, normalize(normal + vec3(0, 1e-12, 0))), colour.rgb);
}
