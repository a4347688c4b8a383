// Light is worked out for each corner. Only patterns, shadows and fog are left for each pixel.
attribute vec3 position;
attribute vec3 normal;
attribute vec3 surface;
attribute vec4 paint;

uniform mat4 to_clip;
uniform mat4 to_world;
uniform mat4 to_shadow;
uniform vec4 sun;      // toward the sun; the width of a shadow texel
uniform vec4 sunlight; // its colour; the least vertical part of a walkable normal
uniform vec4 sky;      // its colour
uniform vec4 blob;     // the ground under the figure; 1 over the radius of its shadow
uniform vec4 fog;      // its colour; 1 over the distance at which it hides half

lighting vec4 shade;  // the colour in shadow; the strength of the lines, or else the opacity
lighting vec4 direct; // what the sun adds; half the width of a line
steady vec3 haze;     // the fog's colour
varying vec4 place;   // across each of two sets of lines; from the rim; from the eye, in the fog's unit
varying vec3 in_blob;
#ifdef SHADOWS
varying vec3 in_shadow;
#endif

// The ground around the figure is drawn twice, and must come out at the same depth.
invariant gl_Position;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    vec3 world = (to_world * vec4(position, 1.0)).xyz;
    vec3 facing = normalize((to_world * vec4(normal, 0.0)).xyz);

    float is_ground = float(paint.a == 2.0);
    float is_hazard = float(paint.a == 3.0);
    float is_steep = is_ground * step(0.05, facing.y) * step(facing.y, sunlight.w);
    vec3 color = mix(paint.rgb / 255.0, vec3(0.5, 0.42, 0.4), 0.15 * is_steep);
    float glow = paint.a == 0.0 ? surface.x : 0.9 * step(2.5, paint.a);

    // Shade comes from the sky above and the ground below, and is uneven around so that no two walls look alike.
    vec3 ambient = mix(vec3(0.44, 0.42, 0.44), vec3(0.5) + sky.rgb * 0.24, facing.y * 0.5 + 0.5);
    ambient += 0.05 * dot(facing.xz, vec2(sun.z, -sun.x)) - 0.04 * dot(facing.xz, sun.xz);
    float sunny = max(dot(facing, sun.xyz), 0.0);
    shade = vec4(color * mix(ambient, vec3(1.0), glow), surface.y);
    direct = vec4(color * sunlight.rgb * 0.56 * sunny * (1.0 - glow), 0.012);
    haze = fog.rgb;

    place = vec4(surface.xy + 0.5, surface.z, gl_Position.w * fog.w);
#ifdef PATTERNS
    shade.a = 0.096 + 0.08 * step(0.5, facing.y);
    if (is_steep + is_hazard > 0.0) {
        // Stripes are a grid whose two sets of lines are broad, slanted and the same.
        place.xy = vec2((surface.x + surface.y) * (1.5 + 2.25 * is_hazard));
        shade.a = 0.15 + 0.15 * is_hazard;
        direct.a = 0.25;
    }
#endif
    in_blob = (world - blob.xyz) * blob.w;
    in_blob.y += 100.0 * step(facing.y, 0.05);
#ifdef SHADOWS
    in_shadow = (to_shadow * vec4(world + (facing * 1.6 + sun.xyz * 0.6) * sun.w, 1.0)).xyz * 0.5 + 0.5;
    in_shadow = vec3(in_shadow.xy * SHADOW_SIZE - 0.5, in_shadow.z * DEPTH_STEPS / 255.0);
#else
    shade.rgb += direct.rgb;
#endif
}
