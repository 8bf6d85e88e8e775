uniform sampler2D picture;
uniform vec4 tint;
// The picture gives way to the sky behind it from the height y down to x, by the share z.
uniform vec3 horizon;

in vec2 uv;
in vec3 ray;
out vec4 pixel;

void main() {
    vec4 texel = texture(picture, uv) * tint;
    float hidden = horizon.z * (1.0 - smoothstep(horizon.x, horizon.y, normalize(ray).y));
    pixel = vec4(texel.rgb, 1.0) * (texel.a * (1.0 - hidden));
#ifdef NO_CLIP_CONTROL
    gl_FragDepth = 0.0;
#endif
}
