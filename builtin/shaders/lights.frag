in vec2 offset;
in float height;
flat in float rim;
flat in vec4 colour_halo;
out vec4 pixel;

void main() {
    float radii = length(offset), halo = max(1.0 - radii / rim, 0.0);
    float strength = 1.0 - smoothstep(0.88, 1.05, radii) + colour_halo.w * halo * halo * halo;
    // No alpha: light is added to the sky.
    pixel = vec4(colour_halo.rgb * (strength * smoothstep(-0.012, 0.004, height)), 0.0);
#ifdef NO_CLIP_CONTROL
    gl_FragDepth = 0.0;
#endif
}
