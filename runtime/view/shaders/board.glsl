// The floor and the walls, as one quad round each point where four tiles meet. A unit is a tile.

PASSED vec2 point;   // from the junction
PASSED vec2 turned;  // the same, such that the odd tile lies where both parts are negative
PASSED vec3 light;
PASSED vec3 warning;
flat PASSED vec4 form;  // rounding, -1 if the odd tile is the open one, 1 if it has a twin opposite, checker

uniform float pixel;

#ifdef VERTEX
layout(location = 0) in vec2 junction;
layout(location = 1) in vec3 walls;  // form, and the way to the odd tile

uniform vec4 view;
uniform vec2 extent;
uniform float alarm;

void main() {
    int sort = int(walls.x);
    vec2 place = clamp(junction + 0.5 * quad_corner(), vec2(0.0), extent);
    point = place - junction;
    turned = -point * walls.yz;
    if (sort == SIDE) turned = vec2(turned.x + turned.y, -1.0);
    if (sort == OPEN || sort == BURIED) turned = vec2(1.0);
    float rounding = sort == OUTER || sort == DIAGONAL ? CORNER : 0.0;
    float checker = mod(junction.x + junction.y, 2.0) * 2.0 - 1.0;
    form = vec4(rounding, sort == INNER || sort == BURIED ? -1.0 : 1.0, float(sort == DIAGONAL), checker);

    vec2 across = (place - view.xy) / view.zw;
    float drift = smooth_noise(place * 0.17 + 5.0);
    light = mix(vec3(0.85, 1.08, 1.05), vec3(1.18, 0.92, 1.08), drift) * vignette(across);
    warning = alarm_light(across, alarm);
    gl_Position = projected(place, view);
}
#endif

#ifdef FRAGMENT
const vec3 FLOOR = vec3(0.058, 0.07, 0.135), SEAM = vec3(0.1, 0.125, 0.22);
const vec3 WALL = vec3(0.125, 0.15, 0.29), BEVEL = vec3(0.2, 0.26, 0.48), RIM = vec3(0.42, 0.56, 0.95);

void main() {
    vec2 past = (form.z * (turned.x + turned.y) > 0.0 ? -turned : turned) + form.x;
    float gap = form.y * (length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - form.x);

    vec3 ground = FLOOR * (1.0 + 0.07 * form.w * sign(point.x * point.y));
    ground = mix(ground, SEAM, coverage(min(abs(point.x), abs(point.y)) - 0.5 * pixel, pixel));
    ground *= 1.0 - 0.6 * squared(saturated(1.0 - gap / 0.35));

    vec3 wall = mix(WALL, BEVEL, squared(saturated(1.0 + gap / 0.3)));
    wall = mix(wall, RIM, coverage(-gap - max(0.03, pixel), pixel));
    fragment = vec4(mix(ground, wall, coverage(gap, pixel)) * light + warning + dither(), 1.0);
}
#endif
