// One flat layer of cloud, out to where the land ends.
#include "air.glsl"

uniform sampler2D scene_depth;
// Red is the cloud's thickness, spread evenly over 0 to 1; green is the same a little further east.
uniform sampler2D cloud_noise;

in vec3 sight;
out vec4 pixel;

void main() {
    if (sight.y * frame.cloud_layer.x <= 0.0) discard;
    float along_axis = frame.cloud_layer.x / sight.y;
    if (texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r * along_axis > kNearPlane) discard;

    vec3 position = sight * along_axis;
    float range = length(position);
    float texels_per_pixel = range * frame.forward.w * frame.cloud_layer.y * float(textureSize(cloud_noise, 0).x);
    float level = log2(texels_per_pixel * sqrt(range / abs(position.y)));
    vec2 noise = textureLod(cloud_noise, position.xz * frame.cloud_layer.y + frame.cloud_layer.zw, level).rg;
    float thickness = noise.r - (1.0 - frame.cloud_colour.w);
    if (thickness <= 0.0) discard;

    float lit = clamp((noise.r - noise.g) * frame.to_light.x * 1.5, -0.08, 0.1);
    float underside = position.y > 0.0 ? 0.5 * thickness : 0.0;
    vec3 colour = frame.cloud_colour.rgb * (1.0 + lit - underside);
    float clear = clearness(position, range);
    // The layer has no body, so it thins out as the eye passes through it.
    float opacity = smoothstep(0.0, 0.22, thickness) * min(abs(position.y) / 40.0, 1.0);
    float edge = smoothstep(0.5, 1.0, max(length(position.xz) / max(frame.limits.x, 12.0 * position.y), range / frame.limits.y));
    pixel = vec4(colour, 0.92 * opacity * sqrt(clear) * (1.0 - edge));
}
