//! Key bindings.

use strum::VariantArray;

use super::action::Action;
use super::key::Key;
use crate::level::placeholders;

/// Second keys, which work unless the player has bound them to something else. Linux knows no letter of a Russian or Greek
/// layout and no digit of a French or Czech one, and a Mac laptop needs Fn for its F keys and has no PageDown.
const SPARES: [(Key, Action); 31] = [
    (Key::Up, Action::Forward),
    (Key::Down, Action::Back),
    (Key::Left, Action::Left),
    (Key::Right, Action::Right),
    (Key::RightShift, Action::Walk),
    (Key::Delete, Action::OrbitLeft),
    (Key::End, Action::OrbitRight),
    (Key::Insert, Action::Recentre),
    (Key::Home, Action::Respawn),
    (Key::Kp8, Action::TiltUp),
    (Key::Kp2, Action::TiltDown),
    (Key::KpAdd, Action::ZoomIn),
    (Key::KpSubtract, Action::ZoomOut),
    (Key::F7, Action::Naive),
    (Key::F8, Action::Raycast),
    (Key::F9, Action::Corrected),
    (Key::Kp5, Action::SideView),
    (Key::Kp0, Action::Drop),
    (Key::KpMultiply, Action::Freeze),
    (Key::KpDivide, Action::SlowMotion),
    (Key::Kp1, Action::Rewind),
    (Key::Kp3, Action::OneTick),
    (Key::Kp7, Action::CopyPosition),
    (Key::H, Action::Help),
    (Key::Key4, Action::Ghosts),
    (Key::Key5, Action::Probes),
    (Key::Key6, Action::Readout),
    (Key::Key7, Action::Panel),
    (Key::Key8, Action::FreeCamera),
    (Key::LeftBracket, Action::PreviousLevel),
    (Key::RightBracket, Action::NextLevel),
];

/// One key for each action, and no key for two.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<Key>);

impl Default for Bindings {
    fn default() -> Self {
        Self(Action::VARIANTS.iter().map(|it| it.default_key()).collect())
    }
}

impl Bindings {
    /// The usual places on an AZERTY keyboard, whose digit row and full stop need Shift.
    pub fn azerty() -> Self {
        let mut bindings = Self::default();
        bindings.bind(Action::Forward, Key::Z);
        bindings.bind(Action::Left, Key::Q);
        bindings.bind(Action::Naive, Key::F7);
        bindings.bind(Action::Raycast, Key::F8);
        bindings.bind(Action::Corrected, Key::F9);
        bindings.bind(Action::OneTick, Key::Semicolon);
        bindings
    }

    /// Binds `key`. If another action had it, that one gets this one's old key, and is returned.
    pub fn bind(&mut self, action: Action, key: Key) -> Option<Action> {
        let displaced = self.holder(key).filter(|&holder| holder != action);
        if let Some(other) = displaced {
            self.0[other as usize] = self.key(action);
        }
        self.0[action as usize] = key;
        displaced
    }

    pub fn key(&self, action: Action) -> Key {
        self.0[action as usize]
    }

    pub fn label(&self, action: Action) -> &'static str {
        self.key(action).label()
    }

    /// The keys of several actions as one word, such as `WASD` or `Up/Down`.
    pub fn labels(&self, actions: &[Action]) -> String {
        let labels: Vec<&str> = actions.iter().map(|&action| self.label(action)).collect();
        let are_letters = labels.iter().all(|label| label.len() == 1);
        labels.join(if are_letters { "" } else { "/" })
    }

    /// A level's `text`, with each `{key:ACTION}` replaced by the key that is bound to it.
    pub fn fill_in(&self, text: &str) -> String {
        let mut filled = String::new();
        let mut done = 0;
        for placeholder in placeholders(text) {
            if let Some(label) = self.label_of(&placeholder.name) {
                filled += &text[done..placeholder.span.start];
                filled += &label;
                done = placeholder.span.end;
            }
        }
        filled + &text[done..]
    }

    /// The key of the action with this `name`, or all four movement keys for "move".
    fn label_of(&self, name: &str) -> Option<String> {
        use Action::{Back, Forward, Left, Right};
        if name == "move" {
            return Some(self.labels(&[Forward, Left, Back, Right]));
        }
        let action = Action::VARIANTS
            .iter()
            .find(|action| action.name() == name)?;
        Some(self.label(*action).to_owned())
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        let spare = SPARES.iter().find(|(spare, _)| *spare == key);
        self.holder(key).or(spare.map(|&(_, action)| action))
    }

    /// The second key of `action`, if it has one that the player has not bound.
    pub(super) fn spare(&self, action: Action) -> Option<Key> {
        let (key, _) = SPARES.iter().find(|(_, spare)| *spare == action)?;
        Some(*key).filter(|&key| self.holder(key).is_none())
    }

    /// The action that `key` is bound to, leaving out the spares.
    pub(super) fn holder(&self, key: Key) -> Option<Action> {
        Action::VARIANTS
            .iter()
            .copied()
            .find(|&it| self.key(it) == key)
    }
}
