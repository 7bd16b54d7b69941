// Banks of cloud at three depths. They are soft, so they are worked out at the corners of a mesh:
// per pixel they would take a software driver most of a frame.

PASSED vec3 color;

#ifdef VERTEX
layout(location = 0) in float row;

uniform vec4 view;
uniform float time;
uniform float alarm;  // 1 when the player has just been hit

float clouds(vec2 point) {
    const mat2 FINER = mat2(1.7, 1.1, -1.1, 1.7);
    point = mat2(0.7, -0.3, 0.45, 1.1) * point;
    return 0.5 * smooth_noise(point) + 0.27 * smooth_noise(FINER * point)
        + 0.15 * smooth_noise(FINER * FINER * point) + 0.08 * smooth_noise(FINER * FINER * FINER * point);
}

void main() {
    vec2 across = (vec2(quad_index(), row) + 0.5 + 0.5 * quad_corner()) / vec2(COLUMNS, ROWS);
    vec2 point = across * vec2(view.z / view.w, 1.0);
    vec2 moved = scroll(view, time);
    float far = clouds((point + moved * 0.08) * 1.9 + 11.0);
    float middle = clouds((point + moved * 0.25) * 2.4 + 47.0);
    float near = clouds((point + moved * 0.6) * 2.8 + 83.0);

    color = mix(vec3(0.075, 0.05, 0.17), vec3(0.02, 0.04, 0.115), across.y);
    color += vec3(0.2, 0.06, 0.24) * squared(smoothstep(0.2, 0.85, far));
    color += vec3(0.0, 0.14, 0.22) * squared(smoothstep(0.28, 0.85, middle));
    color *= 1.0 - 0.45 * smoothstep(0.48, 0.68, near);

    color = color * vignette(across) + alarm_light(across, alarm);
    gl_Position = vec4(across * 2.0 - 1.0, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
void main() {
    fragment = vec4(color + dither(), 1.0);
}
#endif
