#include "air.glsl"
#include "dome.glsl"

out vec3 colour;

void main() {
    // From the nadir to the zenith, with the rings closest just above the horizon.
    vec3 vertex = dome_vertex();
    float up = vertex.z < 0.25 ? vertex.z * 4.0 - 1.0 : (vertex.z - 0.25) / 0.75;
    float elevation = up * abs(up) * 1.5707963;
    vec3 ray = vec3(vertex.x * cos(elevation), sin(elevation), vertex.y * cos(elevation));
    colour = exposed(sky_colour(ray));
    gl_Position = project_direction(ray);
}
