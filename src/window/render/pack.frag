// Packs each square of four depths into one texel, so that a soft shadow takes one look-up and not four.
//
// Red and green hold the nearest depth in seven bits each, and blue and alpha the farthest. The top bit of each
// channel says which of the two one corner of the square is closer to.
uniform sampler2D image; // the depths as the sun sees them
screenwise vec2 at;

float depth(float x, float y) {
    return texture2D(image, at + vec2(x, y) / SHADOW_SIZE).r;
}

void main() {
    vec4 corners = ceil(vec4(depth(0.0, 0.0), depth(1.0, 0.0), depth(0.0, 1.0), depth(1.0, 1.0)) * DEPTH_STEPS);
    corners = min(corners, DEPTH_STEPS);
    float near = min(min(corners.x, corners.y), min(corners.z, corners.w));
    float far = max(max(corners.x, corners.y), max(corners.z, corners.w));
    vec2 high = floor(vec2(near, far) / 128.0);
    vec2 low = vec2(near, far) - high * 128.0;
    gl_FragColor = (vec4(high.x, low.x, high.y, low.y) + 128.0 * step((near + far) / 2.0, corners)) / 255.0;
}
