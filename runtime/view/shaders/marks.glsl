// What the inspector draws in the world: the outline at a distance from a segment.
// With no distance that is a line, and with no length a circle.

PASSED vec2 point;  // from the segment's middle, along it and across it
flat PASSED vec4 outline;  // half the length, radius, half the stroke, the inside's share of the opacity
flat PASSED vec4 color;

uniform float pixel;

#ifdef VERTEX
layout(location = 0) in vec4 ends;
layout(location = 1) in vec3 form;  // radius, stroke in pixels, fill
layout(location = 2) in vec4 tint;

uniform vec4 view;

void main() {
    vec2 run = ends.zw - ends.xy;
    float span = length(run);
    vec2 along = span > 1e-6 ? run / span : vec2(1.0, 0.0);
    outline = vec4(span / 2.0, form.x, form.y * pixel / 2.0, form.z);
    color = tint;
    float reach = form.x + outline.z + pixel;
    // A line's ends are cut square, or each joint of a trail would be drawn twice.
    point = quad_corner() * vec2(outline.x + (form.x > 0.0 ? reach : 0.0), reach);
    vec2 offset = along * point.x + vec2(-along.y, along.x) * point.y;
    gl_Position = projected(ends.xy + run / 2.0 + offset, view);
}
#endif

#ifdef FRAGMENT
void main() {
    float gap = length(vec2(max(abs(point.x) - outline.x, 0.0), point.y)) - outline.y;
    float opacity = max(coverage(abs(gap) - outline.z, pixel), outline.w * coverage(gap, pixel));
    fragment = vec4(color.rgb, 1.0) * color.a * opacity;
}
#endif
