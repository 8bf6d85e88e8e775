#include "atlas.glsl"
#include "fragment.glsl"
#include "surface.glsl"
#ifdef WATER
#include "water.glsl"
#endif

#ifdef BLENDED
#include "water_side.glsl"
#endif

#ifdef CUTOUT
uniform float least_alpha;
#endif

in vec3 uv_detail;
flat in ivec2 tile;
out vec4 pixel;

#if defined(CASTING)
void main() {
#ifdef CUTOUT
    if (tile_colour(tile, uv_detail.xy, float(tile.y)).a < least_alpha) discard;
#endif
}
#elif defined(DEPTH_ONLY)
void main() {
    begin_fragment();
    pixel = vec4(0.0);
}
#else
void main() {
#ifdef CUTOUT
    vec4 texel = tile_colour(tile, uv_detail.xy, float(tile.y));
#else
    vec4 texel = tile_colour(tile, uv_detail.xy, uv_detail.z);
#endif
    begin_fragment();
#ifdef CUTOUT
    if (texel.a < least_alpha) discard;
#elif defined(BLENDED)
    if (is_on_other_side(1.0)) discard;
#endif
    Lighting lighting = receive_lighting();
#ifdef WATER
    pixel = water(lighting, texel, 0.0);
#else
    pixel = vec4(exposed(texel.rgb * lighting.factor + lighting.haze), 1.0);
#ifdef BLENDED
    pixel *= texel.a;
#endif
#endif
}
#endif
