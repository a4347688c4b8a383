// Adds shadows, grid lines, the cutaway and fog to the light from lit.vert, which describes the
// varyings.
uniform vec4 fog; // rgb: its colour

varying vec3 ambient_color;
varying vec3 sun_color;
varying vec3 in_blob;
varying float fog_depth;
#ifdef GLASS
varying float opacity;
#endif

#ifdef SHADOWS
uniform sampler2D image; // the shadow map, as pack.frag writes it

varying vec3 in_shadow;

// Percentage-closer filtering: compares the four depths around a point, and blends the results.
float sample_shadow(vec2 texel) {
    vec4 bytes = texture2D(image, (floor(texel) + 0.5) / SHADOW_SIZE);
    vec4 is_far = step(0.5, bytes);
    bytes -= is_far * (128.0 / 255.0);
    vec2 depths = bytes.xz * 128.0 + bytes.yw;
    vec2 is_lit = step(min(in_shadow.z, (DEPTH_STEPS - 0.5) / 255.0), depths);
    vec2 blend = fract(texel);
    vec2 sides = mix(is_far.xy, is_far.zw, blend.y);
    return mix(is_lit.x, is_lit.y, mix(sides.x, sides.y, blend.x));
}
#endif

// The share of direct sunlight that reaches this pixel.
float sun_visibility() {
#if defined(SOFT_SHADOWS)
    float sum = sample_shadow(in_shadow.xy + vec2(0.7, 0.3));
    sum += sample_shadow(in_shadow.xy - vec2(0.7, 0.3));
    sum += sample_shadow(in_shadow.xy + vec2(0.3, -0.7));
    sum += sample_shadow(in_shadow.xy - vec2(0.3, -0.7));
    return sum / 4.0;
#elif defined(SHADOWS)
    return sample_shadow(in_shadow.xy);
#else
    return 1.0;
#endif
}

#ifdef PATTERNS
varying vec3 pattern;
varying vec2 line_style;

// How much the grid or the stripes, and the rim of the face, darken this pixel. Each line is
// blurred over one pixel, and fades as it gets thinner than that.
float pattern_darkness() {
#ifdef HAS_DERIVATIVES
    vec2 pixels_per_cell = 1.0 / (fwidth(pattern.xy) + 1e-5);
#else
    vec2 pixels_per_cell = vec2(300.0 * gl_FragCoord.w);
#endif
    vec2 inside_line = line_style.y - abs(fract(pattern.xy) - 0.5);
    vec2 line = clamp(inside_line * pixels_per_cell + 0.5, 0.0, 1.0);
    line *= min(3.0 * line_style.y * pixels_per_cell, 1.0);
    float rim = clamp(2.0 - 45.0 * pattern.z, 0.0, 1.0);
    rim *= min(0.04 * min(pixels_per_cell.x, pixels_per_cell.y), 1.0);
    return max(line.x, line.y) * line_style.x + rim * 0.17;
}
#endif

#ifdef CUT
uniform vec4 slot;   // xz: half its size. w: how far it has opened, from 0 to 1
uniform vec4 storey; // the same

CENTROID varying vec4 in_slot;
CENTROID varying vec4 in_storey;

// How far a point is inside a cut, in metres.
float depth_in(vec4 cut, vec3 point) {
    vec2 sides = cut.xz - abs(point.xz);
    return min(point.y, min(sides.x, sides.y));
}

// The threshold of a 4x4 ordered dither, between 0 and 1.
float dither() {
    vec4 cell = floor(gl_FragCoord.xyxy * vec4(1.0, 1.0, 0.5, 0.5));
    vec2 bayer = fract(cell.xz * 0.5 + cell.yw * cell.yw * 0.75);
    return bayer.x + bayer.y * 0.25 + 1.0 / 32.0;
}
#endif

void main() {
    vec3 color = ambient_color + sun_color * sun_visibility();
#ifdef PATTERNS
    color *= 1.0 - pattern_darkness();
#endif

#ifdef CUT
    // This comes after the patterns, because derivatives are undefined once a neighbouring pixel
    // has been discarded or has taken another branch.
    vec2 depths = vec2(depth_in(slot, in_slot.xyz), depth_in(storey, in_storey.xyz));
    vec2 openings = vec2(slot.w * in_slot.w, storey.w);
    vec2 removed = step(0.0, depths) * openings;
    if (max(removed.x, removed.y) > dither()) {
        discard;
    }
    // A dark line runs along the cut. On a mesh, which gets no cap, nothing else shows it.
    vec2 outline = step(-0.06, depths) * openings;
    color = mix(color, vec3(0.17, 0.18, 0.25), in_storey.w * max(outline.x, outline.y));
#endif

    color *= clamp(1.5 * dot(in_blob, in_blob) - 0.5, 0.5, 1.0);
    color = mix(fog.rgb, color, 1.0 / (1.0 + fog_depth * fog_depth));
#ifdef GLASS
    frag_color = vec4(color, opacity);
#else
    frag_color = vec4(color, 1.0);
#endif
}
