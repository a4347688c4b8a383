// Covers the render target with one triangle, whose positions are already in clip space.
attribute vec3 position;

varying vec2 uv;

void main() {
    gl_Position = vec4(position, 1.0);
    uv = position.xy * 0.5 + 0.5;
}
