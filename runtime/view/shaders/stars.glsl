// Motes of light at many depths, dim enough never to pass for bullets.

PASSED vec2 corner;
flat PASSED vec3 color;

#ifdef VERTEX
layout(location = 0) in vec4 rolls;  // x, y, depth, character

uniform vec4 view;
uniform float time;
uniform float pixel;

void main() {
    float nearness = rolls.z * rolls.z * rolls.z;
    vec2 field = vec2(view.z / view.w, 1.0) + 0.04;  // the margin hides their wrapping round
    vec2 centre = mod(rolls.xy * field - scroll(view, time) * mix(0.1, 1.0, nearness), field) - 0.02;
    float radius = max(mix(0.0018, 0.0038, nearness), 1.5 * pixel / view.w);
    float twinkle = 0.8 + 0.2 * sin(time * (1.0 + 3.0 * rolls.w) + rolls.x * 90.0);

    corner = quad_corner();
    color = mix(vec3(0.5, 0.7, 1.0), vec3(0.95, 0.8, 1.0), rolls.w) * mix(0.35, 0.8, rolls.z) * twinkle;
    gl_Position = projected(centre + corner * radius, vec4(0.0, 0.0, view.z / view.w, 1.0));
}
#endif

#ifdef FRAGMENT
void main() {
    fragment = vec4(color * squared(saturated(1.0 - dot(corner, corner))), 0.0);
}
#endif
