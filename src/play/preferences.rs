//! The player's settings.

use std::ops::RangeInclusive;

use strum::IntoStaticStr;
use strum::VariantArray;

use super::bindings::Bindings;
use super::platform::Graphics;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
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
    pub fn label(self) -> &'static str {
        self.into()
    }
}

macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr, $label:literal, $kind:ident$(($range:expr))?;)+) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Preferences {
            $($(#[$doc])* pub $name: $type,)+
            pub keys: Bindings,
        }

        impl Default for Preferences {
            fn default() -> Self {
                Self { $($name: $default,)+ keys: Bindings::default() }
            }
        }

        impl Setting {
            /// In the order of the menu.
            pub const ALL: &[Self] = &[$(Self {
                name: stringify!($name),
                label: $label,
                field: |it| SettingValue::$kind(&mut it.$name $(, $range)?),
            },)+];
        }
    };
}

settings! {
    volume: u32 = 70, "Volume", Percent(0..=100);
    camera_speed: u32 = 100, "Camera speed", Percent(30..=300);
    invert_orbit: bool = false, "Invert left and right", Switch;
    invert_tilt: bool = false, "Invert up and down", Switch;
    full_screen: bool = false, "Full screen", Switch;
    quality: Quality = Quality::Normal, "Shadows and detail", Quality;
    smooth_edges: bool = false, "Smooth edges", Switch;
    /// No camera drift or look-ahead, squash, particles or flashes.
    reduced_motion: bool = false, "Reduced motion", Switch;
    race_best: bool = true, "Race a ghost of the best run", Switch;
}

impl Preferences {
    /// The settings of a first start, and of whatever the settings file leaves out.
    pub fn defaults_for(graphics: Graphics) -> Self {
        match graphics {
            Graphics::Software => Self::default(),
            Graphics::Hardware => Self {
                quality: Quality::High,
                smooth_edges: true,
                ..Self::default()
            },
        }
    }
}

/// One of the preferences, as the menu and the file both see it.
#[derive(Debug)]
pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub(super) field: fn(&mut Preferences) -> SettingValue<'_>,
}

pub(super) enum SettingValue<'a> {
    Percent(&'a mut u32, RangeInclusive<u32>),
    Switch(&'a mut bool),
    Quality(&'a mut Quality),
}

const NOTCH: i32 = 10;

impl Setting {
    pub fn shown(&self, preferences: &Preferences) -> String {
        match (self.field)(&mut preferences.clone()) {
            SettingValue::Percent(value, _) => format!("{value}%"),
            SettingValue::Switch(true) => "On".to_owned(),
            SettingValue::Switch(false) => "Off".to_owned(),
            SettingValue::Quality(quality) => quality.label().to_owned(),
        }
    }

    pub(super) fn turn(&self, preferences: &mut Preferences, notches: i32) {
        match (self.field)(preferences) {
            SettingValue::Percent(value, range) => {
                *value = value
                    .saturating_add_signed(NOTCH * notches)
                    .clamp(*range.start(), *range.end());
            }
            SettingValue::Switch(on) => *on = !*on,
            SettingValue::Quality(quality) => {
                let index = (*quality as i32 + notches).rem_euclid(Quality::VARIANTS.len() as i32);
                *quality = Quality::VARIANTS[index as usize];
            }
        }
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
