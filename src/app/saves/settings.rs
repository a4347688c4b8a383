//! What the player has chosen.

use serde::{Deserialize, Serialize};

use super::Saved;
use crate::app::keys::Bindings;

/// How much work goes into the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// As `Low`, with the scene at a third of the resolution and without clouds or small things in the distance.
    Lowest,
    /// No shadow but the one under the figure.
    Low,
    /// Shadows from all that stands still.
    Normal,
    /// Softer shadows, also from moving solids and on large decor.
    High,
}

impl Quality {
    /// From the least to the most.
    pub const ALL: [Self; 4] = [Self::Lowest, Self::Low, Self::Normal, Self::High];
}

/// Everything in the settings menu. A key that a file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// From 0 to 100.
    pub volume: u32,
    /// In per cent of the usual speed.
    pub camera_speed: u32,
    /// Swaps looking left and right.
    pub invert_orbit: bool,
    /// Swaps looking up and down.
    pub invert_tilt: bool,
    /// Fills the screen.
    pub full_screen: bool,
    /// Of the shadows, and at the lowest of the whole scene.
    pub quality: Quality,
    /// Multisampling, which takes effect at the next start.
    pub smooth_edges: bool,
    /// No camera drift or look-ahead, squash, particles or flashes.
    pub reduced_motion: bool,
    /// Shows the best run as a ghost.
    pub race_best: bool,
    /// The key of each action.
    pub keys: Bindings,
}

impl Settings {
    /// The least and the most `camera_speed`.
    pub const CAMERA_SPEEDS: [u32; 2] = [30, 300];
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            camera_speed: 100,
            invert_orbit: false,
            invert_tilt: false,
            full_screen: false,
            quality: Quality::Normal,
            smooth_edges: false,
            reduced_motion: false,
            race_best: true,
            keys: Bindings::default(),
        }
    }
}

impl Saved for Settings {
    fn check(&self) -> Result<(), String> {
        let [slowest, fastest] = Self::CAMERA_SPEEDS;
        if self.volume > 100 || !(slowest..=fastest).contains(&self.camera_speed) {
            return Err(format!(
                "volume must be from 0 to 100, and camera_speed from {slowest} to {fastest}"
            ));
        }
        Ok(())
    }
}
