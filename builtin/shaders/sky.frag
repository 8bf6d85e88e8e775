// The sky, sun, moon and stars, wherever there is no land.
#include "air.glsl"

uniform sampler2D scene_depth;

in vec3 sight;
out vec4 pixel;

#ifdef NIGHT
float stars(vec3 ray) {
    // The stars turn with the sun.
    vec3 pole = normalize(cross(frame.to_sun.xyz, vec3(1e-3, 0.4, 0.9)));
    vec3 place = vec3(dot(ray, frame.to_sun.xyz), dot(ray, pole), dot(ray, cross(pole, frame.to_sun.xyz))) * 110.0;
    uvec3 cell = uvec3(ivec3(floor(place)) + 512);
    uint hash = (cell.x * 73856093u ^ cell.y * 19349663u ^ cell.z * 83492791u) * 2654435761u;
    hash = (hash ^ hash >> 15) * 2246822519u;
    float brightness = max(float(hash >> 20) / 4096.0 - 0.96, 0.0) * 25.0;
    return brightness * brightness * smoothstep(0.3, 0.05, length(fract(place) - 0.5)) * 1.5;
}
#endif

void main() {
    if (texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r > 0.0) discard;
    vec3 ray = normalize(sight);
    float risen = smoothstep(-0.004, 0.012, ray.y) * frame.zenith.w;
    float off_sun = 1.0 - dot(ray, frame.to_sun.xyz);
    float sun = smoothstep(2.6e-4, 2.0e-4, off_sun) + 0.35 / (1.0 + 1500.0 * off_sun);
    vec3 colour = sky_colour(ray) + mix(vec3(1.0, 0.97, 0.88), frame.glow.rgb, 0.4) * (sun * risen);
#ifdef NIGHT
    float moon = smoothstep(2.2e-4, 1.8e-4, 2.0 - off_sun);
    colour += vec3(0.75, 0.8, 0.88) * (max(moon, stars(ray) * min(ray.y * 5.0, 1.0)) * risen * frame.to_sun.w);
#endif
    pixel = vec4(colour, 1.0);
}
