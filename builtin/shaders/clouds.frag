#include "fragment.glsl"

// Red is the cloud's density, spread evenly over 0 to 1; green is the same a little further east.
uniform sampler2D cloud_noise;
// In nodes.
uniform float thickness;

flat in vec3 threshold_bulk_relief, bright, darkening;
in vec2 pattern;
in float opacity;
in vec3 ray;
out vec4 pixel;

// The cloud at a share of its full height, premultiplied. Its base is flat and its top domed.
vec4 slice(vec2 at, float height) {
    vec2 noise = texture(cloud_noise, at).rg;
    float density = (noise.r - threshold_bulk_relief.x - 0.25 * height * height) * threshold_bulk_relief.y;
    float lit = clamp((noise.r - noise.g) * threshold_bulk_relief.z, -0.05, 0.06);
    vec3 colour = min(bright * (1.0 + lit) - darkening * (density * (1.0 - height)), 1.0);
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
    pixel = cloud * opacity;
}
