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
uniform vec4 sky;      // its colour; the prop's glow
uniform vec4 blob;     // the ground under the figure; 1 over the radius of its shadow
uniform vec4 tint;

varying vec4 shade;   // the colour in shadow; the grid's strength
varying vec4 direct;  // what the sun adds; the stripes' strength
varying vec4 place;   // on the grid; from the rim; from the eye
varying vec3 in_blob;
#ifdef SHADOWS
varying vec3 in_shadow;
#endif

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    vec3 world = (to_world * vec4(position, 1.0)).xyz;
    vec3 scale = vec3(dot(to_world[0], to_world[0]), dot(to_world[1], to_world[1]), dot(to_world[2], to_world[2]));
    vec3 facing = normalize((to_world * vec4(normal / scale, 0.0)).xyz);

    float is_ground = float(paint.a == 2.0);
    float is_hazard = float(paint.a == 3.0);
    float is_steep = is_ground * step(0.05, facing.y) * step(facing.y, sunlight.w);
    vec3 color = mix(paint.rgb / 255.0 * tint.rgb, vec3(0.5, 0.42, 0.4), 0.15 * is_steep);
    float glow = max(sky.w, 0.9 * step(2.5, paint.a));

    // Shade comes from the sky above and the ground below, and is uneven around so that no two walls look alike.
    vec3 ambient = mix(vec3(0.44, 0.42, 0.44), vec3(0.5) + sky.rgb * 0.24, facing.y * 0.5 + 0.5);
    ambient += 0.05 * dot(facing.xz, vec2(sun.z, -sun.x)) - 0.04 * dot(facing.xz, sun.xz);
    float sunny = max(dot(facing, sun.xyz), 0.0);
    shade = vec4(color * mix(ambient, vec3(1.0), glow), is_ground * (1.0 - is_steep) * (0.06 + 0.05 * step(0.5, facing.y)));
    direct = vec4(color * sunlight.rgb * 0.56 * sunny * (1.0 - glow), 0.15 * is_steep + 0.3 * is_hazard);

    place = vec4(surface.xy * (1.0 + 1.5 * is_hazard), surface.z, gl_Position.w);
    in_blob = (world - blob.xyz) * blob.w * vec3(1.0, 0.5, 1.0);
    in_blob.y += 100.0 * (1.0 - step(0.5, paint.a) * step(0.05, facing.y));
#ifdef SHADOWS
    in_shadow = (to_shadow * vec4(world + (facing * 1.6 + sun.xyz * 0.6) * sun.w, 1.0)).xyz * 0.5 + 0.5;
#endif
}
