#include "surface.glsl"

#ifdef ATLAS
uniform samplerBuffer atlas;
uniform int tile_size;
#else
uniform sampler2D image;
#endif
uniform vec3 lens;
// The least alpha that shows; 1 if alpha blends; 1 if the surface covers what is behind it.
uniform vec3 blending;

in vec3 uv_alpha;
flat in int tile_start;
out vec4 pixel;

vec4 surface_colour() {
#ifdef ATLAS
    ivec2 texel = min(ivec2(fract(uv_alpha.xy) * float(tile_size)), tile_size - 1);
    return texelFetch(atlas, tile_start + (tile_size + texel.y) * tile_size + texel.x);
#else
    return texture(image, uv_alpha.xy);
#endif
}

void main() {
    vec4 texel = surface_colour();
    float alpha = texel.a * uv_alpha.z;
    if (alpha < blending.x) discard;
#ifdef NO_CLIP_CONTROL
    gl_FragDepth = kNearPlane * gl_FragCoord.w * lens.y + lens.z;
#endif
    Lighting lighting = receive_lighting();
    vec3 seen = exposed(texel.rgb * lighting.factor + lighting.haze * blending.z);
    pixel = vec4(seen, blending.z) * mix(1.0, alpha, blending.y);
}
