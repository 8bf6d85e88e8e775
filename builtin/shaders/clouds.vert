// The base of the clouds, out to where the land ends.
#include "air.glsl"
#include "dome.glsl"

// How much darker the densest cloud is from below, and the layer's opacity.
uniform vec4 substance;
// In nodes.
uniform float thickness;

// A software renderer would work these out anew for every pixel.
flat out vec3 threshold_bulk_relief, bright, darkening;
out vec2 pattern;
out float opacity;
out vec3 ray;

void main() {
    float height = frame.cloud_layer.x, spread = abs(height) + 20.0;
    // As in Luanti, clouds fill the sky even where the land ends soon, or in a fog.
    float reach = max(frame.limits.x, clamp(12.0 * height, 800.0, 20000.0));
    vec3 vertex = dome_vertex(gl_VertexID % 6);
    float radius = spread * (exp2(vertex.z * log2(1.0 + reach / spread)) - 1.0);
    vec3 position = vec3(vertex.x * radius, height, vertex.y * radius);
    float range = length(position);

    float edge = smoothstep(0.5, 1.0, radius / reach);
    // The layer thins out as the eye passes through it, and seen edge on.
    float body = min(abs(height) / 60.0, 1.0) * smoothstep(0.0, 0.04, abs(height) / range);
    opacity = clearness(position, range) * body * (1.0 - edge) * substance.a;
    // A thick cloud has firmer edges and a darker base. This is 1 for the usual 16 nodes.
    float bulk = 0.5 + thickness / (thickness + 16.0);
    threshold_bulk_relief = vec3(1.0 - frame.cloud_colour.w, bulk, frame.to_light.x * 0.8);
    bright = frame.cloud_colour.rgb;
    darkening = height > 0.0 ? bright * substance.rgb : vec3(0.0);
    pattern = position.xz * frame.cloud_layer.y + frame.cloud_layer.zw;
    ray = position;
    gl_Position = project(position);
}
