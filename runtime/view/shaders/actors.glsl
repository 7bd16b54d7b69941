// One upright quad for each row of `Simulation.sprites()`: glow, body, moving parts, statuses, health bar.
// In the fragment stage a unit is the actor's size. With PICTURE, the body is a frame of a sheet.

PASSED vec2 upright;  // from the centre, along the screen's axes
PASSED vec2 own;      // the same point in the shape's drawing
flat PASSED vec3 color;
flat PASSED ivec3 identity;  // shape, role, side
flat PASSED vec4 condition;  // share of health, statuses, hit flash, opacity
flat PASSED vec4 motion;     // two unit vectors, turning fast and slowly
flat PASSED float grain;     // the size of a pixel
flat PASSED float radiance;  // the stat `glow`

#ifdef PICTURE
flat PASSED float frame;
uniform vec4 sheet;  // width, height, frames, frames a second
#endif

#ifdef VERTEX
layout(location = 0) in vec4 places;  // now, and a tick ago
layout(location = 1) in vec2 pose;    // size, heading
layout(location = 2) in vec3 tint;
layout(location = 3) in vec3 sort;    // shape, role, side
layout(location = 4) in vec4 life;    // share of health, seconds since a hit, grace, age
layout(location = 5) in vec4 looks;   // statuses, glow, opacity, trail

uniform vec4 view;
uniform float pixel;
uniform float blend;
uniform float since_tick;  // just under 0 in play; it grows once the game is over

const float FLASH_SECONDS = 0.12;
const float SMALLEST_RADIUS = 2.0;  // in pixels

vec2 unit(float angle) {
    return vec2(cos(angle), sin(angle));
}

// Takes a point on the screen to the drawing, which faces right.
mat2 orientation(int shape, float heading, vec2 velocity, float age) {
    vec2 forward = unit(TAU / 4.0 - radians(heading));
    if (shape == ROTOR) {
        // It stays upright, and leans into its flight.
        float facing = forward.x > 0.01 ? 1.0 : -1.0;
        forward = unit(-clamp(velocity.x * 0.045, -0.2, 0.2));
        return mat2(facing * forward.x, -forward.y, facing * forward.y, forward.x);
    }
    if (shape == STAR) forward = unit(age * -2.5);
    vec2 across = vec2(-forward.y, forward.x);
    if (shape == JET) across *= 1.0 + min(abs(dot(velocity, across)) * 0.03, 0.2);  // it banks
    return mat2(forward.x, across.x, forward.y, across.y);
}

void main() {
    identity = ivec3(sort + 0.5);
    color = tint;

    vec2 stride = places.xy - places.zw;
    if (length(stride) > 0.5 * min(view.z, view.w)) stride = vec2(0.0);  // a jump is not smoothed
    float radius = max(pose.x, SMALLEST_RADIUS * pixel);
    float age = max(life.w + since_tick, 0.0);

    float flash = saturated(1.0 - (life.y + since_tick) / FLASH_SECONDS);
    bool blinking = life.z > max(since_tick, 0.0) && flash == 0.0;
    flash *= clamp(0.04 * view.w / radius, 0.4, 1.0);  // or a boss under fire would be white throughout
    float opacity = blinking ? 0.6 + 0.35 * sin(age * TAU * 6.0) : 1.0;
    if (identity.y == BULLET) opacity *= saturated(1.0 - since_tick * 2.5);
    condition = vec4(life.x, looks.x, flash, opacity * saturated(looks.z));
    radiance = clamp(looks.y, 0.0, 6.0);
    motion = vec4(unit(age * 23.0 + places.y), unit(age * 3.0));
    grain = pixel / radius;

#ifdef PICTURE
    frame = floor(mod(age * sheet.w, sheet.z));
    vec2 up = unit(TAU / 4.0 - radians(pose.y));
    float tallness = sheet.y * sheet.z / sheet.x;
    vec2 turned = identity.x == ROTOR ? vec2(0.0, 1.0) : abs(up);
    // No larger than it must be: scenery can cover the view several times over.
    float trim = radiance > 1.0 ? REACH : life.x < 1.0 || looks.x > 0.0 ? 2.0 : 0.0;
    upright = quad_corner() * max(turned.yx + turned * tallness + grain, trim);
    own = vec2(dot(upright, vec2(up.y, -up.x)), dot(upright, up));
    if (identity.x == ROTOR) own = upright * vec2(up.x < -0.01 ? -1.0 : 1.0, 1.0);
#else
    upright = quad_corner() * REACH;
    own = orientation(identity.x, pose.y, stride * TICKS_PER_SECOND, age) * upright;
#endif
    if (condition.w == 0.0) radius = 0.0;
    gl_Position = projected(places.xy - stride * (1.0 - blend) + upright * radius, view);
}
#endif

