//! The levels that are compiled into the game.

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),+) => {
        [$(BuiltIn { name: $name, text: include_str!(concat!("../../levels/", $name, ".toml")) }),+]
    };
}

/// The lab, and then the levels in playing order.
pub const BUILT_IN: [BuiltIn; 9] = built_in!(
    "lab",
    "terraces",
    "switchback",
    "quarry",
    "lighthouse",
    "rooftops",
    "clockwork",
    "summit",
    "foundry"
);

/// What `surefoot new` writes.
pub const STARTER: &str = include_str!("starter.toml");

pub fn index_of(name: &str) -> Option<usize> {
    let is_named = |level: &BuiltIn| level.name.eq_ignore_ascii_case(name);
    BUILT_IN.iter().position(is_named)
}
