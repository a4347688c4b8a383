// Draws the sky at the far plane, so that it is shaded only where nothing else was drawn.
attribute vec3 position; // a direction from the eye
attribute vec4 paint;    // the colour, and the number of the layer: the dome, the sun or a cloud

uniform mat4 to_clip;

varying vec3 color;

// Each layer is this much nearer than the one before, in clip space. That is 16 steps of a 24-bit
// depth buffer, which leaves room for the way that any driver rounds.
const float LAYER_GAP = 2e-6;

void main() {
    gl_Position = (to_clip * vec4(position, 0.0)).xyww;
    gl_Position.z *= 1.0 - LAYER_GAP * (paint.a + 1.0);
    color = paint.rgb / 255.0;
}
