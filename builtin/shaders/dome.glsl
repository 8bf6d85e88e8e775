// A disc of quads around the eye, made from the vertex's number alone. The program is built with
// SPOKES and RINGS.

// Of one of this quad's six vertices: the direction of the spoke, and in z how far out the ring
// is, from 0 to 1.
vec3 dome_vertex(int corner) {
    int quad = gl_VertexID / 6;
    int spoke = quad % SPOKES + (0x16 >> corner & 1), ring = quad / SPOKES + (0x34 >> corner & 1);
    float angle = float(spoke % SPOKES) * 6.2831853 / float(SPOKES);
    return vec3(cos(angle), sin(angle), float(ring) / float(RINGS));
}
