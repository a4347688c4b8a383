// Fills everything with one colour.
uniform vec4 tint;

void main() {
    frag_color = tint;
}
