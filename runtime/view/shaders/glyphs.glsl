// One letter of a popup, from the font's own atlas. Places are in pixels.

PASSED vec2 place;
flat PASSED vec4 color;

#ifdef VERTEX
layout(location = 0) in vec4 corners;  // left, bottom, right, top; from the popup's centre
layout(location = 1) in vec4 in_atlas;
layout(location = 2) in vec2 centre;
layout(location = 3) in vec4 tint;

uniform vec4 view;
uniform float outline;

void main() {
    // With several quads to a row, they are dark copies all round.
    vec2 offset = outline * (vec2(quad_index() & 1, quad_index() >> 1) * 2.0 - 1.0);
    vec2 share = 0.5 + 0.5 * quad_corner();
    place = mix(in_atlas.xy, in_atlas.zw, share);
    color = outline > 0.0 ? vec4(0.0, 0.0, 0.0, 0.8 * tint.a * tint.a) : vec4(tint.rgb, 1.0) * tint.a;
    gl_Position = projected(centre + mix(corners.xy, corners.zw, share) + offset, view);
}
#endif

#ifdef FRAGMENT
uniform sampler2D atlas;

void main() {
    fragment = color * texture(atlas, place).a;
}
#endif
