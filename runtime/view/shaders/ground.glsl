// Open ground that stays put as the camera moves: patches of color, faint seams, and a tuft or a stone here
// and there. One quad is a cell, which is the unit.

PASSED vec2 point;   // from the cell's centre
PASSED vec2 detail;  // from its tuft or stone
PASSED vec3 color;
flat PASSED vec2 sort;  // how bright the detail is, and 1 for a stone

#ifdef VERTEX
layout(location = 0) in vec2 cell;

uniform vec4 view;
uniform float alarm;

void main() {
    ivec2 key = ivec2(cell) * ivec2(3, 1);
    point = 0.5 * quad_corner();
    vec2 place = cell + 0.5 + point, across = (place - view.xy) / view.zw;
    float luck = roll(key);
    detail = (point - 0.5 * vec2(roll(key + ivec2(1, 0)), roll(key + ivec2(2, 0))) + 0.25) * (1.0 + 2.0 * luck);
    sort = vec2(luck < 0.3 ? 0.75 : 0.0, float(luck < 0.07));

    float patches = 0.65 * smooth_noise(place * 0.13) + 0.35 * smooth_noise(place * 0.41 + 31.0);
    color = mix(vec3(0.062, 0.055, 0.135), vec3(0.035, 0.115, 0.13), smoothstep(0.3, 0.7, patches));
    color = color * vignette(across) + alarm_light(across, alarm);
    gl_Position = projected(place, view);
}
#endif

#ifdef FRAGMENT
uniform float pixel;

void main() {
    vec2 half_tuft = vec2(abs(detail.x), detail.y);
    float blades = min(half_tuft.x, abs(half_tuft.x - 0.1 - 0.45 * half_tuft.y));
    float tuft = max(blades - 0.014 + 0.1 * detail.y, abs(detail.y) - 0.1);
    float stone = length(detail * vec2(0.7, 1.0)) - 0.07;
    float seam = coverage(0.5 - max(abs(point.x), abs(point.y)) - 0.5 * pixel, pixel);
    float lift = 0.16 * seam + sort.x * coverage(mix(tuft, stone, sort.y), 1.5 * pixel);
    fragment = vec4(color * (1.0 + lift) + dither(), 1.0);
}
#endif
