//! The text of the help page. It takes every key name from the current bindings.

use super::action::Action::{self, *};
use super::app::App;
use super::bindings::Bindings;

/// The groups of actions whose spare keys are worth naming.
const WITH_SPARES: [&[Action]; 3] = [
    &[Forward, Left, Back, Right],
    &[PreviousLevel, NextLevel],
    &[Action::Help, Ghosts, Probes, Readout, Panel, FreeCamera],
];

pub struct HelpRow {
    pub keys: String,
    pub what: String,
}

pub struct Help {
    pub playing: Vec<HelpRow>,
    pub studying: Vec<HelpRow>,
    /// The spare keys that work, and the keys that they stand in for.
    pub spares: String,
}

impl App {
    pub fn help(&self) -> Help {
        let keys = &self.preferences.keys;
        let row = |actions: &[Action], what: &str| {
            let labels: Vec<&str> = actions.iter().map(|&action| keys.label(action)).collect();
            HelpRow {
                keys: labels.join(" "),
                what: what.to_owned(),
            }
        };
        let one = |action: Action| row(&[action], action.label());
        let toggle = format!("Toggle {} and corrected", self.toggled_with.name());
        Help {
            playing: vec![
                row(&[Forward, Left, Back, Right], "Move"),
                one(Jump),
                one(Walk),
                row(&[OrbitLeft, OrbitRight], "Look left and right"),
                row(&[TiltUp, TiltDown], "Look up and down"),
                row(&[ZoomIn, ZoomOut], "Zoom"),
                one(Recentre),
                one(Respawn),
                one(Restart),
                row(&[PreviousLevel, NextLevel], "Previous and next level"),
            ],
            studying: vec![
                row(&[Toggle], &toggle),
                row(&[Naive, Raycast, Corrected], "Naive, raycast, corrected"),
                one(Lesson),
                one(SideView),
                one(Ghosts),
                one(Probes),
                one(Readout),
                one(Panel),
                one(FreeCamera),
                row(&[Freeze, SlowMotion, Rewind], "Freeze, slow down, rewind"),
            ],
            spares: spares(keys),
        }
    }
}

fn spares(keys: &Bindings) -> String {
    let mut groups = Vec::new();
    for actions in WITH_SPARES {
        let mut spare_keys = Vec::new();
        let mut main_keys = Vec::new();
        for &action in actions {
            if let Some(spare) = keys.spare(action) {
                spare_keys.push(spare.label());
                main_keys.push(keys.label(action));
            }
        }
        if !spare_keys.is_empty() {
            groups.push(format!(
                "{} for {}",
                spare_keys.join(" "),
                main_keys.join(" ")
            ));
        }
    }
    if groups.is_empty() {
        return String::new();
    }
    format!("Spare keys:  {}", groups.join("  ·  "))
}
