//! What each key does, and which keys were pressed.

use std::collections::BTreeMap;

use macroquad::input::{KeyCode, is_any_key_down, is_key_down, utils};
use macroquad::miniquad::{EventHandler, KeyMods};
use serde::{Deserialize, Serialize};

macro_rules! actions {
    ($($action:ident = $key:ident $label:literal,)+) => {
        /// Something that a key can be bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Action {
            $(#[doc = $label] $action,)+
        }

        /// Every action, with its usual key and its description.
        pub const ACTIONS: &[(Action, KeyCode, &str)] = &[$((Action::$action, KeyCode::$key, $label),)+];
    };
}

actions! {
    Forward = W "Forward",
    Back = S "Back",
    Left = A "Left",
    Right = D "Right",
    Jump = Space "Jump; hold for height",
    Walk = LeftShift "Walk",
    OrbitLeft = Q "Look left",
    OrbitRight = E "Look right",
    TiltUp = I "Look up",
    TiltDown = K "Look down",
    ZoomIn = Z "Zoom in",
    ZoomOut = X "Zoom out",
    Respawn = R "Back to the checkpoint",
    Restart = Backspace "Restart the run",
    PreviousLevel = PageUp "Previous level",
    NextLevel = PageDown "Next level",
    Help = F1 "List the keys",
    Toggle = Tab "Toggle naive and corrected",
    Naive = Key1 "Naive controller",
    Raycast = Key2 "Raycast controller",
    Corrected = Key3 "Corrected controller",
    Ghosts = F2 "Ghosts of the other two",
    Regroup = G "Regroup the ghosts",
    SideView = V "Side view",
    Probes = F3 "Probes and charts",
    Readout = F4 "Position readout",
    Panel = F5 "Corrections and tuning",
    FreeCamera = F6 "Free camera",
    Drop = T "Drop the body at the free camera",
    Freeze = P "Freeze",
    OneTick = Period "One tick",
    SlowMotion = Comma "Slow motion",
    Rewind = B "Rewind; hold for more",
}

/// Keys that do the same on every layout, unless the player has bound them to something else.
const SPARES: [(KeyCode, Action); 5] = [
    (KeyCode::Up, Action::Forward),
    (KeyCode::Down, Action::Back),
    (KeyCode::Left, Action::Left),
    (KeyCode::Right, Action::Right),
    (KeyCode::RightShift, Action::Walk),
];

#[rustfmt::skip]
const BINDABLE: &[KeyCode] = {
    use KeyCode::*;
    &[
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Space, Tab, Enter, Backspace, Insert, Delete, Home, End, PageUp, PageDown, Up, Down, Left, Right, CapsLock,
        Apostrophe, Comma, Minus, Period, Slash, Semicolon, Equal, LeftBracket, Backslash, RightBracket, GraveAccent, World1,
        LeftShift, RightShift, LeftControl, RightControl,
        Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9, KpDecimal, KpDivide, KpMultiply, KpSubtract, KpAdd, KpEnter,
    ]
};

/// One key for each action, and no key for two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    try_from = "BTreeMap<Action, String>",
    into = "BTreeMap<Action, String>"
)]
pub struct Bindings(Vec<KeyCode>);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.iter().map(|&(_, key, _)| key).collect())
    }
}

impl Bindings {
    /// The usual places on an AZERTY keyboard, whose digit row and full stop need Shift.
    pub fn azerty() -> Self {
        use {Action as A, KeyCode as K};
        let mut bindings = Self::default();
        let moved = [
            (A::Forward, K::Z),
            (A::Left, K::Q),
            (A::Naive, K::F7),
            (A::Raycast, K::F8),
            (A::Corrected, K::F9),
            (A::OneTick, K::Semicolon),
        ];
        for (action, key) in moved {
            bindings.bind(action, key);
        }
        bindings
    }

    /// Binds `key`, whose last action gets this one's old key. Returns `false` for a key that cannot be bound.
    pub fn bind(&mut self, action: Action, key: KeyCode) -> bool {
        match self.0.iter().position(|&bound| bound == key) {
            Some(other) => self.0.swap(action as usize, other),
            None if BINDABLE.contains(&key) => self.0[action as usize] = key,
            None => return false,
        }
        true
    }

    /// What to call the key of `action`.
    pub fn label(&self, action: Action) -> String {
        match self.0[action as usize] {
            KeyCode::LeftShift => "Shift".into(),
            key => format!("{key:?}").trim_start_matches("Key").into(),
        }
    }

    /// What `key` does.
    pub fn action(&self, key: KeyCode) -> Option<Action> {
        let bound = self
            .0
            .iter()
            .position(|&bound| bound == key)
            .map(|index| ACTIONS[index].0);
        bound.or_else(|| {
            SPARES
                .iter()
                .find(|(spare, _)| *spare == key)
                .map(|&(_, action)| action)
        })
    }
}

impl TryFrom<BTreeMap<Action, String>> for Bindings {
    type Error = String;

    fn try_from(names: BTreeMap<Action, String>) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (action, name) in names {
            let key = BINDABLE
                .iter()
                .find(|key| format!("{key:?}").eq_ignore_ascii_case(&name));
            bindings.bind(
                action,
                *key.ok_or_else(|| format!("unknown key \"{name}\""))?,
            );
        }
        Ok(bindings)
    }
}

impl From<Bindings> for BTreeMap<Action, String> {
    fn from(bindings: Bindings) -> Self {
        ACTIONS
            .iter()
            .zip(bindings.0)
            .map(|(&(action, ..), key)| (action, format!("{key:?}")))
            .collect()
    }
}

/// A key going down.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub key: KeyCode,
    /// Whether it is only the keyboard repeating a key that is held.
    pub repeat: bool,
}

/// The presses of each frame, in order.
pub struct Keyboard {
    subscriber: usize,
    presses: Vec<Press>,
}

impl Keyboard {
    pub fn new() -> Self {
        Self {
            subscriber: utils::register_input_subscriber(),
            presses: Vec::new(),
        }
    }

    /// The presses since the last call.
    pub fn presses(&mut self) -> Vec<Press> {
        let subscriber = self.subscriber;
        utils::repeat_all_miniquad_input(self, subscriber);
        std::mem::take(&mut self.presses)
    }

    /// Whether any key is down.
    pub fn is_busy(&self) -> bool {
        is_any_key_down()
    }
}

impl EventHandler for Keyboard {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        // Alt+Tab is the desktop's, not the game's.
        if !modifiers.alt && !modifiers.logo {
            self.presses.push(Press { key, repeat });
        }
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Held(u64);

impl Held {
    /// The actions whose keys are down. The arrows can be left out, for when a panel is using them.
    pub fn now(bindings: &Bindings, arrows: bool) -> Self {
        let spares = SPARES
            .iter()
            .map(|(key, _)| key)
            .filter(|&&key| arrows || key == KeyCode::RightShift);
        let down = bindings
            .0
            .iter()
            .chain(spares)
            .filter(|&&key| is_key_down(key));
        down.filter_map(|&key| bindings.action(key))
            .fold(Self::default(), Self::with)
    }

    pub fn with(self, action: Action) -> Self {
        Self(self.0 | 1 << action as u64)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, action: Action) -> bool {
        self.0 >> action as u64 & 1 == 1
    }

    /// 1, -1 or 0, by which of two opposite actions is held.
    pub fn axis(self, plus: Action, minus: Action) -> f64 {
        f64::from(self.has(plus)) - f64::from(self.has(minus))
    }
}
