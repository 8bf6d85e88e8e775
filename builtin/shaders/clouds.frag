#include "fragment.glsl"

// Red is the cloud's density, spread evenly over 0 to 1; green is the same a little further east.
uniform sampler2D cloud_noise;
// How much darker the densest cloud is from below, and the layer's opacity.
uniform vec4 substance;
// In nodes.
uniform float thickness;

in vec2 pattern;
in float opacity;
in vec3 ray;
out vec4 pixel;

// The cloud at a share of its full height, premultiplied. Its base is flat and its top domed.
vec4 slice(vec2 at, float height) {
    // A thick cloud has firmer edges and a darker base. This is 1 for the usual 16 nodes.
    float bulk = 0.5 + thickness / (thickness + 16.0);
    vec2 noise = texture(cloud_noise, at).rg;
    float density = max(noise.r - (1.0 - frame.cloud_colour.w) - 0.25 * height * height, 0.0) * bulk;
    float lit = clamp((noise.r - noise.g) * frame.to_light.x * 0.8, -0.05, 0.06);
    float shade = frame.cloud_layer.x > 0.0 ? density * (1.0 - height) : 0.0;
    vec3 colour = min(frame.cloud_colour.rgb * (1.0 + lit - substance.rgb * shade), 1.0);
    return vec4(colour, 1.0) * smoothstep(0.0, 0.24, density);
}

void main() {
    begin_fragment();
    vec4 cloud = slice(pattern, 0.0);
#ifdef PER_PIXEL
    // Follows the ray from the base to the tops. Slices too far apart would show as copies.
    const int kSlices = 8;
    const float kWidestRun = 0.02;
    vec2 run = ray.xz / (ray.y + 1e-3) * thickness * frame.cloud_layer.y;
    run *= min(kWidestRun / (length(run) + 1e-9), 1.0);
    for (int i = 1; i < kSlices; ++i) {
        float height = float(i) / float(kSlices);
        vec4 upper = slice(pattern + run * height, height) * min(length(run) * 120.0, 0.6);
        cloud = ray.y > 0.0 ? cloud + upper * (1.0 - cloud.a) : upper + cloud * (1.0 - upper.a);
    }
#endif
    pixel = cloud * (opacity * substance.a);
}
