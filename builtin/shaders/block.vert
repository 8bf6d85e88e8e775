#include "geometry.glsl"
#include "surface.glsl"

// One mesh::Vertex.
layout(location = 0) in ivec4 position_tile;
layout(location = 1) in vec2 tile_uv;
layout(location = 2) in ivec4 block_shape;
layout(location = 3) in vec4 tint_openness;
layout(location = 4) in vec2 levels;

// Texels across a tile.
uniform int tile_size;

invariant gl_Position;  // an overlay is drawn by another program than its face
// In the tile, and the most texels across it that may show.
out vec3 uv_detail;
flat out int tile_start;

void main() {
    ivec3 block = ((block_shape.xyz - (frame.eye_node.xyz >> 4) + 128) & 255) - 128;
    vec3 position = vec3(block * 16 - (frame.eye_node.xyz & 15)) - frame.eye_part.xyz +
                    vec3(position_tile.xyz) / 512.0;
    int shape = block_shape.w, face = shape & 7;
    vec3 normal = face < 6 ? face_normal(face) : vec3(0, 1, 0);
    vec2 outwards = (vec2(shape >> 4 & 1, shape >> 5 & 1) * 2.0 - 1.0) * float(shape >> 3 & 1);
    position = grow(position, normal, first_axis(face), second_axis(face), outwards);
    gl_Position = project(position);

    // Textures, and the shadows in corners, fade as a node nears the size at which far land takes
    // over, which has neither.
    float nodes_per_pixel = length(position) * frame.forward.w;
    float plain = smoothstep(0.08, 0.22, nodes_per_pixel);
    uv_detail = vec3(tile_uv / 1024.0, exp2((1.0 - plain) * log2(float(tile_size))));
    tile_start = (position_tile.w & 65535) * 2 * tile_size * tile_size;

    normal = face == 1 ? normal : normalize(mix(normal, vec3(0, 1, 0), 0.93 * remoteness(position)));
    vec4 light = surface_light(levels, normal) * mix(tint_openness.a, 1.0, plain * 0.8);
    vec3 tint = frame.eye_node.w != 0 ? vec3(0.3, 2.0, 0.3) : tint_openness.rgb;
    send_lighting(position, light, tint);
}
