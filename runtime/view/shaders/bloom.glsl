// Three steps over the whole viewport: GATHER what is bright, BLUR it one way, and ADD it to the picture.

PASSED vec2 place;
flat PASSED vec2 stride;  // from one sample to the next

#ifdef VERTEX
layout(location = 0) in vec2 given_stride;

void main() {
    stride = given_stride;
    place = 0.5 + 0.5 * quad_corner();
    gl_Position = vec4(quad_corner(), 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
uniform sampler2D source;
uniform float amount;

vec3 sampled(vec2 strides) {
    return textureLod(source, place + strides * stride, 0.0).rgb;
}

vec3 bright(vec2 strides) {
    vec3 color = sampled(strides);
    return color * smoothstep(0.35, 0.9, max(color.r, max(color.g, color.b)));
}

void main() {
#if defined GATHER
    vec3 sum = bright(vec2(-1.0, -1.0)) + bright(vec2(1.0, -1.0)) + bright(vec2(-1.0, 1.0)) + bright(vec2(1.0));
    fragment = vec4(sum / 4.0, 1.0);
#elif defined BLUR
    // Each sample falls between two texels, and so weighs both.
    vec3 sum = 0.16 * sampled(vec2(0.0));
    sum += 0.24 * (sampled(vec2(1.45)) + sampled(vec2(-1.45)));
    sum += 0.13 * (sampled(vec2(3.4)) + sampled(vec2(-3.4)));
    sum += 0.05 * (sampled(vec2(5.35)) + sampled(vec2(-5.35)));
    fragment = vec4(sum, 1.0);
#else
    // It levels off, so that a crowd of bullets does not white out.
    vec3 light = sampled(vec2(0.0)) * amount * 2.0;
    fragment = vec4(light / (1.0 + 1.5 * max(light.r, max(light.g, light.b))), 0.0);
#endif
}
#endif
