//! The `[player]` table: plain numbers, each with a name and a range.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::collision::Capsule;

/// One number of [`Player`], as the level format, scripts and the tuning panel all see it.
#[derive(Debug)]
pub struct Tunable {
    pub name: &'static str,
    pub doc: &'static str,
    pub min: f64,
    pub max: f64,
    /// One press of a key in the panel.
    pub notch: f64,
    field: fn(&mut Player) -> &mut f64,
}

macro_rules! player {
    ($($(#[doc = $doc:literal])+ $name:ident = $default:literal in $min:literal..=$max:literal by $notch:literal,)+) => {
        /// The body and its feel.
        #[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
        #[serde(default)]
        pub struct Player {
            $(
                $(#[doc = $doc])+
                #[schemars(range(min = $min, max = $max))]
                pub $name: f64,
            )+
        }

        impl Default for Player {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        pub static TUNABLES: &[Tunable] = &[$(Tunable {
            name: stringify!($name),
            doc: concat!($($doc),+),
            min: $min,
            max: $max,
            notch: $notch,
            field: |player| &mut player.$name,
        },)+];
    };
}

player! {
    /// Of the capsule, in metres.
    radius = 0.35 in 0.05..=10.0 by 0.05,
    /// Of the whole capsule, in metres; at least twice the radius.
    height = 1.8 in 0.1..=50.0 by 0.1,
    /// Of a run, in metres a second.
    speed = 7.0 in 0.0..=1000.0 by 0.5,
    /// Seconds to full speed and back to rest; 0 is instant.
    acceleration_time = 0.1 in 0.0..=60.0 by 0.05,
    /// In metres a second squared.
    gravity = 25.0 in 0.0..=1000.0 by 1.0,
    /// With the key held, in metres.
    jump_height = 1.4 in 0.0..=1000.0 by 0.1,
    /// The steepest ground, in degrees.
    max_slope = 45.0 in 0.0..=89.0 by 1.0,
    /// The tallest step, in metres.
    max_step = 0.4 in 0.0..=10.0 by 0.05,
    /// A tick's walk shorter than this many metres is dropped.
    min_move = 0.0 in 0.0..=10.0 by 0.01,
    /// How far ahead raycast's step ray starts, in metres.
    step_check_range = 0.5 in 0.0..=10.0 by 0.05,
    /// How high raycast's step ray starts, in metres.
    step_check_height = 0.5 in 0.0..=10.0 by 0.05,
}

impl Tunable {
    pub fn get(&self, mut player: Player) -> f64 {
        *(self.field)(&mut player)
    }

    /// Sets it in `player`, to the nearest value in its range.
    pub fn set(&self, player: &mut Player, value: f64) {
        *(self.field)(player) = value.clamp(self.min, self.max);
    }
}

impl PartialEq for Tunable {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Player {
    pub fn capsule(&self) -> Capsule {
        Capsule {
            radius: self.radius,
            height: self.height,
        }
    }

    pub fn to_toml(self) -> String {
        let mut text = "[player]\n".to_owned();
        for tunable in TUNABLES {
            text += &format!("{} = {}\n", tunable.name, tunable.get(self));
        }
        text
    }
}
