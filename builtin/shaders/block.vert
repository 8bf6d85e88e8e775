#include "atlas.glsl"
#include "geometry.glsl"
#include "surface.glsl"

// One mesh::Vertex.
layout(location = 0) in ivec4 position_tile;
layout(location = 1) in vec2 tile_uv;
layout(location = 2) in uvec4 block_shape;
layout(location = 3) in vec4 tint_openness;
layout(location = 4) in vec2 levels;
layout(location = 5) in vec2 normal_xz;

invariant gl_Position;  // an overlay is drawn by another program than its face
// In the tile, and the most texels across it that may show.
out vec3 uv_detail;
flat out ivec2 tile;

// How far a mesh::Wave moves the vertex at `node`: no more than kWaveReach. Each period divides
// those at which `node` and the time wrap.
vec3 wind(int kind, vec3 node) {
    vec3 phase = node * mat3(0.09375, 0.046875, 0.0625, 0.03125, 0.078125, -0.125, 0.1875, 0, 0.140625) +
                 frame.eye_part.w * vec3(0.31, 0.43, 0.57);
    vec3 wave = abs(fract(phase) - 0.5) * 4.0 - 1.0;
    wave *= 1.5 - 0.5 * wave * wave;
    if (kind == 3) return vec3(0, 0.025 * (wave.x + wave.y) + 0.012 * wave.z - 0.062, 0);
    vec2 gust = vec2(wave.x + 0.4 * wave.z, wave.y - 0.4 * wave.z);
    return vec3(gust.x, 0.1 * gust.y, gust.y) * (kind == 1 ? 0.07 : 0.025);
}

vec3 own_normal(int face) {
    vec2 level = normal_xz / 127.0;
    float rise = sqrt(max(1.0 - dot(level, level), 0.0));
    return vec3(level.x, face == 7 ? -rise : rise, level.y);
}

void main() {
    ivec3 block = ((ivec3(block_shape.xyz) - (frame.eye_node.xyz >> 4) + 128) & 255) - 128;
    vec3 position = vec3(block * 16 - (frame.eye_node.xyz & 15)) - frame.eye_part.xyz +
                    vec3(position_tile.xyz) / 512.0;
    int shape = int(block_shape.w), face = shape & 7;
    if (shape >= 64) position += wind(shape >> 6, vec3((block_shape.xyz & 3u) * 16u) + vec3(position_tile.xyz) / 512.0);
    vec3 normal = face < 6 ? face_normal(face) : own_normal(face);
    vec2 outwards = (vec2(shape >> 4 & 1, shape >> 5 & 1) * 2.0 - 1.0) * float(shape >> 3 & 1);
#ifdef CASTING
    gl_Position = project_from_light(position);
#else
    position = grow(position, normal, first_axis(face), second_axis(face), outwards);
    gl_Position = project(position);
#endif

    // Textures, and the shadows in corners, fade as a node nears the size at which far land takes
    // over, which has neither.
    float nodes_per_pixel = length(position) * frame.forward.w;
    float plain = smoothstep(0.08, 0.22, nodes_per_pixel);
    tile = locate_tile(position_tile.w & 65535);
    uv_detail = vec3(tile_uv / 1024.0, exp2((1.0 - plain) * log2(float(tile.y))));

    normal = normal.y < -0.9 ? normal : normalize(mix(normal, vec3(0, 1, 0), 0.93 * remoteness(position)));
    vec4 light = surface_light(levels, normal) * mix(tint_openness.a, 1.0, plain * 0.8);
    vec3 tint = frame.eye_node.w != 0 ? vec3(0.3, 2.0, 0.3) : tint_openness.rgb;
    send_lighting(position, light, tint);
}
