// What every shader knows of the frame; render/frame_uniforms.h fills it. Positions are relative
// to the eye, which keeps them exact at the world's edge. doc/rendering.md has the formulas.

layout(std140) uniform Frame {
    vec4 right;        // w: focal length over half the width
    vec4 up;           // w: focal length over half the height
    vec4 forward;      // w: radians per pixel
    ivec4 eye_node;    // w: the debug view is on
    vec4 eye_part;     // the eye within its node; w: seconds
    vec4 to_light;     // the sun, or at night the moon
    vec4 to_sun;
    vec4 direct;       // colour of direct light
    vec4 ambient;      // colour of sky light
    vec4 zenith;
    vec4 horizon;      // w: the eye is under water
    vec4 glow;         // the sky's tint around the sun
    vec4 haze;         // density at the eye, 1 / scale height, where the grant's edge starts to fade
    vec4 limits;       // horizontal reach, fog distance, start and 1 / length of that fog
    vec4 cloud_layer;  // height above the eye, 1 / nodes per repeat, offset
    vec4 cloud_colour; // w: the share of the sky that is covered
    vec4 shadow;       // how much of the direct light a shadow takes away; w: a render::WaterSide
    vec4 shade_origins[4];  // relative to the eye; z: 1 / width
    ivec4 casting;     // whether nodes and objects cast shadows; the cascade being drawn
    vec4 shadow_rows[4];    // two for each render::ShadowCascade
} frame;

const float kNearPlane = 0.1, kGamma = 2.2;
const vec3 kLuminance = vec3(0.2126, 0.7152, 0.0722);

// Depth is kNearPlane over the distance along the view axis: in a float buffer that is equally
// precise, for its size, at every distance.
vec4 project(vec3 position) {
    return vec4(dot(position, frame.right.xyz) * frame.right.w,
                dot(position, frame.up.xyz) * frame.up.w,
                kNearPlane, dot(position, frame.forward.xyz));
}

// For what is infinitely far, behind all land.
vec4 project_direction(vec3 ray) {
    vec4 clip = project(ray);
    return vec4(clip.xy, 0.0, clip.w);
}
