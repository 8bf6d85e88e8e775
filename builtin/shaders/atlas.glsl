// Reads render::Atlas. Addressing it here lets any number of tiles repeat within one draw.

#ifdef VERTEX
uniform usamplerBuffer atlas_index;

// Where the tile's present frame starts, and the texels across it.
ivec2 locate_tile(int tile) {
    uvec2 entry = texelFetch(atlas_index, tile).xy;
    int size = 1 << int(entry.y & 15u);
    float frames = float(entry.y >> 4 & 1023u), frame_ms = float(entry.y >> 14);
    float turn = fract(frame.eye_part.w * 1000.0 / (frame_ms * frames));
    return ivec2(int(entry.x) + int(min(turn * frames, frames - 1.0)) * 2 * size * size, size);
}
#else
uniform samplerBuffer atlas;

// `size` is a power of two.
vec4 mipmap_texel(int start, vec2 uv, float size) {
    int across = int(size);
    ivec2 texel = ivec2(floor(uv * size)) & (across - 1);
    return texelFetch(atlas, start + (across + texel.y) * across + texel.x);
}

// `tile` is from locate_tile. No more than `detail` texels show across it: from 1 to all it has.
vec4 tile_colour(ivec2 tile, vec2 uv, float detail) {
    const int kExponent = 0x7f800000;
    vec2 across = dFdx(uv), down = dFdy(uv);
    // Between the long and the short axis of the pixel's footprint, so that ground stays sharp.
    float footprint = dot(across, across) + dot(down, down);
#ifdef PER_PIXEL
    float size = max(min(inversesqrt(0.5 * footprint + 1e-12), detail), 1.0);
    float smaller = intBitsToFloat(floatBitsToInt(size) & kExponent);
    return mix(mipmap_texel(tile.x, uv, smaller),
               mipmap_texel(tile.x, uv, min(2.0 * smaller, float(tile.y))), size / smaller - 1.0);
#else
    // The same size, rounded down. Only its exponent matters, which is cheaper to work on as bits.
    // `detail` gains a little, so that rounding cannot drop a level where it is a power of two.
    int size = min(0x5f800000 - (floatBitsToInt(footprint) >> 1), floatBitsToInt(detail) + 0x10000);
    return mipmap_texel(tile.x, uv, intBitsToFloat(max(size, floatBitsToInt(1.0)) & kExponent));
#endif
}
#endif
