// This reads few uniforms: a software renderer pays twice as much for a uniform as for a varying.
lighting vec4 shade;
lighting vec4 direct;
steady vec3 haze;
varying vec4 place;
varying vec3 in_blob;

#ifdef SHADOWS
uniform sampler2D image; // the shadow map, as pack.frag leaves it
varying vec3 in_shadow;

// Four depths, compared and then blended.
float sunshine(vec2 at) {
    vec4 bytes = texture2D(image, (floor(at) + 0.5) / SHADOW_SIZE);
    vec4 is_far = step(0.5, bytes);
    bytes -= is_far * (128.0 / 255.0);
    vec2 lit = step(min(in_shadow.z, (DEPTH_STEPS - 0.5) / 255.0), bytes.xz * 128.0 + bytes.yw);
    vec2 blend = fract(at);
    vec2 sides = mix(is_far.xy, is_far.zw, blend.y);
    return mix(lit.x, lit.y, mix(sides.x, sides.y, blend.x));
}
#endif

#ifdef CUT
uniform vec4 slot; // half its size; how far it has opened
uniform vec4 storey;
varying vec4 in_slot;
varying vec4 in_storey;

// How far a point is inside a cut.
float depth_in(vec4 cut, vec3 point) {
    vec2 sides = cut.xz - abs(point.xz);
    return min(point.y, min(sides.x, sides.y));
}

// An ordered dither over four pixels by four, between 0 and 1.
float dither() {
    vec4 cell = floor(gl_FragCoord.xyxy * vec4(1.0, 1.0, 0.5, 0.5));
    vec2 bayer = fract(cell.xz * 0.5 + cell.yw * cell.yw * 0.75);
    return bayer.x + bayer.y * 0.25 + 1.0 / 32.0;
}
#endif

// `lip` is the strength of the dark line along a cut, which is all that shows it on a mesh.
void light(float lip) {
    vec3 color = shade.rgb;
#ifdef SHADOWS
    vec2 at = in_shadow.xy;
#ifdef SOFT_SHADOWS
    color += direct.rgb * (sunshine(at + vec2(0.7, 0.3)) + sunshine(at - vec2(0.7, 0.3))
                         + sunshine(at + vec2(0.3, -0.7)) + sunshine(at - vec2(0.3, -0.7))) / 4.0;
#else
    color += direct.rgb * sunshine(at);
#endif
#endif

#ifdef PATTERNS
    // Each line is blurred over one pixel, and fades as it gets thinner than that.
#ifdef HAS_FWIDTH
    vec2 sharpness = 1.0 / (fwidth(place.xy) + 1e-5);
#else
    vec2 sharpness = vec2(300.0 * gl_FragCoord.w);
#endif
    vec2 line = clamp((direct.a - abs(fract(place.xy) - 0.5)) * sharpness + 0.5, 0.0, 1.0);
    line *= min(3.0 * direct.a * sharpness, 1.0);
    float rim = clamp(2.0 - 45.0 * place.z, 0.0, 1.0) * min(0.04 * min(sharpness.x, sharpness.y), 1.0);
    color *= 1.0 - max(line.x, line.y) * shade.a - rim * 0.17;
#endif
#ifdef CUT
    color = mix(color, vec3(0.17, 0.18, 0.25), lip);
#endif
#ifdef BLOB
    color *= clamp(1.5 * dot(in_blob, in_blob) - 0.5, 0.5, 1.0);
#endif

    color = mix(haze, color, 1.0 / (1.0 + place.w * place.w));
#ifdef GLASS
    gl_FragColor = vec4(color, shade.a);
#else
    gl_FragColor = vec4(color, 1.0);
#endif
}

void main() {
#ifdef CUT
    vec2 depths = vec2(depth_in(slot, in_slot.xyz), depth_in(storey, in_storey.xyz));
    vec2 openings = vec2(slot.w * in_slot.w, storey.w);
    vec2 gone = step(0.0, depths) * openings;
    // A software renderer goes on after a discard, but skips a branch that no pixel takes.
    if (max(gone.x, gone.y) > dither()) {
        discard;
    } else {
        vec2 lip = step(-0.06, depths) * openings;
        light(in_storey.w * max(lip.x, lip.y));
    }
#else
    light(0.0);
#endif
}
