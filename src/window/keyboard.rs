//! Converts macroquad's key codes to `play`'s keys, and mouse clicks to menu rows.

use macroquad::input::{KeyCode, MouseButton, get_keys_down, utils};
use macroquad::math::{Vec2, vec2};
use macroquad::miniquad::{EventHandler, KeyMods};
use macroquad::window::screen_dpi_scale;

use super::frontend::Frontend;
use crate::play::{App, Key, Press};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyActivity {
    Idle,
    /// A key is down, but none was pressed since the last frame.
    Held,
    Pressed,
}

pub struct Keyboard {
    subscriber: usize,
    presses: Vec<Press>,
    /// Where the left button went down since the last frame, in logical pixels.
    click: Option<Vec2>,
    has_lost_focus: bool,
}

impl Keyboard {
    pub fn new() -> Self {
        Self {
            subscriber: utils::register_input_subscriber(),
            presses: Vec::new(),
            click: None,
            has_lost_focus: false,
        }
    }

    pub fn feed(&mut self, app: &mut App, frontend: &Frontend) -> KeyActivity {
        let subscriber = self.subscriber;
        utils::repeat_all_miniquad_input(self, subscriber);
        let down: Vec<Key> = get_keys_down().into_iter().map(key).collect();
        let activity = match (self.presses.is_empty(), down.is_empty()) {
            (false, _) => KeyActivity::Pressed,
            (true, false) => KeyActivity::Held,
            (true, true) => KeyActivity::Idle,
        };
        app.hold(down);
        for press in self.presses.drain(..) {
            app.press(press);
        }
        if std::mem::take(&mut self.has_lost_focus) {
            app.lose_focus();
        }
        // After a key, the menu may no longer be the one that was drawn and clicked on.
        if let Some(point) = self.click.take()
            && activity != KeyActivity::Pressed
        {
            app.click(frontend.row_at(point));
            return KeyActivity::Pressed;
        }
        activity
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    /// miniquad reports a loss of focus as this.
    fn window_minimized_event(&mut self) {
        self.has_lost_focus = true;
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.click = Some(vec2(x, y) / screen_dpi_scale());
        }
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

fn key(code: KeyCode) -> Key {
    /// Maps each of these codes to the key with the same name.
    macro_rules! same_names {
        ($($name:ident)+) => {
            match code {
                $(KeyCode::$name => Key::$name,)+
                // miniquad has no code for the backquote in a browser, so the page sends this one.
                KeyCode::F24 => Key::GraveAccent,
                _ => Key::Other,
            }
        };
    }
    same_names! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Key0 Key1 Key2 Key3 Key4 Key5 Key6
        Key7 Key8 Key9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Space Tab Enter Backspace Insert
        Delete Home End PageUp PageDown Up Down Left Right CapsLock Apostrophe Comma Minus Period
        Slash Semicolon Equal LeftBracket Backslash RightBracket GraveAccent World1 LeftShift
        RightShift LeftControl RightControl Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 KpDecimal
        KpDivide KpMultiply KpSubtract KpAdd KpEnter Escape
    }
}
