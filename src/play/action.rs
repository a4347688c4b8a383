//! The actions that a key can be bound to, with their labels and default keys.

use enumset::{EnumSet, EnumSetType};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::key::Key;

/// In the order in which the menu lists them. Each one's message is its label there.
#[derive(Debug, EnumSetType, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    #[strum(message = "Forward")]
    Forward,
    #[strum(message = "Back")]
    Back,
    #[strum(message = "Left")]
    Left,
    #[strum(message = "Right")]
    Right,
    #[strum(message = "Jump; hold for height")]
    Jump,
    #[strum(message = "Walk")]
    Walk,
    #[strum(message = "Look left")]
    OrbitLeft,
    #[strum(message = "Look right")]
    OrbitRight,
    #[strum(message = "Look up")]
    TiltUp,
    #[strum(message = "Look down")]
    TiltDown,
    #[strum(message = "Zoom in")]
    ZoomIn,
    #[strum(message = "Zoom out")]
    ZoomOut,
    #[strum(message = "Look the way you face")]
    Recentre,
    #[strum(message = "Back to the checkpoint")]
    Respawn,
    #[strum(message = "Restart the run")]
    Restart,
    #[strum(message = "Previous level")]
    PreviousLevel,
    #[strum(message = "Next level")]
    NextLevel,
    #[strum(message = "List the keys")]
    Help,
    #[strum(message = "Toggle the controller")]
    Toggle,
    #[strum(message = "Naive controller")]
    Naive,
    #[strum(message = "Raycast controller")]
    Raycast,
    #[strum(message = "Corrected controller")]
    Corrected,
    #[strum(message = "Play the lesson nearby")]
    Lesson,
    #[strum(message = "Ghosts of the other two")]
    Ghosts,
    #[strum(message = "Side view")]
    SideView,
    #[strum(message = "Probes and charts")]
    Probes,
    #[strum(message = "Position readout")]
    Readout,
    #[strum(message = "Copy the position that is read out")]
    CopyPosition,
    #[strum(message = "Corrections and tuning")]
    Panel,
    #[strum(message = "Free camera")]
    FreeCamera,
    #[strum(message = "Drop the body where the camera aims")]
    Drop,
    #[strum(message = "Freeze")]
    Freeze,
    #[strum(message = "One tick")]
    OneTick,
    #[strum(message = "Slow motion")]
    SlowMotion,
    #[strum(message = "Rewind; hold for more")]
    Rewind,
}

impl Action {
    /// What it is called in the settings file, and in a sign's `{key:…}`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        self.get_message().unwrap_or(self.name())
    }

    pub(super) fn default_key(self) -> Key {
        match self {
            Self::Forward => Key::W,
            Self::Back => Key::S,
            Self::Left => Key::A,
            Self::Right => Key::D,
            Self::Jump => Key::Space,
            Self::Walk => Key::LeftShift,
            Self::OrbitLeft => Key::Q,
            Self::OrbitRight => Key::E,
            Self::TiltUp => Key::I,
            Self::TiltDown => Key::K,
            Self::ZoomIn => Key::Z,
            Self::ZoomOut => Key::X,
            Self::Recentre => Key::C,
            Self::Respawn => Key::R,
            Self::Restart => Key::Backspace,
            Self::PreviousLevel => Key::PageUp,
            Self::NextLevel => Key::PageDown,
            Self::Help => Key::F1,
            Self::Toggle => Key::Tab,
            Self::Naive => Key::Key1,
            Self::Raycast => Key::Key2,
            Self::Corrected => Key::Key3,
            Self::Lesson => Key::Enter,
            Self::Ghosts => Key::F2,
            Self::SideView => Key::V,
            Self::Probes => Key::F3,
            Self::Readout => Key::F4,
            Self::CopyPosition => Key::G,
            Self::Panel => Key::F5,
            Self::FreeCamera => Key::F6,
            Self::Drop => Key::T,
            Self::Freeze => Key::P,
            Self::OneTick => Key::Period,
            Self::SlowMotion => Key::Comma,
            Self::Rewind => Key::B,
        }
    }
}

pub(super) type ActionSet = EnumSet<Action>;

/// 1, -1 or 0, by which of two opposite actions is `held`.
pub(super) fn axis(held: ActionSet, plus: Action, minus: Action) -> f64 {
    f64::from(held.contains(plus)) - f64::from(held.contains(minus))
}
