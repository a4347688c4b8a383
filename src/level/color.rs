//! Colours, and the sky and light of a level.

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

pub(super) const NAMED: [(&str, Color); 19] = [
    ("stone", Color::hex(0xc4c0b8)),
    ("slate", Color::hex(0x74819a)),
    ("sand", Color::hex(0xe6d2a4)),
    ("grass", Color::hex(0x86b865)),
    ("wood", Color::hex(0xb5865a)),
    ("brick", Color::hex(0xbf6d55)),
    ("gold", Color::hex(0xe8bc4a)),
    ("white", Color::hex(0xf2f0ea)),
    ("grey", Color::hex(0x9a9ca3)),
    ("gray", Color::hex(0x9a9ca3)),
    ("black", Color::hex(0x33353d)),
    ("red", Color::hex(0xd9534a)),
    ("orange", Color::hex(0xeb9448)),
    ("yellow", Color::hex(0xf0d65c)),
    ("green", Color::hex(0x58a868)),
    ("teal", Color::hex(0x4fb0a8)),
    ("blue", Color::hex(0x5c8fd6)),
    ("purple", Color::hex(0x9478c8)),
    ("pink", Color::hex(0xe896b4)),
];

impl Color {
    pub const STONE: Self = NAMED[0].1;
    pub const GRASS: Self = NAMED[3].1;
    pub const HAZARD: Self = Self::hex(0xf0502e);

    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// From channels between 0 and 1.
    pub(super) fn from_srgb(channels: [f64; 3]) -> Self {
        Self(channels.map(|channel| (channel * 255.0).round() as u8))
    }

    /// From channels between 0 and 1 that are proportional to the light.
    pub(super) fn from_linear(channels: [f64; 3]) -> Self {
        Self::from_srgb(channels.map(|light| {
            if light <= 0.003_130_8 {
                12.92 * light
            } else {
                1.055 * libm::pow(light, 1.0 / 2.4) - 0.055
            }
        }))
    }

    /// Whether it is neither white nor black, which exporters write when a texture gives the colour.
    pub(super) fn is_tint(self) -> bool {
        self.0 != [0; 3] && self.0 != [u8::MAX; 3]
    }

    /// From `#rrggbb` or `#rgb`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let rgb = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::hex(rgb)),
            3 => Some(Self(
                [8, 4, 0].map(|shift| (rgb >> shift & 0xf) as u8 * 0x11),
            )),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// The sky overhead, which also tints the shade.
    pub sky: Color,
    /// The sky at the horizon, which is also the fog.
    pub horizon: Color,
    /// The emptiness under the level, if it is not to be a haze of the two.
    pub depths: Option<Color>,
    pub sun: Color,
    /// Where the sun stands, in degrees counter-clockwise from -Z.
    pub sun_yaw: f64,
    /// Its degrees above the horizon.
    pub sun_pitch: f64,
    /// The distance in metres at which fog hides half of a thing.
    pub fog: f64,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sky: Color::hex(0x4f8fdc),
            horizon: Color::hex(0xd6e6f2),
            depths: None,
            sun: Color::hex(0xfff2dc),
            sun_yaw: 125.0,
            sun_pitch: 48.0,
            fog: 120.0,
        }
    }
}
