// The shadows that nodes and objects cast near the eye; see render::ShadowMap.

const vec2 kShadowRadii = vec2(16.0, 72.0);

// Each from -1 to 1. The last grows towards the light.
vec3 shadow_place(vec3 position, int cascade) {
    return vec3(dot(vec4(position, 1.0), frame.shadow_rows[2 * cascade]),
                dot(vec4(position, 1.0), frame.shadow_rows[2 * cascade + 1]),
                dot(position, frame.to_light.xyz) / (1.1 * kShadowRadii.y));
}

#if defined(CASTING)
vec4 project_from_light(vec3 position) {
    vec3 place = shadow_place(position, frame.casting.y);
#ifndef NO_CLIP_CONTROL
    place.z = place.z * 0.5 + 0.5;
#endif
    return vec4(place, 1.0);
}
#elif !defined(VERTEX)
uniform sampler2DArrayShadow shadow_map;

float light_in_cascade(vec3 position, int cascade) {
    vec3 place = shadow_place(position, cascade) * 0.5 + 0.5;
    float reach = 0.5 / float(textureSize(shadow_map, 0).x), sum = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 side = vec2(corner & 1, corner >> 1) * 2.0 - 1.0;
        sum += texture(shadow_map, vec4(place.xy + side * reach, float(cascade), place.z));
    }
    return sum / 4.0;
}

// The share of the direct light that they let through.
float uncovered(vec3 position) {
    vec2 left = smoothstep(0.75 * kShadowRadii, 0.98 * kShadowRadii, vec2(length(position)));
    if (frame.casting.x == 0 || left.y == 1.0) return 1.0;
    float light = left.x > 0.0 ? mix(light_in_cascade(position, 1), 1.0, left.y) : 0.0;
    return left.x < 1.0 ? mix(light_in_cascade(position, 0), light, left.x) : light;
}
#endif
