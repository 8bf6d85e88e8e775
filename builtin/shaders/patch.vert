#include "geometry.glsl"
#include "surface.glsl"

// One texel is one far::Quad.
uniform usamplerBuffer quads;

#ifdef WATER
flat out vec2 opacity_deep;
#elif !defined(PER_PIXEL)
out vec3 finished_colour;
#endif

vec3 debug_tint(int level, bool from_voxels) {
    float shade = 1.0 - 0.17 * float(level % 5);
    return from_voxels ? vec3(1.0, 0.2 + 0.8 * fract(float(level) * 0.29), 0.1) * shade
                       : vec3(0.15 + 0.1 * float(level / 5), 0.3 + 0.35 * float(level & 1), 1.0) * shade;
}

// `light` is as from surface_light.
void finish(vec3 position, vec4 light, vec3 colour) {
#if defined(WATER) || defined(PER_PIXEL)
    send_lighting(position, light, colour);
#else
    Lighting lighting = lighting_at(position, light, colour);
    finished_colour = exposed(lighting.factor + lighting.haze);
#endif
}

// A lamp is a square of a few pixels that shrinks away at dawn. It is drawn a little towards the eye,
// or the coarse cell that it lies in would hide it.
vec3 lamp_corner(vec3 position, float cell, vec2 corner) {
    float range = length(position), night = 1.0 - smoothstep(0.25, 0.5, frame.ambient.g);
    position *= max(1.0 - 1.5 * cell / range, 0.5);
    float radius = night * max(range * frame.forward.w * 1.1, 0.4);
    return position + (frame.right.xyz * corner.y + frame.up.xyz * corner.x) * radius;
}

vec3 lamp_colour(vec3 colour) {
    const vec3 kFlame = vec3(1.0, 0.8, 0.45);
    return mix(colour / max(max(colour.r, colour.g), max(colour.b, 0.01)), kFlame, 0.6);
}

void main() {
    uvec4 quad = texelFetch(quads, gl_VertexID >> 2);
    int face = int(quad.z >> 8) & 7;
    ivec3 origin = ivec3(int(quad.x & 65535u) - 32768, int(quad.y << 16) >> 16, int(quad.x >> 16) - 32768);
    vec2 size = vec2(((quad.z & 15u) + 1u) << (quad.z >> 4 & 15u), quad.y >> 16);

    // Up, east and south run the other way round, to face outwards.
    ivec2 corner = ivec2((gl_VertexID + 1) >> 1 & 1, gl_VertexID >> 1 & 1);
    vec2 at = vec2((0x25 >> face & 1) == 1 ? corner.yx : corner);
    vec3 normal = face_normal(face), first = first_axis(face), second = second_axis(face);
    vec3 position = vec3(origin - frame.eye_node.xyz) - frame.eye_part.xyz +
                    first * (at.x * size.x) + second * (at.y * size.y);
    vec2 outwards = at * 2.0 - 1.0;
    vec3 colour = vec3(uvec3(quad.w, quad.w >> 8, quad.w >> 16) & 255u) / 255.0;
    // A software renderer runs both sides of a branch, so lamps share the land's path.
    bool is_lamp = face == 7;  // far::kLightGroup
    uint level = quad.z >> 12 & 15u;
#ifdef WATER
    position.y -= face == 0 ? 0.1 : 0.1 * at.y;  // mesh::kLiquidSurface
    opacity_deep = vec2(float(quad.z >> 16 & 255u) / 255.0, quad.z >> 24);
    outwards *= opacity_deep.y;  // where blended quads overlapped, they would blend twice
#endif
    position = is_lamp ? lamp_corner(position + vec3(0, 0.5, 0), float(1u << level), outwards)
                       : grow(position, normal, first, second, outwards);
    gl_Position = project(position);

    vec2 levels = vec2(quad.w >> 24 & 15u, quad.w >> 28) / 15.0;
    if (frame.eye_node.w != 0) colour = debug_tint(int(level), (quad.z & 2048u) != 0u);
#ifdef WATER
    normal = vec3(0, 1, 0);
#else
    gl_Position.z *= 0.9999;  // where a near block's face lies in the same plane, it wins
    vec2 tilt = vec2(int(quad.z << 8) >> 24, int(quad.z) >> 24) / 127.0;
    vec3 slope = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);
    // A coarse riser is no real wall: lit as one, it would stripe every slope.
    // One that is no taller than its cell is wide would speckle a plain.
    float coarse = level > 0u && size.y <= float(1u << level) ? 0.75 : min(float(level) * 0.25, 0.75);
    normal = face == 1 ? normal : normalize(mix(normal, slope, 0.93 * max(remoteness(position), coarse)));
#endif
    finish(position, is_lamp ? vec4(vec3(1.5), 0.0) : surface_light(levels, normal),
           is_lamp ? lamp_colour(colour) : colour);
}
