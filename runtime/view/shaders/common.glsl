// Put before every shader, in both stages.

const float TAU = 6.2831853;

#ifdef VERTEX
#define PASSED out
#else
#define PASSED in
out vec4 fragment;  // premultiplied
#endif

// From 0 to 1, the same on every driver.
float roll(ivec2 key) {
    uint bits = uint(key.x) * 0x9E3779B1u + uint(key.y) * 0x85EBCA77u;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return float(bits >> 8) / 16777216.0;
}

float saturated(float value) {
    return clamp(value, 0.0, 1.0);
}

float squared(float value) {
    return value * value;
}

// How much of a pixel lies inside an edge this far away.
float coverage(float gap, float pixel) {
    return saturated(0.5 - gap / pixel);
}

float gap_to_box(vec2 point, vec2 half_size, float rounding) {
    vec2 past = abs(point) - half_size + rounding;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - rounding;
}

vec4 painted(vec4 under, vec3 color, float opacity) {
    return mix(under, vec4(color, 1.0), opacity);
}

#ifdef FRAGMENT
// Without it, dark gradients show bands.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
#endif

#ifdef VERTEX
float smooth_noise(vec2 point) {
    ivec2 cell = ivec2(floor(point));
    vec2 share = smoothstep(0.0, 1.0, fract(point));
    return mix(
        mix(roll(cell), roll(cell + ivec2(1, 0)), share.x),
        mix(roll(cell + ivec2(0, 1)), roll(cell + ivec2(1, 1)), share.x),
        share.y
    );
}

// `across` runs from (0, 0) to (1, 1) over the view.
float vignette(vec2 across) {
    return 1.15 - 1.2 * dot(across - 0.5, across - 0.5);
}

vec3 alarm_light(vec2 across, float alarm) {
    float outward = dot(across - 0.5, across - 0.5) * 2.0;
    return vec3(0.5, 0.03, 0.07) * alarm * outward * sqrt(outward);
}

int quad_index() {
    return gl_VertexID >> 2;
}

// From (-1, -1) to (1, 1).
vec2 quad_corner() {
    return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
}

// `box` is left, bottom, width and height.
vec4 projected(vec2 point, vec4 box) {
    return vec4((point - box.xy) / box.zw * 2.0 - 1.0, 0.0, 1.0);
}

// Where the backdrop has scrolled to, in heights of the view: it drifts, and follows the camera.
vec2 scroll(vec4 view, float time) {
    return view.xy / view.w + vec2(time * 0.16, 0.0);
}
#endif
