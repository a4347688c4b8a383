// Packs each 2x2 square of depths into one texel, so that a filtered shadow sample takes one
// texture read and not four. WebGL 1 has no shadow samplers that would do that in hardware.
//
// Red and green hold the nearest depth, in seven bits each. Blue and alpha hold the farthest. The
// top bit of each channel says which of the two depths one corner of the square is closer to.
uniform sampler2D image; // the depths as the sun sees them

varying vec2 uv;

float depth(float x, float y) {
    return texture2D(image, uv + vec2(x, y) / SHADOW_SIZE).r;
}

void main() {
    vec4 corners = vec4(depth(0.0, 0.0), depth(1.0, 0.0), depth(0.0, 1.0), depth(1.0, 1.0));
    corners = min(ceil(corners * DEPTH_STEPS), DEPTH_STEPS);
    float nearest = min(min(corners.x, corners.y), min(corners.z, corners.w));
    float farthest = max(max(corners.x, corners.y), max(corners.z, corners.w));
    vec2 high = floor(vec2(nearest, farthest) / 128.0);
    vec2 low = vec2(nearest, farthest) - high * 128.0;
    vec4 is_far = step((nearest + farthest) / 2.0, corners);
    frag_color = (vec4(high.x, low.x, high.y, low.y) + 128.0 * is_far) / 255.0;
}