#ifdef FRAGMENT
const vec3 WHITE = vec3(1.0), NIGHT = vec3(0.015, 0.02, 0.05);

vec4 glow(float gap, float strength) {
    float falloff = squared(squared(saturated(1.0 - gap / 1.5)));
    float within_quad = saturated((REACH * REACH - dot(upright, upright)) * 0.4);
    return vec4(color * strength * radiance * falloff * within_quad, 0.0);
}

vec4 hull(vec3 gaps) {
    float is_large = smoothstep(0.3, 0.15, grain);  // a speck has no room for dark panels
    vec3 paint = color * (0.78 + 0.26 * clamp(upright.y, -1.0, 1.0));
    paint = mix(paint, mix(color, WHITE, 0.5), coverage(-gaps.x - max(0.045, grain), grain));
    paint = mix(paint, NIGHT + color * (0.14 + 0.07 * upright.y), coverage(gaps.y, grain) * is_large);
    paint = mix(paint, mix(color, WHITE, 0.8), coverage(gaps.z, grain));
    return painted(glow(gaps.x, 0.34 + 0.5 * condition.z), paint, coverage(gaps.x, grain));
}

// What can hurt the player is solid, white-hot and edged in black, so that it shows against anything.
vec4 hostile_bullet(vec3 gaps) {
    float edge = max(0.16, 1.2 * grain);
    vec4 result = painted(glow(0.75 * gaps.x - edge, 0.8 + 0.15 * motion.x), NIGHT, 0.85 * coverage(gaps.x - edge, grain));
    float heat = max(smoothstep(-0.25, -0.55, gaps.x), coverage(gaps.z, grain));
    return painted(result, mix(color, WHITE, heat), coverage(gaps.x, grain));
}

// The player's own shots are mere light.
vec4 friendly_bullet(vec3 gaps) {
    vec3 light = color * 0.55 * coverage(gaps.x, grain) + 0.45 * coverage(gaps.z, grain);
    return glow(gaps.x, 0.35) + vec4(light, 0.0);
}

vec4 with_rotors(vec4 under) {
    vec3 steel = mix(color, WHITE, 0.7);
    vec2 from_hub = own - vec2(0.0, 0.88);
    float sweep = saturated(1.0 - length(from_hub / vec2(1.55, 0.15)));
    float blade = gap_to_box(from_hub, vec2(0.25 + 1.25 * abs(motion.x), 0.04), 0.04);
    under = painted(under, steel, max(0.4 * saturated(sweep * 3.0), coverage(blade, grain)));

    vec2 from_tail = own - vec2(-1.62, 0.46);
    float tail_blade = coverage(abs(dot(from_tail, motion.xy)) - 0.035, grain);
    return painted(under, steel, coverage(length(from_tail) - 0.36, grain) * max(0.2, tail_blade));
}

