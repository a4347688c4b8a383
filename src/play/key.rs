//! Keys, by the names that `settings.toml` has for them.

const BINDABLE: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z \
    Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
    Space Tab Enter Backspace Insert Delete Home End PageUp PageDown Up Down Left Right CapsLock \
    Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket Backslash RightBracket GraveAccent World1 \
    LeftShift RightShift LeftControl RightControl \
    Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub(super) &'static str);

impl Key {
    /// It pauses and goes back, and cannot be bound.
    pub const ESCAPE: Self = Self("Escape");
    /// Any other key that cannot be bound.
    pub const OTHER: Self = Self("Other");
    pub(super) const UP: Self = Self("Up");
    pub(super) const DOWN: Self = Self("Down");
    pub(super) const LEFT: Self = Self("Left");
    pub(super) const RIGHT: Self = Self("Right");
    pub(super) const ENTER: Self = Self("Enter");
    pub(super) const KEYPAD_ENTER: Self = Self("KpEnter");
    pub(super) const SPACE: Self = Self("Space");

    /// The bindable key with this name or label, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim();
        Self::all()
            .find(|key| key.0.eq_ignore_ascii_case(name) || key.label().eq_ignore_ascii_case(name))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        BINDABLE.split_whitespace().map(Self)
    }

    /// What it is called in the file.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// What it is called on the screen.
    pub fn label(self) -> &'static str {
        match self.0 {
            "LeftShift" => "Shift",
            "LeftBracket" => "[",
            "RightBracket" => "]",
            name => name.trim_start_matches("Key"),
        }
    }

    pub(super) fn is_arrow(self) -> bool {
        [Self::UP, Self::DOWN, Self::LEFT, Self::RIGHT].contains(&self)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub key: Key,
    /// Whether it is only the keyboard repeating a key that is held.
    pub repeat: bool,
}
