//! The levels that are part of the game.

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
    /// The fingerprints of the texts that have had today's course, today's among them. A record of one counts for all, so
    /// new signs, colours and camera hints cost nobody a record.
    pub same_course: &'static [u64],
}

macro_rules! built_in {
    ($($name:literal: $same_course:expr),+) => {
        [$(BuiltIn { name: $name, text: include_str!(concat!("../../levels/", $name, ".toml")), same_course: &$same_course }),+]
    };
}

/// The lab, and then the levels in playing order.
pub const BUILT_IN: [BuiltIn; 9] = built_in!(
    "lab": [0xb6bfd379b5ef18f5, 0x56399d6968a322e7],
    "terraces": [0xd63d5eb9e89da8a8, 0x38000a0b1b82a164, 0xccdcd1b0fd15edfa, 0xe820023a117d48dd, 0x7dcd5915afaa1fed],
    "switchback": [0xb0bf1e27d74aafa4, 0x4e962d33d43eb6a9],
    "quarry": [0xc1d7aff1d3b94a24, 0x5a3e1ab450d0fd5a, 0x0044d9bdc44d1b00],
    "lighthouse": [0xa5af02cec071ac67, 0xf8f0b01441a1e3fb, 0x06448d591105f39a],
    "rooftops": [0x73df7a5d0670504b, 0xb8d8ca4379eab8f4],
    "clockwork": [0xecb41de8800f1a6d, 0xba2b246443734f02],
    "summit": [0x922aae282b6cfb9b, 0x53f2748cbf5fff32, 0x1673468a7b37580a],
    "foundry": [0x55a9596101a26999]
);

/// What `surefoot new` writes.
pub const STARTER: &str = include_str!("starter.toml");

pub fn index_of(name: &str) -> Option<usize> {
    let is_named = |level: &BuiltIn| level.name.eq_ignore_ascii_case(name);
    BUILT_IN.iter().position(is_named)
}

/// The other texts whose records count for the text with this `fingerprint`.
pub fn same_course(fingerprint: u64) -> impl Iterator<Item = u64> {
    let courses = BUILT_IN.into_iter().map(|level| level.same_course);
    let texts = courses
        .filter(move |texts| texts.contains(&fingerprint))
        .flatten();
    texts.copied().filter(move |&text| text != fingerprint)
}