vec3 exhaust() {
    float along = (-1.05 - own.x) / (1.25 + 0.15 * motion.x * motion.y);
    float heat = saturated(1.0 - along - squared(own.y / 0.3)) * step(0.0, along);
    return heat * mix(vec3(1.6, 0.5, 0.15), vec3(1.3, 1.2, 1.0), heat * heat);
}

// A turning dashed ring for each status, up to three.
float status_rings() {
    const float FIRST = 1.5, APART = 0.2;
    float reach = max(length(upright), 1e-3);
    float ring = clamp(round((reach - FIRST) / APART), 0.0, min(condition.y, 3.0) - 1.0);
    float along = dot(upright, motion.zw) / reach;
    float dashes = along * (4.0 * along * along - 3.0);  // the cosine of three times the angle
    return coverage(abs(reach - FIRST - ring * APART) - 0.035, grain) * smoothstep(0.3, 0.6, abs(dashes))
        * step(0.5, condition.y);
}

vec4 with_health_bar(vec4 under) {
    float share = condition.x;
    float thickness = clamp(0.06, 1.5 * grain, 3.5 * grain);
    vec2 point = upright - vec2(0.0, 1.45);
    float gap = gap_to_box(point, vec2(1.0, thickness), thickness);
    vec3 fill = share > 0.5 ? vec3(0.5, 1.0, 0.6) : share > 0.25 ? vec3(1.0, 0.85, 0.3) : vec3(1.0, 0.3, 0.35);
    fill = mix(vec3(0.2, 0.22, 0.3), fill, coverage(point.x + 1.0 - 2.0 * share, grain));
    return painted(painted(under, NIGHT, coverage(gap - grain, grain)), fill, coverage(gap, grain));
}

#ifdef PICTURE
uniform sampler2D picture;

vec4 body() {
    vec2 size = vec2(sheet.x / sheet.z, sheet.y);
    vec2 texel = (own * size.x + size) / 2.0;
    float blur = grain * size.x / 2.0;  // texels to a pixel
    vec2 outside = abs(texel - size / 2.0) - size / 2.0;
    // When enlarged, texels stay square, and only their edges are smoothed.
    vec2 seam = round(texel);
    texel = seam + clamp((texel - seam) / min(blur, 1.0), -0.5, 0.5);
    texel = clamp(texel, vec2(0.5), size - 0.5) + vec2(frame * size.x, 0.0);
    vec4 paint = textureLod(picture, texel / sheet.xy, log2(blur)) * coverage(max(outside.x, outside.y), blur);
    if (identity.y == SILHOUETTE) return vec4(color, 0.5) * paint.a;
    // Art has its own light, so only a `glow` above the usual shows.
    return paint + glow(length(upright) - 0.7, 0.3 * saturated(radiance - 1.0)) * (1.0 - paint.a);
}
#else
uniform sampler2DArray shapes;  // gaps to the body, its dark panels and its lights

vec4 body() {
    int shape = identity.x, role = identity.y;
    vec3 gaps = texture(shapes, vec3(own / (2.0 * REACH) + 0.5, shape)).rgb;
    if (role == BULLET) return identity.z == 0 ? hostile_bullet(gaps) : friendly_bullet(gaps);
    if (role == SILHOUETTE) return glow(gaps.x, 0.3) + vec4(color, 0.5) * 0.8 * coverage(gaps.x, grain);
    vec4 result = hull(gaps);
    if (shape == ROTOR) result = with_rotors(result);
    if (shape == JET) result.rgb += exhaust();
    return result;
}
#endif

void main() {
    int role = identity.y;
    fragment = body();
    if (role != BULLET) {
        fragment.rgb = mix(fragment.rgb, WHITE, 0.8 * condition.z * fragment.a);
        if (role != PROP) fragment = painted(fragment, vec3(1.0, 0.86, 0.4), 0.9 * status_rings());
        // The player's health is in the HUD.
        if (condition.x < 1.0 && role != PLAYER && role != PROP) fragment = with_health_bar(fragment);
    }
    fragment *= condition.w;
}
#endif
