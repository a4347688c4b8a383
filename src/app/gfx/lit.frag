uniform vec4 fog;  // its colour; 1 over the distance at which it hides half
uniform vec4 tint;

varying vec4 shade;
varying vec4 direct;
varying vec4 place;
varying vec3 in_blob;

#ifdef SHADOWS
uniform sampler2D image; // the shadow map
varying vec3 in_shadow;

float lit(vec2 texel) {
    return step(min(in_shadow.z, 1.0), texture2D(image, texel / SHADOW_SIZE).r);
}

// Four texels, compared and then blended.
float sunshine(vec2 at) {
    vec2 corner = floor(at - 0.5) + 0.5;
    vec2 blend = at - corner;
    float low = mix(lit(corner), lit(corner + vec2(1.0, 0.0)), blend.x);
    float high = mix(lit(corner + vec2(0.0, 1.0)), lit(corner + vec2(1.0, 1.0)), blend.x);
    return mix(low, high, blend.y);
}
#endif

void main() {
    float sun = 1.0;
#ifdef SHADOWS
    vec2 at = in_shadow.xy * SHADOW_SIZE;
#ifdef SOFT
    sun = (sunshine(at + vec2(0.7, 0.3)) + sunshine(at - vec2(0.7, 0.3))
         + sunshine(at + vec2(0.3, -0.7)) + sunshine(at - vec2(0.3, -0.7))) / 4.0;
#else
    sun = sunshine(at);
#endif
#endif

    float pattern = 1.0;
#ifdef PATTERNS
    // Each line is blurred over one pixel, and fades as it gets thinner than that.
#ifdef GL_OES_standard_derivatives
    vec3 pixel = fwidth(place.xyz) + 1e-5;
#else
    vec3 pixel = vec3(place.w * 0.003);
#endif
    vec3 sharpness = 1.0 / pixel;
    vec3 from_line = vec3(abs(fract(place.xy + 0.5) - 0.5), place.z);
    vec3 width = vec3(0.012, 0.012, 0.03);
    vec3 line = clamp((width - from_line) * sharpness + 0.5, 0.0, 1.0) * min(3.0 * width * sharpness, 1.0);
    float wave = abs(fract((place.x + place.y) * 1.5) - 0.5) - 0.25;
    float stripe = clamp(wave * 0.6 * min(sharpness.x, sharpness.y) + 0.5, 0.0, 1.0);
    pattern -= max(line.x, line.y) * shade.a * 1.6 + stripe * direct.a + line.z * 0.17;
#endif
    float blob = 1.0 - 0.5 * clamp(3.0 - 3.0 * dot(in_blob, in_blob), 0.0, 1.0);

    float depth = place.w * fog.w;
    vec3 color = (shade.rgb + direct.rgb * sun) * (pattern * blob);
    gl_FragColor = vec4(mix(fog.rgb, color, 1.0 / (1.0 + depth * depth)), tint.a);
}
