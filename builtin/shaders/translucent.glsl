// Water and other see-through surfaces, near or far, drawn over the finished land.

uniform sampler2D scene_colour;
uniform sampler2D scene_depth;

// How much farther along the same ray the land is, as a factor. Drops what the land hides.
float land_behind() {
    float land = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
    float own = kNearPlane * gl_FragCoord.w;
    if (land > own * 1.00002) discard;
    return max(own / max(land, 1e-12), 1.0);
}

vec2 ripples(vec2 place, float range) {
    float time = frame.eye_part.w;
    vec3 phase = vec3(dot(place, vec2(0.3125, 0.125)) + time * 0.25,
                      dot(place, vec2(-0.0625, 0.171875)) + time * 0.15,
                      dot(place, vec2(0.046875, -0.03125)) + time * 0.1);
    vec3 wave = abs(fract(phase) - 0.5) * 4.0 - 1.0;
    wave *= 1.5 - 0.5 * wave * wave;
    // Each wave flattens before it is small enough to shimmer.
    wave *= clamp(1.0 - range * frame.forward.w * vec3(6.0, 3.0, 1.2), 0.0, 1.0);
    return 0.012 * vec2(wave.x - 0.4 * wave.y + wave.z, 0.4 * wave.x + wave.y - 0.7 * wave.z);
}

// It replaces the pixel rather than blend with it, so overlapping edges leave no seam.
vec3 water(vec4 surface, float opacity, float daylight, vec3 position) {
    float behind = land_behind();
    float range = length(position);
    vec3 ray = position / range;
    vec2 shade = land_shade(position);

    float depth = min((behind - 1.0) * (abs(position.y) + 0.05 * range), 500.0);
    float deep = depth / (depth + 7.0);
    vec3 body = shaded(surface, shade) * (1.0 - 0.42 * deep);
    vec3 bed = shaded(texelFetch(scene_colour, ivec2(gl_FragCoord.xy), 0), shade);
    float through = (1.0 - opacity * 0.6) * max(1.0 - 1.2 * deep, 0.0);
    vec3 sky = sky_colour(ray);
    if (frame.horizon.w > 0.0) {
        // From below, the surface is a bright ceiling.
        return through_air(mix(body, frame.ambient.rgb * 1.4, 0.45), position, range, sky);
    }

    vec2 slope = ripples(position.xz + frame.eye_part.xz + vec2(frame.eye_node.xz & 1023), range);
    vec3 mirrored = normalize(vec3(ray.x + 2.0 * slope.x, abs(ray.y) + dot(slope, ray.xz) * 2.0,
                                   ray.z + 2.0 * slope.y));
    float grazing = 1.0 - abs(mirrored.y);
    float fresnel = 0.04 + 0.62 * grazing * grazing * grazing * grazing * grazing;
    float off_sun = 1.0 - dot(mirrored, frame.to_light.xyz);
    float glint = shade.x / (1.0 + 500.0 * off_sun);
    mirrored.y = abs(mirrored.y) + 0.08;  // waves show more of the higher sky than a mirror would
    vec3 colour = mix(mix(body, bed, through), sky_colour(mirrored), fresnel * daylight);
    return through_air(colour + frame.direct.rgb * (1.8 * glint * daylight), position, range, sky);
}
