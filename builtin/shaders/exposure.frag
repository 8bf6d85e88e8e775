// One texel: by how many stops the picture is to be brightened.

uniform sampler2D picture, exposure;
// The darkest and brightest that the eye adapts to and a correction, in stops; the centre's weight.
uniform vec4 metering;
// The share of the last exposure that remains, when it falls and when it rises.
uniform vec2 lag;

out vec4 stops;

// Probes lie on a grid, which a greater weight draws towards the centre.
float mean_luminance() {
    const int kProbes = 12;
    float level = log2(float(textureSize(picture, 0).y) / float(4 * kProbes)), sum = 0.0;
    for (int i = 0; i < kProbes * kProbes; ++i) {
        vec2 side = (vec2(i % kProbes, i / kProbes) + 0.5) * (2.0 / float(kProbes)) - 1.0;
        vec2 at = 0.5 + 0.5 * sign(side) * pow(abs(side), metering.ww);
        sum += dot(pow(textureLod(picture, at, level).rgb, vec3(kGamma)), kLuminance);
    }
    return sum / float(kProbes * kProbes);
}

void main() {
    // A picture of this luminance is left as it is.
    const float kUsual = -3.0, kMostStops = 6.0;
    float seen = min(max(log2(mean_luminance() + 1e-6), metering.x), metering.y);
    float wanted = clamp(metering.z + kUsual - seen, -kMostStops, kMostStops);
    float last = texelFetch(exposure, ivec2(0), 0).r;
    stops = vec4(mix(wanted, last, wanted < last ? lag.x : lag.y));
}
