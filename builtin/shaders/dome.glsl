// A disc of quads around the eye, made from the vertex's number alone.

const int kSpokes = 64;
const int kRings = 32;

// The direction of the spoke, and in z how far out the ring is, from 0 to 1.
vec3 dome_vertex() {
    int quad = gl_VertexID / 6, corner = gl_VertexID % 6;
    int spoke = quad % kSpokes + (0x16 >> corner & 1), ring = quad / kSpokes + (0x34 >> corner & 1);
    float angle = float(spoke % kSpokes) * 6.2831853 / float(kSpokes);
    return vec3(cos(angle), sin(angle), float(ring) / float(kRings));
}
