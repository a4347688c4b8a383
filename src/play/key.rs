//! The keys of the keyboard. `settings.toml` calls each by the name of its variant.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Key0, Key1,
    Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11,
    F12, Space, Tab, Enter, Backspace, Insert, Delete, Home, End, PageUp, PageDown, Up, Down,
    Left, Right, CapsLock, Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket,
    Backslash, RightBracket, GraveAccent, World1, LeftShift, RightShift, LeftControl,
    RightControl, Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9, KpDecimal, KpDivide,
    KpMultiply, KpSubtract, KpAdd, KpEnter,
    /// It pauses and goes back, and cannot be bound.
    Escape,
    /// Any other key that cannot be bound.
    Other,
}

impl Key {
    /// The bindable key with this name or label, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let is_name = |known: &str| known.eq_ignore_ascii_case(name.trim());
        Self::bindable().find(|key| is_name(key.name()) || is_name(key.label()))
    }

    pub fn bindable() -> impl Iterator<Item = Self> {
        let all = Self::VARIANTS.iter().copied();
        all.filter(|key| !matches!(key, Self::Escape | Self::Other))
    }

    /// What it is called in the settings file.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it is called on the screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::LeftShift => "Shift",
            Self::LeftBracket => "[",
            Self::RightBracket => "]",
            _ => self.name().trim_start_matches("Key"),
        }
    }

    pub(super) fn is_arrow(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub key: Key,
    /// Whether it is only the keyboard repeating a key that is held.
    pub repeat: bool,
}
