#include "fragment.glsl"
#include "surface.glsl"
#ifdef WATER
#include "water.glsl"
#endif

// render::Atlas. Addressing it here lets any number of tiles repeat within one draw.
uniform samplerBuffer atlas;
uniform int tile_size;

in vec3 uv_detail;
flat in int tile_start;
out vec4 pixel;

// `size` is a power of two.
vec4 mipmap_texel(float size) {
    vec2 texel = min(floor(fract(uv_detail.xy) * size), size - 1.0);
    return texelFetch(atlas, tile_start + int((size + texel.y) * size + texel.x));
}

vec4 tile_colour() {
    vec2 across = dFdx(uv_detail.xy), down = dFdy(uv_detail.xy);
    // Between the long and the short axis of the pixel's footprint, so that ground stays sharp.
    float size = inversesqrt(0.5 * (dot(across, across) + dot(down, down)) + 1e-12);
#ifndef CUTOUT
    size = min(size, uv_detail.z);
#endif
#ifdef PER_PIXEL
    size = clamp(size, 1.0, float(tile_size));
    float smaller = intBitsToFloat(floatBitsToInt(size) & 0x7f800000);
    return mix(mipmap_texel(smaller), mipmap_texel(min(2.0 * smaller, float(tile_size))), size / smaller - 1.0);
#else
    size = clamp(size, 1.0, float(tile_size));
    return mipmap_texel(intBitsToFloat(floatBitsToInt(size) & 0x7f800000));
#endif
}

void main() {
    vec4 texel = tile_colour();
    begin_fragment();
#ifdef CUTOUT
    if (texel.a < 0.5) discard;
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
