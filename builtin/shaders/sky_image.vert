// A picture at infinity: a face of a skybox, the sun, the moon or the sunrise.

// Its middle, and from there to its right and top edges.
uniform mat3 axes;

out vec2 uv;
out vec3 ray;

void main() {
    vec2 side = vec2(0x16 >> gl_VertexID & 1, 0x34 >> gl_VertexID & 1) * 2.0 - 1.0;
    ray = axes * vec3(1.0, side);
    uv = 0.5 + vec2(0.5, -0.5) * side;
    gl_Position = project_direction(ray);
}
