// Sky, haze and shade: what is applied once per pixel, to every layer alike.

uniform sampler2DArray shade_map;

vec3 sky_colour(vec3 ray) {
    float height = max(ray.y, 0.0);
    float thinness = height / (height + 0.16) * 1.16;
    float sunward = max(dot(ray, frame.to_sun.xyz), 0.0);
    sunward *= sunward;
    sunward *= 0.35 + 0.65 * sunward * sunward * sunward;
    vec3 colour = mix(frame.horizon.rgb, frame.zenith.rgb, thinness * (0.4 + 0.6 * thinness));
    return mix(colour, frame.glow.rgb, sunward * frame.glow.a * (1.0 - 0.75 * thinness));
}

// The share of direct light, and of sky light, that reaches a place.
vec2 land_shade(vec3 position) {
    vec3 origin = frame.shade_origins[3].xyz;
    float level = 3.0;
    for (int i = 2; i >= 0; --i) {
        vec2 place = (position.xz - frame.shade_origins[i].xy) * frame.shade_origins[i].z - 0.5;
        bool inside = max(abs(place.x), abs(place.y)) < 0.496;
        origin = inside ? frame.shade_origins[i].xyz : origin;
        level = inside ? float(i) : level;
    }
    return textureLod(shade_map, vec3((position.xz - origin.xy) * origin.z, level), 0.0).rg;
}

// From the colour and sun share that surface_light gave.
vec3 shaded(vec4 surface, vec2 shade) {
    vec3 sun_tint = frame.direct.rgb / max(frame.direct.w, 1e-3) * frame.ambient.w / frame.ambient.rgb;
    return surface.rgb * (0.76 + 0.32 * shade.y + surface.a * 2.0 * shade.x * sun_tint);
}

// Haze thins exponentially with height; this is the integral along the ray.
float clearness(vec3 position, float range) {
    float climb = position.y * frame.haze.y;
    climb = abs(climb) < 0.01 ? 0.01 : max(climb, -8.0);
    return exp(-range * frame.haze.x * (1.0 - exp(-climb)) / climb);
}

// 1 at the edge of the grant or of a fog, where land has become sky.
float dissolved(vec3 position, float range) {
    float edge = clamp(max((length(position.xz) - frame.haze.z) * frame.haze.w,
                           (range - frame.limits.z) * frame.limits.w), 0.0, 1.0);
    return edge * edge * (3.0 - 2.0 * edge);
}

vec3 through_air(vec3 colour, vec3 position, float range, vec3 sky) {
    float clear = clearness(position, range);
    // Blue is scattered first, so distance turns land blue before it turns it pale.
    vec3 kept = clear + clear * (1.0 - clear) * vec3(0.3, 0.0, -0.45);
    return mix(sky, colour, kept * (1.0 - dissolved(position, range)));
}
