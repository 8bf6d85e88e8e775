#include "surface.glsl"
#include "water_side.glsl"

#ifdef ATLAS
#include "atlas.glsl"
#endif
uniform sampler2D image;
uniform vec3 lens;
// The least alpha that shows; 1 if alpha blends; 1 if the surface covers what is behind it.
uniform vec3 blending;

in vec3 uv_alpha;
flat in ivec2 tile_place;
out vec4 pixel;

vec4 surface_colour() {
#ifdef ATLAS
    vec4 texel = mipmap_texel(tile_place.x, uv_alpha.xy, float(tile_place.y));
#ifdef MASKED
    texel = texture(image, uv_alpha.xy) * vec4(1.0, 1.0, 1.0, float(texel.a > 0.1));
#endif
    return texel;
#else
    return texture(image, uv_alpha.xy);
#endif
}

#ifdef CASTING
void main() {
    if (surface_colour().a * uv_alpha.z < blending.x) discard;
}
#else
void main() {
    vec4 texel = surface_colour();
    float alpha = texel.a * uv_alpha.z;
    if (alpha < blending.x) discard;
#ifdef PARTED
    if (is_on_other_side(lens.y)) discard;
#endif
#ifdef NO_CLIP_CONTROL
    gl_FragDepth = kNearPlane * gl_FragCoord.w * lens.y + lens.z;
#endif
    Lighting lighting = receive_lighting();
    vec3 seen = exposed(texel.rgb * lighting.factor + lighting.haze * blending.z);
    pixel = vec4(seen, blending.z) * mix(1.0, alpha, blending.y);
}
#endif
