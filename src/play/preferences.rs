//! What the player has chosen in the settings.

use std::ops::RangeInclusive;

use super::bindings::Bindings;

/// How much work goes into the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    /// What it is called on the screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Lowest => "Lowest",
            Self::Low => "Low",
            Self::Normal => "Normal",
            Self::High => "High",
        }
    }
}

/// Everything in the settings menu.
#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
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

impl Default for Preferences {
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

/// One of the preferences, as the menu and the file both see it.
#[derive(Debug)]
pub struct Setting {
    /// Its key in `settings.toml`.
    pub name: &'static str,
    /// What it is called on the screen.
    pub label: &'static str,
    pub(super) dial: fn(&mut Preferences) -> Dial<'_>,
}

/// A preference, by the kind of value that it holds.
pub(super) enum Dial<'a> {
    Percent(&'a mut u32, RangeInclusive<u32>),
    Switch(&'a mut bool),
    Quality(&'a mut Quality),
}

/// One press of a key moves a percentage by this much.
const NOTCH: i32 = 10;

impl Setting {
    /// In the order of the menu.
    pub const ALL: &[Self] = &[
        Self {
            name: "volume",
            label: "Volume",
            dial: |it| Dial::Percent(&mut it.volume, 0..=100),
        },
        Self {
            name: "camera_speed",
            label: "Camera speed",
            dial: |it| Dial::Percent(&mut it.camera_speed, 30..=300),
        },
        Self {
            name: "invert_orbit",
            label: "Invert left and right",
            dial: |it| Dial::Switch(&mut it.invert_orbit),
        },
        Self {
            name: "invert_tilt",
            label: "Invert up and down",
            dial: |it| Dial::Switch(&mut it.invert_tilt),
        },
        Self {
            name: "full_screen",
            label: "Full screen",
            dial: |it| Dial::Switch(&mut it.full_screen),
        },
        Self {
            name: "quality",
            label: "Shadows and detail",
            dial: |it| Dial::Quality(&mut it.quality),
        },
        Self {
            name: "smooth_edges",
            label: "Smooth edges (from the next start)",
            dial: |it| Dial::Switch(&mut it.smooth_edges),
        },
        Self {
            name: "reduced_motion",
            label: "Reduced motion",
            dial: |it| Dial::Switch(&mut it.reduced_motion),
        },
        Self {
            name: "race_best",
            label: "Race a ghost of the best run",
            dial: |it| Dial::Switch(&mut it.race_best),
        },
    ];

    /// Its value, as the menu shows it.
    pub fn shown(&self, preferences: &Preferences) -> String {
        match (self.dial)(&mut preferences.clone()) {
            Dial::Percent(value, _) => format!("{value}%"),
            Dial::Switch(true) => "On".to_owned(),
            Dial::Switch(false) => "Off".to_owned(),
            Dial::Quality(quality) => quality.label().to_owned(),
        }
    }

    /// Turns it up or down by `notches`.
    pub(super) fn turn(&self, preferences: &mut Preferences, notches: i32) {
        match (self.dial)(preferences) {
            Dial::Percent(value, range) => {
                *value = value
                    .saturating_add_signed(NOTCH * notches)
                    .clamp(*range.start(), *range.end());
            }
            Dial::Switch(on) => *on = !*on,
            Dial::Quality(quality) => {
                let index = (*quality as i32 + notches).rem_euclid(Quality::ALL.len() as i32);
                *quality = Quality::ALL[index as usize];
            }
        }
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
