// Light is worked out for each corner. Only patterns, shadows and fog are left for each pixel.
attribute vec3 position;
attribute vec3 normal;
attribute vec3 surface;
attribute vec4 paint;

uniform mat4 to_clip;
uniform mat4 to_world;
uniform mat4 to_shadow;
uniform mat4 to_slot;
uniform mat4 to_storey;
uniform vec4 storey;   // its last part is how far the roof has been cut away
uniform vec4 sun;      // toward the sun; the width of a shadow texel
uniform vec4 sunlight; // its colour; the least vertical part of a walkable normal
uniform vec4 sky;      // its colour; its brightness, for the sky's own shader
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
#ifdef CUT
varying vec4 in_slot; // in the cut's own space; the share of the surface that it may take
varying vec4 in_storey; // the same; the strength of the line along a cut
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
    float glow = paint.a == 0.0 ? surface.x : 0.9 * (is_hazard + float(paint.a == 4.0));

    // Shade comes from the sky above and the ground below, and is uneven around.
    vec3 ambient = mix(vec3(0.44, 0.42, 0.44), vec3(0.5) + sky.rgb * 0.24, facing.y * 0.5 + 0.5);
    ambient += 0.05 * dot(facing.xz, vec2(sun.z, -sun.x)) - 0.04 * dot(facing.xz, sun.xz);
    float sunny = max(dot(facing, sun.xyz), 0.0);
    vec3 sunshine = sunlight.rgb * 0.56 * sunny;
    if (paint.a > 0.0) {
        // In shade, floors are warm and light, and walls are cool. These two terms change sign with every quarter turn,
        // and never vanish together, so two walls that meet square never look alike. Sunlit faces stay as they were.
        vec2 quarter = vec2(facing.z * facing.z - facing.x * facing.x, 2.0 * facing.x * facing.z);
        vec3 contrast = mix(vec3(-0.07, -0.055, -0.02), vec3(0.16, 0.09, -0.02), max(facing.y, 0.0));
        contrast += 0.065 * quarter.x + vec3(0.06, 0.035, 0.0) * quarter.y;
        contrast += 0.03 + 0.1 * storey.w;
        ambient += contrast;
        sunshine -= contrast * min(2.0 * sunny, 1.0);
    }
    if (paint.a == 5.0) {
        // A cap is dark indoors, where it draws the plan of the rooms, and light outdoors, where it may fill the picture.
        color = mix(color, vec3(0.36, 0.42, 0.6), 0.45);
        ambient = vec3(0.72 - 0.32 * storey.w + 0.15 * facing.y + 0.05 * facing.x);
        sunshine = vec3(0.0);
    }
    shade = vec4(color * mix(ambient, vec3(1.0), glow), surface.y);
    direct = vec4(color * sunshine * (1.0 - glow), 0.012);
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
#ifdef CUT
    // A hazard that is run into unseen would be unfair, so some of it stays.
    in_slot = vec4((to_slot * vec4(world, 1.0)).xyz, 1.0 - 0.25 * is_hazard);
    in_storey = vec4((to_storey * vec4(world, 1.0)).xyz, 0.6 * float(paint.a != 5.0));
#endif
#ifdef SHADOWS
    in_shadow = (to_shadow * vec4(world + (facing * 1.6 + sun.xyz * 0.6) * sun.w, 1.0)).xyz * 0.5 + 0.5;
    in_shadow = vec3(in_shadow.xy * SHADOW_SIZE - 0.5, in_shadow.z * DEPTH_STEPS / 255.0);
#else
    shade.rgb += direct.rgb;
#endif
}
