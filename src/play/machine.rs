//! The little that play must know of what it runs on.

/// What differs from one platform to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    /// Whether the game can end itself.
    pub can_quit: bool,
    /// Whether a key is known by its letter, which the layout moves, and not by its place.
    pub keys_follow_layout: bool,
    /// Where copied text goes, if that is known beforehand.
    pub copies_to: Option<&'static str>,
    /// The names of keys that the platform keeps for itself.
    pub reserved_keys: &'static [&'static str],
}

impl Machine {
    /// A page. It says for itself whether a copy reached the clipboard.
    pub const BROWSER: Self = Self {
        can_quit: false,
        keys_follow_layout: false,
        copies_to: None,
        reserved_keys: &["LeftControl", "RightControl", "F11", "F12"],
    };

    /// A desktop with this system, as [`std::env::consts::OS`] names it.
    pub fn desktop(system: &str) -> Self {
        Self {
            can_quit: true,
            keys_follow_layout: !["windows", "macos"].contains(&system),
            // miniquad cannot set the clipboard of macOS.
            copies_to: Some(if system == "macos" {
                "the terminal"
            } else {
                "the clipboard and the terminal"
            }),
            reserved_keys: &[],
        }
    }
}

impl Default for Machine {
    fn default() -> Self {
        Self::desktop("linux")
    }
}
