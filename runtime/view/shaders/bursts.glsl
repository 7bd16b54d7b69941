// A burst's quads are its flash, its shock ring, a few fireballs and its sparks.
// Each is a function of the time alone, so that effects pause and slow with the game.

PASSED vec2 corner;
flat PASSED vec3 color;
flat PASSED float ring_width;  // 0 for a spot

#ifdef VERTEX
layout(location = 0) in vec4 burst;  // x, y, size, style
layout(location = 1) in vec3 tint;
layout(location = 2) in vec4 life;  // born, seconds, roll, how many particles a scatter has

uniform vec4 view;
uniform float time;
uniform float pixel;

const int FLASH = 0, SHOCK = 1, FIRST_SPARK = 8;
const vec3 FIRE = vec3(1.0, 0.5, 0.16);

float eased(float share) {
    return 1.0 - squared(1.0 - share) * (1.0 - share);
}

void main() {
    int part = quad_index(), style = int(burst.w), key = int(life.z * 1e6);
    bool explosion = style == EXPLOSION;
    float size = style == SPARKS ? clamp(burst.z * 1.6, 0.12, 0.5) : max(burst.z, 0.1);
    float progress = saturated((time - life.x) / life.y);
    float angle = TAU * roll(ivec2(key, part));
    float vigour = roll(ivec2(key + 1, part));
    vec2 outward = vec2(cos(angle), sin(angle));
    vec2 extent = vec2(0.0);
    float travel = 0.0;

    color = vec3(0.0);
    ring_width = 0.0;
    if (style == PULSE) {
        extent = vec2(part == SHOCK ? burst.z * eased(progress) + pixel : 0.0);
        ring_width = min((0.1 * (1.0 - progress) + 2.0 * pixel) / (extent.x + pixel), 0.5);
        color = mix(tint, vec3(1.0), 0.15) * 1.3 * (1.0 - progress * progress);
    } else if (style == SCATTER) {
        progress = saturated(progress * mix(1.0, 1.5, roll(ivec2(key + 2, part))));
        travel = burst.z * mix(0.3, 1.0, vigour) * eased(progress);
        float thickness = max(min(0.05 + 0.03 * burst.z, 0.14) * (1.0 - 0.5 * progress), 2.5 * pixel);
        if (part < int(life.w)) extent = vec2(thickness * (1.0 + 2.0 * squared(1.0 - progress)), thickness);
        color = mix(tint, vec3(1.0), 0.4 * squared(1.0 - progress)) * 2.0 * (1.0 - progress);
    } else if (part == FLASH) {
        progress = saturated(progress * (explosion ? 3.2 : 1.8));
        extent = vec2(size * mix(2.0, explosion ? 4.2 : 2.4, eased(progress)));
        color = mix(tint, vec3(1.0), 0.7 * (1.0 - progress)) * 1.5 * squared(1.0 - progress);
    } else if (part == SHOCK && style != SPARKS) {
        progress = saturated(progress * (explosion ? 1.9 : 1.0));
        extent = vec2(size * mix(0.8, 3.8, eased(progress)));
        ring_width = max(0.12 * (1.0 - progress), 1.5 * pixel / extent.x);
        color = mix(tint, vec3(1.0), 0.25) * squared(1.0 - progress) * 1.2;
    } else if (part < FIRST_SPARK && explosion) {
        progress = saturated(progress * mix(2.0, 1.3, vigour));
        travel = size * mix(0.4, 1.6, vigour) * eased(progress);
        extent = vec2(size * mix(0.7, 1.3, eased(progress)));
        color = mix(vec3(1.0, 0.85, 0.5), FIRE * vec3(1.0, 0.5, 0.8), eased(progress)) * squared(1.0 - progress);
    } else if (part >= FIRST_SPARK && (explosion || part < FIRST_SPARK + 7)) {
        progress = saturated(progress * mix(1.0, 1.8, roll(ivec2(key + 2, part))));
        travel = size * mix(1.5, explosion ? 6.0 : 4.0, vigour) * eased(progress);
        float thickness = max(size * 0.1 * (1.0 - 0.5 * progress), 2.0 * pixel);
        extent = vec2(thickness + size * 0.8 * vigour * squared(1.0 - progress), thickness);
        color = mix(explosion && part % 3 == 0 ? FIRE : tint, vec3(1.0), 0.5 * squared(1.0 - progress));
        color *= 2.0 * (1.0 - progress);
    }
    if (progress >= 1.0) extent = vec2(0.0);

    corner = quad_corner();
    vec2 offset = corner * extent + vec2(travel, 0.0);
    gl_Position = projected(burst.xy + outward * offset.x + vec2(-outward.y, outward.x) * offset.y, view);
}
#endif

#ifdef FRAGMENT
void main() {
    float reach = length(corner);
    float spot = squared(saturated(1.0 - reach * reach)) * (1.0 - 0.6 * reach);
    float ring = saturated(1.0 - abs(reach - 1.0 + ring_width) / max(ring_width, 1e-4));
    float wash = 0.1 * squared(reach * reach) * step(reach, 1.0 - ring_width);
    fragment = vec4(color * (ring_width > 0.0 ? max(ring * ring, wash) : spot), 0.0);
}
#endif
