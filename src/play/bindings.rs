//! Which key does what.

use super::action::Action;
use super::key::Key;

/// Keys that do the same on every layout, unless the player has bound them to something else.
const SPARES: [(Key, Action); 5] = [
    (Key::UP, Action::Forward),
    (Key::DOWN, Action::Back),
    (Key::LEFT, Action::Left),
    (Key::RIGHT, Action::Right),
    (Key("RightShift"), Action::Walk),
];

/// One key for each action, and no key for two.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<Key>);

impl Default for Bindings {
    fn default() -> Self {
        Self(
            Action::ALL
                .iter()
                .map(|action| action.usual_key())
                .collect(),
        )
    }
}

impl Bindings {
    /// The usual places on an AZERTY keyboard, whose digit row and full stop need Shift.
    pub fn azerty() -> Self {
        let mut bindings = Self::default();
        bindings.bind(Action::Forward, Key("Z"));
        bindings.bind(Action::Left, Key("Q"));
        bindings.bind(Action::Naive, Key("F7"));
        bindings.bind(Action::Raycast, Key("F8"));
        bindings.bind(Action::Corrected, Key("F9"));
        bindings.bind(Action::OneTick, Key("Semicolon"));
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

    /// The key of `action`.
    pub fn key(&self, action: Action) -> Key {
        self.0[action as usize]
    }

    /// What to call that key on the screen.
    pub fn label(&self, action: Action) -> &'static str {
        self.key(action).label()
    }

    /// What `key` does.
    pub fn action(&self, key: Key) -> Option<Action> {
        let spare = SPARES.iter().find(|(spare, _)| *spare == key);
        self.holder(key).or(spare.map(|&(_, action)| action))
    }

    /// The action that `key` is bound to, leaving out the spares.
    pub(super) fn holder(&self, key: Key) -> Option<Action> {
        Action::ALL
            .iter()
            .copied()
            .find(|&action| self.key(action) == key)
    }
}
