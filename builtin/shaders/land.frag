// Shades the opaque land, and lays haze over it.
#include "air.glsl"

uniform sampler2D scene_colour;
uniform sampler2D scene_depth;

in vec3 sight;
out vec4 pixel;

void main() {
    float depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    if (depth == 0.0) discard;
    float stretch = length(sight), along_axis = kNearPlane / depth;
    vec3 position = sight * along_axis;
    vec3 colour = shaded(texelFetch(scene_colour, ivec2(gl_FragCoord.xy), 0), land_shade(position));
    pixel = vec4(through_air(colour, position, along_axis * stretch, sky_colour(sight / stretch)), 1.0);
}
