in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(colour, 1.0);
#ifdef NO_CLIP_CONTROL
    gl_FragDepth = 0.0;
#endif
}
