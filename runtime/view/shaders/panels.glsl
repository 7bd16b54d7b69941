// Rounded rectangles with a hairline border, in pixels.

PASSED vec2 point;
flat PASSED vec4 outline;  // half the width, half the height, rounding, border width
flat PASSED vec4 fill;
flat PASSED vec4 border;

#ifdef VERTEX
layout(location = 0) in vec4 box;
layout(location = 1) in vec2 edge;  // rounding, border width
layout(location = 2) in vec4 fill_color;
layout(location = 3) in vec4 border_color;

uniform vec4 view;

void main() {
    vec2 half_size = box.zw / 2.0;
    outline = vec4(half_size, min(edge.x, min(half_size.x, half_size.y)), edge.y);
    fill = vec4(fill_color.rgb, 1.0) * fill_color.a;
    border = painted(fill, border_color.rgb, border_color.a);
    point = quad_corner() * (half_size + 1.0);
    gl_Position = projected(box.xy + half_size + point, view);
}
#endif

#ifdef FRAGMENT
void main() {
    float gap = gap_to_box(point, outline.xy, outline.z);
    fragment = mix(border, fill, coverage(gap + outline.w, 1.0)) * coverage(gap, 1.0);
}
#endif
