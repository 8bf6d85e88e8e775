#include "fragment.glsl"
#ifdef TRANSLUCENT
#include "air.glsl"
#include "translucent.glsl"

in vec4 place_daylight;
#endif

uniform sampler2D atlas;
uniform vec2 atlas_shape;

in vec4 surface;
in vec3 uv_detail;
flat in vec2 cell;
out vec4 pixel;

// The level comes from the unwrapped coordinates, so a tile repeats without a seam.
vec4 tile_colour() {
    vec2 across = dFdx(uv_detail.xy), down = dFdy(uv_detail.xy);
    float footprint = max(dot(across, across), dot(down, down)) * atlas_shape.y * atlas_shape.y;
    float level = 0.5 * log2(footprint);
#ifndef CUTOUT
    level = max(level, uv_detail.z);
#endif
    vec2 inside = clamp(fract(uv_detail.xy), 0.002, 0.998);
    return textureLod(atlas, (cell + inside) / atlas_shape.x, level);
}

void main() {
    vec4 texel = tile_colour();
    begin_fragment();
#ifdef CUTOUT
    if (texel.a < 0.5) discard;
#endif
    pixel = vec4(texel.rgb * surface.rgb, surface.a);
#if defined(WATER)
    pixel = vec4(water(pixel, texel.a, place_daylight.w, place_daylight.xyz), 1.0);
#elif defined(TRANSLUCENT)
    land_behind();
    vec3 place = place_daylight.xyz;
    vec3 colour = shaded(pixel, land_shade(place));
    pixel = vec4(through_air(colour, place, length(place), sky_colour(normalize(place))), texel.a);
#endif
}
