// Lights the level and the props at their vertices. lit.frag adds patterns, shadows and fog.
attribute vec3 position;
attribute vec3 normal;
attribute vec3 surface; // see `Vertex::surface`
attribute vec4 paint;   // the colour, from 0 to 255, and the finish

uniform mat4 to_clip;
uniform mat4 to_world;
uniform mat4 to_shadow;
uniform mat4 to_slot;
uniform mat4 to_storey;
uniform vec4 storey;   // w: how far the storey cut has opened in this solid, from 0 to 1
uniform vec4 sun;      // xyz: toward the sun. w: the width of a shadow texel
uniform vec4 sunlight; // rgb: its colour. w: the least y of a walkable normal
uniform vec4 sky;      // rgb: its colour
uniform vec4 blob;     // xyz: the centre of the character's blob shadow. w: 1 / its radius, or 0
uniform vec4 fog;      // w: 1 / the distance at which it hides half

varying vec3 ambient_color; // the colour in shadow
varying vec3 sun_color;     // what direct sunlight adds
varying vec3 in_blob;       // the position from the blob shadow's centre, in its radii
varying float fog_depth;    // the distance from the eye, where 1 is half hidden
#ifdef PATTERNS
varying vec3 pattern;    // xy: the position across two sets of lines. z: the distance from the rim
varying vec2 line_style; // x: how dark a line is. y: half its width
#endif
#ifdef GLASS
varying float opacity;
#endif
#ifdef SHADOWS
varying vec3 in_shadow; // xy: in texels of the shadow map. z: in the unit of its packed depths
#endif
#ifdef CUT
// With multisampling, a pixel's centre may be outside its triangle. Centroid interpolation keeps
// these inside, or specks of a cut solid would stay on the screen.
CENTROID varying vec4 in_slot;   // xyz: in that cut's space. w: the share of pixels that it may discard
CENTROID varying vec4 in_storey; // xyz: in that cut's space. w: how dark the line along a cut is
#endif

// The values of `Finish`.
const float PROP = 0.0;
const float GROUND = 2.0;
const float HAZARD = 3.0;
const float LAMP = 4.0;
const float CAP = 5.0;
const float TERRAIN = 6.0;

// A face whose normal has less y than this is a wall.
const float WALL = 0.05;

// Light from the sky above and the ground below, which is a little uneven around the horizon.
vec3 hemisphere_light(vec3 facing) {
    vec3 above = vec3(0.5) + sky.rgb * 0.24;
    vec3 below = vec3(0.44, 0.42, 0.44);
    float around = 0.05 * dot(facing.xz, vec2(sun.z, -sun.x)) - 0.04 * dot(facing.xz, sun.xz);
    return mix(below, above, facing.y * 0.5 + 0.5) + around;
}

// Tells faces apart where no sunlight does: floors get warm and light, and walls darker.
vec3 shade_contrast(vec3 facing) {
    vec3 contrast = mix(vec3(0.02, 0.0, -0.02), vec3(0.16, 0.09, -0.02), max(facing.y, 0.0));
    // These two terms change sign with every quarter turn, and are never both zero. So two walls
    // that meet at a right angle never look alike.
    vec2 quarter = vec2(facing.z * facing.z - facing.x * facing.x, 2.0 * facing.x * facing.z);
    contrast += 0.065 * quarter.x + vec3(0.06, 0.035, 0.0) * quarter.y;
    return contrast + 0.03;
}

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    vec3 world = (to_world * vec4(position, 1.0)).xyz;
    vec3 facing = normalize((to_world * vec4(normal, 0.0)).xyz);

    float finish = paint.a;
    float is_hazard = float(finish == HAZARD);
    // A terrain's normals are smoothed, but the body meets the slope of each triangle.
    bool is_terrain = finish == TERRAIN;
    float level = is_terrain ? surface.z : facing.y;
    bool is_ground = finish == GROUND || is_terrain;
    float is_steep = float(is_ground && level >= WALL && level <= sunlight.w);
    vec3 color = mix(paint.rgb / 255.0, vec3(0.5, 0.42, 0.4), 0.15 * is_steep);
    float glow = finish == PROP ? surface.x : 0.9 * float(finish == HAZARD || finish == LAMP);

    vec3 ambient = hemisphere_light(facing);
    float sunny = max(dot(facing, sun.xyz), 0.0);
    vec3 sunshine = sunlight.rgb * 0.56 * sunny;
    if (finish != PROP) {
        // Sunlight takes the contrast out again, so that it shows only in shade.
        vec3 contrast = shade_contrast(facing);
        ambient += contrast;
        sunshine -= contrast * min(2.0 * sunny, 1.0);
    }
    if (finish == CAP) {
        // A cap is dark indoors, where it draws the plan of the rooms. It is light outdoors, where
        // it may fill the screen.
        color = mix(color, vec3(0.36, 0.42, 0.6), 0.15 + 0.3 * storey.w);
        ambient = vec3(0.7 - 0.3 * storey.w + 0.22 * facing.y + 0.08 * facing.x);
        sunshine = vec3(0.0);
    }
    ambient_color = color * mix(ambient, vec3(1.0), glow);
    sun_color = color * sunshine * (1.0 - glow);
    fog_depth = gl_Position.w * fog.w;

    bool takes_blob = blob.w > 0.0 && facing.y > WALL && finish != PROP && finish != CAP;
    in_blob = takes_blob ? (world - blob.xyz) * blob.w : vec3(1.0);

#ifdef PATTERNS
    pattern = vec3(surface.xy + 0.5, is_terrain ? 1.0 : surface.z);
    line_style = vec2(0.096 + 0.08 * step(0.5, facing.y), 0.012);
    if (is_steep + is_hazard > 0.0) {
        // Stripes are a grid whose two sets of lines are broad, slanted and the same.
        pattern.xy = vec2((surface.x + surface.y) * (1.5 + 2.25 * is_hazard));
        line_style = vec2(0.15 + 0.15 * is_hazard, 0.25);
    }
#endif
#ifdef GLASS
    opacity = surface.y;
#endif
#ifdef SHADOWS
    // The offset along the normal and toward the sun prevents shadow acne.
    vec3 biased = world + (facing * 1.6 + sun.xyz * 0.6) * sun.w;
    vec3 in_map = (to_shadow * vec4(biased, 1.0)).xyz * 0.5 + 0.5;
    in_shadow = vec3(in_map.xy * SHADOW_SIZE - 0.5, in_map.z * DEPTH_STEPS / 255.0);
#endif
#ifdef CUT
    // It would be unfair to run into an invisible hazard, so a quarter of its pixels stay.
    in_slot = vec4((to_slot * vec4(world, 1.0)).xyz, 1.0 - 0.25 * is_hazard);
    in_storey = vec4((to_storey * vec4(world, 1.0)).xyz, 0.6 * float(finish != CAP));
#endif
}
