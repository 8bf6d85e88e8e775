// Shared by the vertex shaders of near blocks and far patches.

vec3 face_normal(int face) {
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    return vec3(equal(ivec3(face >> 1), ivec3(1, 0, 2))) * side;
}

vec3 first_axis(int face) { return face >> 1 == 1 ? vec3(0, 0, 1) : vec3(1, 0, 0); }
vec3 second_axis(int face) { return face >> 1 == 0 ? vec3(0, 0, 1) : vec3(0, 1, 0); }

// Moves a rectangle's corner outwards in its plane, so that each edge gains a sliver of a pixel.
// That is more than the rasteriser's rounding can open at a T-junction.
vec3 grow(vec3 position, vec3 normal, vec3 first, vec3 second, vec2 outwards) {
    const float kSliver = 1.0 / 48.0;
    const float kMostPixels = 1.5;
    float range_squared = dot(position, position);
    vec2 along = vec2(dot(position, second), dot(position, first));
    vec2 foreshortening = sqrt(max(range_squared - along * along, 0.0)) /
                          (abs(dot(position, normal)) + 1e-4);
    vec2 shift = outwards * min(kSliver * foreshortening, kMostPixels) *
                 (sqrt(range_squared) * frame.forward.w);
    return position + first * shift.x + second * shift.y;
}

// From light levels of 0 to 1, by day and by night. Gives the light without the sun, and in w the
// share of the sun that the surface would catch if no ridge were in the way.
vec4 surface_light(vec2 levels, vec3 normal) {
    // Lamplight is warm, but what shines itself shows its own colours.
    vec3 warmth = mix(vec3(1.0, 0.9, 0.72), vec3(1.0), clamp(levels.y * 7.5 - 6.0, 0.0, 1.0));
    // Close to Luanti's curve, for which games have placed their lamps and windows.
    vec2 strength = levels * min(0.2 + 2.0 * levels, 1.0);
    float facing_sky = 0.85 + 0.15 * normal.y + 0.04 * abs(normal.z);
    // Under a roof or a tree, some of the sun's light arrives by way of the ground.
    float open = smoothstep(0.6, 1.0, levels.x);
    vec3 sky = (frame.ambient.rgb + frame.direct.rgb * (0.25 - 0.25 * open)) * strength.x;
    float sun = max(dot(normal, frame.to_light.xyz), 0.0) * open;
    // A lamp makes up only what daylight lacks.
    vec3 lamp = max(warmth * strength.y - sky - frame.direct.rgb * max(sun, 0.4 * open), 0.0);
    return vec4((sky + lamp + 0.02) * facing_sky, sun);
}

// 0 where a node is a few pixels wide and shows its faces, 1 where only the slope can be seen.
float remoteness(vec3 position) {
    return smoothstep(0.1, 0.5, length(position) * frame.forward.w);
}
