//! From macroquad's key codes to the keys that `play` knows.

use macroquad::input::{KeyCode, get_keys_down, utils};
use macroquad::miniquad::{EventHandler, KeyMods};

use crate::play::{Key, Press};

/// The presses of each frame, in order.
pub struct Keyboard {
    subscriber: usize,
    presses: Vec<Press>,
    has_lost_focus: bool,
}

impl Keyboard {
    pub fn new() -> Self {
        Self {
            subscriber: utils::register_input_subscriber(),
            presses: Vec::new(),
            has_lost_focus: false,
        }
    }

    /// The presses since the last call.
    pub fn presses(&mut self) -> Vec<Press> {
        let subscriber = self.subscriber;
        utils::repeat_all_miniquad_input(self, subscriber);
        std::mem::take(&mut self.presses)
    }

    /// Whether the keyboard has gone to another window since the last call.
    pub fn take_lost_focus(&mut self) -> bool {
        std::mem::take(&mut self.has_lost_focus)
    }

    /// The keys that are down.
    pub fn down(&self) -> Vec<Key> {
        get_keys_down().into_iter().map(key).collect()
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    /// miniquad reports a loss of focus as this.
    fn window_minimized_event(&mut self) {
        self.has_lost_focus = true;
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, repeat: bool) {
        // Alt+Tab is the desktop's, not the game's.
        if !modifiers.alt && !modifiers.logo {
            self.presses.push(Press {
                key: key(code),
                repeat,
            });
        }
    }
}

/// A key's name is that of its code.
fn key(code: KeyCode) -> Key {
    match code {
        KeyCode::Escape => Key::ESCAPE,
        _ => Key::named(&format!("{code:?}")).unwrap_or(Key::OTHER),
    }
}
