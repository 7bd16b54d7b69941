// Marks on the floor: ripples leave a spawn point, and close in on a destination.

PASSED vec2 point;
flat PASSED float is_destination;

#ifdef VERTEX
layout(location = 0) in vec3 gate;

uniform vec4 view;

void main() {
    point = 0.5 * quad_corner();
    is_destination = gate.z;
    gl_Position = projected(gate.xy + point, view);
}
#endif

#ifdef FRAGMENT
uniform float time;
uniform float pixel;

void main() {
    vec3 color = mix(vec3(1.0, 0.3, 0.42), vec3(0.27, 0.9, 0.55), is_destination);
    float pad = gap_to_box(point, vec2(0.44), 0.12);
    float reach = mix(abs(point.x) + abs(point.y), length(point), is_destination);
    float phase = fract(reach * 5.0 + time * (is_destination * 2.0 - 1.0) * 0.7);
    float ripples = coverage(abs(phase - 0.5) / 5.0 - 0.02, pixel) * saturated(1.6 - reach * 4.2);
    float strength = max(0.12 + 0.7 * ripples, 0.65 * coverage(-pad - 0.03, pixel));
    fragment = vec4(color * strength, 0.4) * coverage(pad, pixel);
}
#endif
