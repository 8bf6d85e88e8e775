#include "air.glsl"
#include "dome.glsl"

out vec3 colour;

// From the nadir to the zenith, with the rings closest just above the horizon.
vec3 ray_to(int corner) {
    vec3 vertex = dome_vertex(corner);
    float up = vertex.z < 0.25 ? vertex.z * 4.0 - 1.0 : (vertex.z - 0.25) / 0.75;
    float elevation = up * abs(up) * 1.5707963;
    return vec3(vertex.x * cos(elevation), sin(elevation), vertex.y * cos(elevation));
}

// Below the horizon and away from the sun, the sky has the colour that the frame was cleared to.
bool is_plain() {
    const float kFaintestGlow = 0.1;
    if (gl_VertexID / (6 * SPOKES) >= RINGS / 4) return false;
    vec4 sunward = frame.to_sun.xyz * mat4x3(ray_to(0), ray_to(1), ray_to(2), ray_to(5));
    return frame.glow.a == 0.0 || all(lessThan(sunward, vec4(kFaintestGlow)));
}

void main() {
    vec3 ray = ray_to(gl_VertexID % 6);
    colour = exposed(sky_colour(ray));
    gl_Position = is_plain() ? vec4(2, 2, 0, 1) : project_direction(ray);
}
