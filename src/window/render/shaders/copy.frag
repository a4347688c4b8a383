// Copies a texture to the render target.
uniform sampler2D image;

varying vec2 uv;

void main() {
    frag_color = vec4(texture2D(image, uv).rgb, 1.0);
}
