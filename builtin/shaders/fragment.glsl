// Shared by the fragment shaders of near blocks and far patches.

#ifdef FADING
// A mesh shows in the pixel columns whose threshold lies in this range. Each column thus sees one
// whole publication, from the ground to the skyline, and a fade has no holes.
uniform vec2 fade;
#endif

void begin_fragment() {
#ifdef FADING
    int x = int(gl_FragCoord.x);
    int rank = (x & 1) << 3 | (x & 2) << 1 | (x & 4) >> 1 | (x & 8) >> 3;
    float threshold = (float(rank) + 0.5) / 16.0;
    if (threshold < fade.x || threshold >= fade.y) discard;
#endif
#ifdef NO_CLIP_CONTROL
    // Without it, OpenGL's mapping from -1..1 would round away the precision of distant depths.
    gl_FragDepth = kNearPlane * gl_FragCoord.w;
#endif
}
