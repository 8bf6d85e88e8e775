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
    vec2 texel = min(floor(fract(uv) * size), size - 1.0);
    return texelFetch(atlas, start + int((size + texel.y) * size + texel.x));
}

// `tile` is from locate_tile. No more than `detail` texels show across it.
vec4 tile_colour(ivec2 tile, vec2 uv, float detail) {
    vec2 across = dFdx(uv), down = dFdy(uv);
    // Between the long and the short axis of the pixel's footprint, so that ground stays sharp.
    float size = min(inversesqrt(0.5 * (dot(across, across) + dot(down, down)) + 1e-12), detail);
    float full = float(tile.y);
#ifdef PER_PIXEL
    size = clamp(size, 1.0, full);
    float smaller = intBitsToFloat(floatBitsToInt(size) & 0x7f800000);
    return mix(mipmap_texel(tile.x, uv, smaller), mipmap_texel(tile.x, uv, min(2.0 * smaller, full)),
               size / smaller - 1.0);
#else
    // A little more, so that rounding cannot drop a level where `detail` is a power of two.
    size = clamp(size * 1.01, 1.0, full);
    return mipmap_texel(tile.x, uv, intBitsToFloat(floatBitsToInt(size) & 0x7f800000));
#endif
}
#endif
