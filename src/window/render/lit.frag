// This reads no uniform but the shadow map: a software renderer pays twice as much for a uniform as for a varying.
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

void main() {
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
