//! What keys can do.

use super::key::Key;

macro_rules! actions {
    ($($action:ident: $name:literal, $key:literal, $label:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action,)+
        }

        impl Action {
            /// In the order in which they are listed.
            pub const ALL: &[Self] = &[$(Self::$action,)+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$action => $name,)+ }
            }

            pub fn label(self) -> &'static str {
                match self { $(Self::$action => $label,)+ }
            }

            pub(super) fn usual_key(self) -> Key {
                match self { $(Self::$action => Key($key),)+ }
            }
        }
    };
}

actions! {
    Forward: "forward", "W", "Forward";
    Back: "back", "S", "Back";
    Left: "left", "A", "Left";
    Right: "right", "D", "Right";
    Jump: "jump", "Space", "Jump; hold for height";
    Walk: "walk", "LeftShift", "Walk";
    OrbitLeft: "orbit_left", "Q", "Look left";
    OrbitRight: "orbit_right", "E", "Look right";
    TiltUp: "tilt_up", "I", "Look up";
    TiltDown: "tilt_down", "K", "Look down";
    ZoomIn: "zoom_in", "Z", "Zoom in";
    ZoomOut: "zoom_out", "X", "Zoom out";
    Recentre: "recentre", "C", "Look the way you face";
    Respawn: "respawn", "R", "Back to the checkpoint";
    Restart: "restart", "Backspace", "Restart the run";
    PreviousLevel: "previous_level", "PageUp", "Previous level";
    NextLevel: "next_level", "PageDown", "Next level";
    Help: "help", "F1", "List the keys";
    Toggle: "toggle", "Tab", "Toggle the controller";
    Naive: "naive", "Key1", "Naive controller";
    Raycast: "raycast", "Key2", "Raycast controller";
    Corrected: "corrected", "Key3", "Corrected controller";
    Lesson: "lesson", "Enter", "Play the lesson nearby";
    Ghosts: "ghosts", "F2", "Ghosts of the other two";
    SideView: "side_view", "V", "Side view";
    Probes: "probes", "F3", "Probes and charts";
    Readout: "readout", "F4", "Position readout";
    CopyPosition: "copy_position", "G", "Copy the position that is read out";
    Panel: "panel", "F5", "Corrections and tuning";
    FreeCamera: "free_camera", "F6", "Free camera";
    Drop: "drop", "T", "Drop the body where the camera aims";
    Freeze: "freeze", "P", "Freeze";
    OneTick: "one_tick", "Period", "One tick";
    SlowMotion: "slow_motion", "Comma", "Slow motion";
    Rewind: "rewind", "B", "Rewind; hold for more";
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct ActionSet(u64);

impl ActionSet {
    pub fn add(&mut self, action: Action) {
        self.0 |= 1 << action as u64;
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
