// Sky, haze and the shade of the land, for every layer alike. With PER_PIXEL they are worked out
// in the fragment shaders; a software renderer can only afford them at the vertices.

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

// All the light on a surface, from what surface_light gave.
vec3 shaded(vec4 light, vec2 shade) {
    vec3 direct = frame.direct.rgb * light.w * (1.0 - frame.shadow.rgb * (1.0 - shade.x));
    return light.rgb * (0.7 + 0.4 * shade.y) + direct;
}

// Rolls highlights off, so that sunlit snow keeps its shape.
vec3 exposed(vec3 colour) {
    vec3 excess = max(colour - 0.7, 0.0);
    return colour - excess + excess / (1.0 + 2.2 * excess);
}

// Haze thins exponentially with height; this is the integral along the ray.
float clearness(vec3 position, float range) {
    float climb = position.y * frame.haze.y;
    climb = abs(climb) < 0.01 ? 0.01 : max(climb, -12.0);
    return exp(-range * frame.haze.x * (1.0 - exp(-climb)) / climb);
}

// 1 where land has become sky: at the edge of the grant, of a fog, or of the world.
float dissolved(vec3 position, float range) {
    // The farther one looks down on the grant's edge, the wider it must be to look soft.
    float start = frame.haze.z - clamp(-position.y, 0.0, 0.5 * frame.haze.z);
    float grant = (length(position.xz) - start) / (frame.limits.x - start);
    float fog = (range - frame.limits.z) * frame.limits.w;
    vec2 to_edge = 32768.0 - abs(position.xz + vec2(frame.eye_node.xz));
    float world = 1.0 - min(to_edge.x, to_edge.y) / (0.3 * range);
    return smoothstep(0.0, 1.0, max(max(grant, fog), world));
}

// What the air between the eye and a place leaves of a colour, and adds to it.
struct Air {
    vec3 kept, added;
};

Air air_before(vec3 position) {
    float range = length(position);
    float clear = clearness(position, range);
    // Blue is scattered first, so distance turns land blue before it turns it pale.
    vec3 kept = (clear + clear * (1.0 - clear) * vec3(0.3, 0.0, -0.45)) * (1.0 - dissolved(position, range));
    return Air(kept, sky_colour(position / range) * (1.0 - kept));
}
