//! The window's icon: the body on a flight of stairs. `web/page/icon.svg` is the same picture.

use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::conf::Icon;

/// The picture's width and height, in its own units.
const SIDE: f32 = 16.0;
/// Each pixel is the mean of this many points across and down.
const SAMPLES: usize = 4;
const NIGHT: [u8; 4] = [0x30, 0x3a, 0x52, 0xff];
const GOLD: [u8; 4] = [0xff, 0xd1, 0x4d, 0xff];
const SKY: [u8; 4] = [0x2f, 0xc4, 0xe8, 0xff];

pub fn icon() -> Icon {
    Icon {
        small: pixels(),
        medium: pixels(),
        big: pixels(),
    }
}

/// The colour at a point, from the top left corner.
fn color_at(at: Vec2) -> [u8; 4] {
    let in_corner = at - at.clamp(Vec2::splat(3.0), Vec2::splat(SIDE - 3.0));
    let from_core = at - vec2(5.5, at.y.clamp(4.0, 7.5));
    let tread = 12.0 - 2.0 * ((at.x - 2.0) / 3.0).floor();
    if in_corner.length() > 3.0 {
        [0; 4]
    } else if from_core.length() < 2.0 {
        SKY
    } else if (2.0..14.0).contains(&at.x) && (tread..14.0).contains(&at.y) {
        GOLD
    } else {
        NIGHT
    }
}

fn pixels<const BYTES: usize>() -> [u8; BYTES] {
    let width = (BYTES / 4).isqrt();
    std::array::from_fn(|byte| {
        let pixel = byte / 4;
        let mut sum = 0;
        for sample in 0..SAMPLES * SAMPLES {
            let x = pixel % width * SAMPLES + sample % SAMPLES;
            let y = pixel / width * SAMPLES + sample / SAMPLES;
            let at = (vec2(x as f32, y as f32) + 0.5) * SIDE / (width * SAMPLES) as f32;
            sum += usize::from(color_at(at)[byte % 4]);
        }
        (sum / (SAMPLES * SAMPLES)) as u8
    })
}
