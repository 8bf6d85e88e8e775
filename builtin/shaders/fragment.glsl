// Shared by the fragment shaders of near blocks and far patches.

#ifdef FADING
// A mesh shows in the pixels whose threshold lies in this range. The threshold depends on the pixel
// alone, so each pixel sees one whole publication, and a fade has no holes.
uniform vec2 fade;
#endif

void begin_fragment() {
#ifdef FADING
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int mixed = pixel.x ^ pixel.y;
    int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    float threshold = (float(rank) + 0.5) / 16.0;
    if (threshold < fade.x || threshold >= fade.y) discard;
#endif
#ifdef NO_CLIP_CONTROL
    // Without it, OpenGL's mapping from -1..1 would round away the precision of distant depths.
    gl_FragDepth = kNearPlane * gl_FragCoord.w;
#endif
}
