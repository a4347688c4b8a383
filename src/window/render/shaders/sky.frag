// The sky's colours are all in its vertices.
varying vec3 color;

void main() {
    frag_color = vec4(color, 1.0);
}
