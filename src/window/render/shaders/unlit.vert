// Only transforms positions. It draws the character's silhouette, and the depths of shadow casters.
attribute vec3 position;

uniform mat4 to_clip;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
}
