// With GRADE, repaints the frame from a copy; with GLARE too, adds bloom and shafts of light.
// Otherwise only the veil is blended over it.

uniform sampler2D picture, picture_depth, exposure;
// Premultiplied.
uniform vec4 veil;
// 1 if the exposure counts, and saturation.
uniform vec2 grade;
// Share of the picture, strength, and the finest mipmap that it spreads from.
uniform vec3 bloom;
// The light's place in the frame, and the strength of its shafts.
uniform vec3 shafts;

in vec2 uv;
out vec4 pixel;

#ifdef GLARE
vec3 blurred() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        float level = bloom.z + float(i);
        vec2 reach = 0.75 * exp2(level) / vec2(textureSize(picture, 0));
        for (int corner = 0; corner < 4; ++corner) {
            vec3 tap = textureLod(picture, uv + reach * (vec2(corner & 1, corner >> 1) * 2.0 - 1.0), level).rgb;
            sum += tap * tap;
        }
    }
    return sum / 16.0;
}

// The share of open sky between this pixel and the light.
float openness() {
    const int kSteps = 24;
    float start = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))), open = 0.0;
    for (int i = 0; i < kSteps; ++i) {
        vec2 at = mix(uv, shafts.xy, (float(i) + start) / float(kSteps));
        open += float(textureLod(picture_depth, at, 0.0).r == 0.0);
    }
    return open / float(kSteps);
}
#endif

void main() {
#ifdef GRADE
    vec3 colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef GLARE
    // Squares stand in for linear light.
    vec3 light = mix(colour * colour, blurred() * bloom.y, bloom.x);
    vec2 from_light = (uv - shafts.xy) / vec2(frame.right.w, frame.up.w);
    if (shafts.z > 0.0) light += frame.direct.rgb * (shafts.z * openness() / (1.0 + 30.0 * dot(from_light, from_light)));
    colour = sqrt(light);
#endif
    float gain = exp2(texelFetch(exposure, ivec2(0), 0).r * grade.x / kGamma);
    colour = mix(vec3(dot(colour, kLuminance)), colour, grade.y) * gain;
    pixel = vec4(clamp(colour, 0.0, 1.0) * (1.0 - veil.a) + veil.rgb, 1.0);
#else
    pixel = veil;
#endif
}
