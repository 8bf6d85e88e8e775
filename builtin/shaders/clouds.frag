#include "fragment.glsl"

// Red is the cloud's thickness, spread evenly over 0 to 1; green is the same a little further east.
uniform sampler2D cloud_noise;
// How much darker the thickest cloud is from below, and the layer's opacity.
uniform vec4 substance;

in vec2 pattern;
in float opacity;
out vec4 pixel;

void main() {
    begin_fragment();
    vec2 noise = texture(cloud_noise, pattern).rg;
    float thickness = max(noise.r - (1.0 - frame.cloud_colour.w), 0.0);
    float lit = clamp((noise.r - noise.g) * frame.to_light.x * 0.8, -0.05, 0.06);
    vec3 underside = substance.rgb * (frame.cloud_layer.x > 0.0 ? thickness : 0.0);
    vec3 colour = min(frame.cloud_colour.rgb * (1.0 + lit - underside), 1.0);
    pixel = vec4(colour, 1.0) * (smoothstep(0.0, 0.24, thickness) * opacity * substance.a);
}
