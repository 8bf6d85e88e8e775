// How a surface of the land is lit, and how that gets from its vertex shader to its fragment shader.
#include "air.glsl"
#ifdef SHADOWS
#include "cast_shadow.glsl"
#endif

// What to do with a surface's own colour to get what the eye sees.
struct Lighting {
    vec3 factor, haze;
#ifdef WATER
    vec3 mirrored_sky, glint;
#endif
};

// `light` is from surface_light. `tint` is the part of the colour that is known at the vertices.
Lighting lighting_at(vec3 position, vec4 light, vec3 tint) {
    vec2 shade = land_shade(position);
#if defined(SHADOWS) && !defined(CASTING) && !defined(VERTEX)
    if (light.w > 0.0) shade.x *= uncovered(position);
#endif
    Air air = air_before(position);
    Lighting lighting;
    lighting.factor = shaded(light, shade) * tint * air.kept;
    lighting.haze = air.added;
#ifdef WATER
    vec3 ray = normalize(position), open_sky = air.kept * min(light.g / frame.ambient.g, 1.0);
    // Waves show more of the higher sky than a mirror would.
    lighting.mirrored_sky = sky_colour(vec3(ray.x, abs(ray.y) + 0.06, ray.z)) * open_sky;
    lighting.glint = frame.direct.rgb * open_sky * (1.2 * shade.x);
#endif
    return lighting;
}

#if defined(PER_PIXEL) || defined(WATER)
VARYING vec3 place;
#endif

#ifdef PER_PIXEL
VARYING vec4 carried_light;
VARYING vec3 carried_tint;
#else
VARYING Lighting carried;
#endif

#ifdef VERTEX
void send_lighting(vec3 position, vec4 light, vec3 tint) {
#if defined(PER_PIXEL) || defined(WATER)
    place = position;
#endif
#ifdef PER_PIXEL
    carried_light = light;
    carried_tint = tint;
#else
    carried = lighting_at(position, light, tint);
#endif
}
#else
Lighting receive_lighting() {
#ifdef PER_PIXEL
    return lighting_at(place, carried_light, carried_tint);
#else
    return carried;
#endif
}
#endif
