// The sun, the moon and then the stars: a square each, turning together.

// Of the lights in this draw: a factor for their colour, and one for their size.
uniform vec4 look;
uniform int star_seed;

// From the square's middle, in radii of its disc.
out vec2 offset;
out float height;
flat out float rim;
flat out vec4 colour_halo;

vec3 random(int seed) {
    uvec3 bits = uint(seed) * uvec3(2654435761u, 2246822519u, 3266489917u);
    bits = (bits ^ bits >> 15) * 668265263u;
    return vec3((bits ^ bits >> 13) >> 8) / 16777216.0;
}

void main() {
    int light = gl_VertexID / 6, corner = gl_VertexID % 6;
    vec3 sun = frame.to_sun.xyz, ray = sun;
    float radius = 0.02, extent = 7.0;
    colour_halo = vec4(mix(vec3(1.0, 0.97, 0.88), frame.glow.rgb, 0.4), 0.45);
    if (light == 1) {
        ray = -sun;
        extent = 3.0;
        colour_halo = vec4(0.75, 0.8, 0.88, 0.12);
    } else if (light > 1) {
        vec3 chance = random(light + star_seed), pole = normalize(cross(sun, vec3(1e-3, 0.5, 0.85)));
        float along = chance.x * 2.0 - 1.0, turn = chance.y * 6.2831853;
        ray = sun * along + (pole * cos(turn) + cross(pole, sun) * sin(turn)) * sqrt(1.0 - along * along);
        radius = frame.forward.w * 0.6;
        extent = 3.0;
        colour_halo = vec4(vec3(0.85, 0.9, 1.0) * (0.1 + 0.6 * pow(chance.z, 5.0)), 0.8);
    }
    colour_halo.rgb *= look.rgb;
    radius *= look.w;
    vec3 across = normalize(cross(ray, vec3(1e-3, 1.0, 0.0)));
    vec2 side = vec2(0x16 >> corner & 1, 0x34 >> corner & 1) * 2.0 - 1.0;
    ray += (across * side.x + cross(across, ray) * side.y) * (radius * extent);
    offset = side * extent;
    height = ray.y;
    rim = extent;
    gl_Position = project_direction(ray);
}
