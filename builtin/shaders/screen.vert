// One triangle over the whole frame.

// Through the pixel, with a length of 1 along the view axis.
out vec3 sight;

void main() {
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 4.0 - 1.0;
    sight = frame.forward.xyz + frame.right.xyz * (corner.x / frame.right.w) +
            frame.up.xyz * (corner.y / frame.up.w);
    gl_Position = vec4(corner, 0.5, 1.0);
}
