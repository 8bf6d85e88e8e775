// What blends is drawn twice where there is water: the part behind it, and later the part in front.
// Batches are parted likewise by nodes that blend.

uniform sampler2D picture_depth;

bool is_on_other_side(float depth_scale) {
    if (frame.shadow.w == 0.0) return false;
    // What lies in the water's own plane counts as behind it.
    float water = texelFetch(picture_depth, ivec2(gl_FragCoord.xy), 0).r * 1.0005;
    return (kNearPlane * gl_FragCoord.w * depth_scale > water) != (frame.shadow.w > 0.0);
}
