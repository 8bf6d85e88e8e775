// The surface of water, near or far. Its depth shows in the bed, which darkens as light fades.

vec2 ripples(vec2 at, float range) {
    float time = frame.eye_part.w;
    vec3 phase = vec3(dot(at, vec2(0.3125, 0.125)) + time * 0.25,
                      dot(at, vec2(-0.0625, 0.171875)) + time * 0.15,
                      dot(at, vec2(0.046875, -0.03125)) + time * 0.1);
    vec3 wave = abs(fract(phase) - 0.5) * 4.0 - 1.0;
    wave *= 1.5 - 0.5 * wave * wave;
    // Each wave flattens before it is small enough to shimmer.
    wave *= max(1.0 - range * range * frame.forward.w / (abs(place.y) + 1.0) * vec3(1.2, 0.7, 0.25), 0.0);
    return 0.016 * vec2(wave.x - 0.4 * wave.y + wave.z, 0.4 * wave.x + wave.y - 0.7 * wave.z);
}

// Premultiplied. With `hides_bed` it is opaque, and looks as it would over a black bed.
vec4 water(Lighting lighting, vec4 colour, float hides_bed) {
    float range = length(place);
    vec3 ray = place / range;
    vec2 slope = ripples(place.xz + frame.eye_part.xz + vec2(frame.eye_node.xz & 1023), range);
    vec3 mirrored = vec3(ray.x + 2.0 * slope.x * abs(ray.y), abs(ray.y) - 2.0 * dot(slope, ray.xz),
                         ray.z + 2.0 * slope.y * abs(ray.y));
    float grazing = 1.0 - abs(mirrored.y), squared = grazing * grazing;
    float fresnel = (0.05 + 0.6 * squared * squared * grazing) * (1.0 - frame.horizon.w);
    vec3 off_light = mirrored - frame.to_light.xyz;
    float glint = (1.0 - frame.horizon.w) / (1.0 + 220.0 * dot(off_light, off_light));

    float body = colour.a * (1.0 - fresnel), cover = max(body + fresnel, hides_bed);
    return vec4(colour.rgb * lighting.factor * body + lighting.mirrored_sky * fresnel +
                    lighting.glint * glint + exposed(lighting.haze) * cover, cover);
}
