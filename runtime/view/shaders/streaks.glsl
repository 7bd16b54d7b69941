// Lines of light: a beam, or one stretch of a trail. Each end has its own radius and opacity.

PASSED vec2 point;  // from the start, along it and across it
flat PASSED vec4 ends;  // radius and opacity, at the start and at the end
flat PASSED vec4 color;  // and 1 for a beam
flat PASSED float span;

uniform float pixel;

// How far the glow reaches past a beam's edge.
float halo(float radius) {
    return min(2.0 * radius, 0.35) + 3.0 * pixel;
}

#ifdef VERTEX
layout(location = 0) in vec4 places;
layout(location = 1) in vec4 forms;
layout(location = 2) in vec4 tint;
layout(location = 3) in vec2 before;  // where the stretch before this one began, or its own start

uniform vec4 view;

void main() {
    vec2 run = places.zw - places.xy;
    span = max(length(run), 1e-5);
    vec2 along = span > 1e-5 ? run / span : vec2(1.0, 0.0);
    ends = forms;
    ends.xz = max(ends.xz, 0.6 * pixel);
    color = tint;
    float radius = max(ends.x, ends.z), reach = radius + tint.a * halo(radius);
    // A stretch begins along the line on which the last one ended, so that a bend has no gap or overlap.
    vec2 last_run = places.xy - before;
    if (quad_corner().x < 0.0 && dot(last_run, along) > 1e-5) along = normalize(last_run);
    point = quad_corner() * vec2(span / 2.0 + tint.a * reach, reach) + vec2(span / 2.0, 0.0);
    gl_Position = projected(places.xy + along * point.x + vec2(-along.y, along.x) * point.y, view);
}
#endif

#ifdef FRAGMENT
void main() {
    float share = saturated(point.x / span);
    vec2 form = mix(ends.xy, ends.zw, share);
    float reach = length(point - vec2(share * span, 0.0)), gap = reach - form.x;
    float core = saturated(1.0 - squared(reach / form.x));
    if (color.a == 0.0) {
        fragment = vec4(color.rgb * core * form.y, 0.0);
        return;
    }
    // A faint beam, such as a warning, has no white heat.
    vec3 body = mix(color.rgb, vec3(1.0), core * core * core * form.y * 0.9);
    vec4 glow = vec4(color.rgb * 0.55 * squared(saturated(1.0 - gap / halo(form.x))), 0.0);
    fragment = mix(glow, vec4(body, 0.7), coverage(gap, pixel)) * form.y;
}
#endif
