//! The body's size and abilities: as a game sets them, and in the form that a tick uses.

use super::invalid_value::InvalidValue;
use super::method::{Kind, Method};
use crate::collision::{Capsule, Contact, Direction};

/// The longest substep, in metres. It is about the narrowest tread, so that no stair is skipped.
const MAX_SUBSTEP: f64 = 0.12;
/// The greatest slope limit, in degrees. At 90, walls would be ground.
const MAX_SLOPE: f64 = 89.0;

/// The size of a body and what it can walk on. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Of the capsule, from 0.05 to 10; 0.35 by default. A wide body misses doorways, and a thin
    /// one drops into cracks.
    pub radius: f64,
    /// Of the whole capsule, from twice the radius to 50; 1.8 by default.
    pub height: f64,
    /// The steepest ground, from 0 to 89 degrees; 45 by default. Below 30 the body slips off ledges
    /// early, and near 90 it walks up walls.
    pub max_slope: f64,
    /// The tallest step, up or down, from 0 to 10; 0.4 by default. Too small and kerbs stop the
    /// body; too large and it walks onto tables.
    pub max_step: f64,
    /// A tick's walk shorter than this is dropped; from 0 to 10, and 0 by default. Too large and a
    /// slow walk stops at high tick rates.
    pub min_move: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            radius: 0.35,
            height: 1.8,
            max_slope: 45.0,
            max_step: 0.4,
            min_move: 0.0,
        }
    }
}

/// [`Settings`] and a [`Method`] that have been checked, with the values derived from them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub capsule: Capsule,
    /// The step limit. The corrected controller applies it in `corrected/ground/step_height.rs`.
    pub max_step: f64,
    pub min_move: f64,
    /// The slope limit, as the least Y of a walkable normal.
    pub min_normal_y: f64,
    /// The slope limit, as rise over run.
    pub max_gradient: f64,
    /// The longest move in one substep. At a third of the radius, the capsule's round bottom hits
    /// every edge that it passes over.
    pub substep: f64,
    pub method: Method,
}

impl Limits {
    /// Fails with the first value that is out of range.
    pub fn new(settings: Settings, method: Method) -> Result<Self, InvalidValue> {
        let Settings { radius, height, .. } = settings;
        InvalidValue::check("radius", radius, 0.05, 10.0)?;
        InvalidValue::check("height", height, 2.0 * radius, 50.0)?;
        InvalidValue::check("max_slope", settings.max_slope, 0.0, MAX_SLOPE)?;
        InvalidValue::check("max_step", settings.max_step, 0.0, 10.0)?;
        InvalidValue::check("min_move", settings.min_move, 0.0, 10.0)?;
        InvalidValue::check("step_check_range", method.step_check_range, 0.0, 10.0)?;
        InvalidValue::check("step_check_height", method.step_check_height, 0.0, 10.0)?;

        let max_slope = if method.kind == Kind::Corrected && !method.corrections.slope_limit {
            MAX_SLOPE.to_radians()
        } else {
            settings.max_slope.to_radians()
        };
        Ok(Self {
            capsule: Capsule { radius, height },
            max_step: settings.max_step,
            min_move: settings.min_move,
            // A ramp built at exactly the limit is walkable, however its normal was rounded.
            min_normal_y: libm::cos(max_slope) - 1e-6,
            max_gradient: libm::tan(max_slope),
            substep: (radius / 3.0).min(MAX_SUBSTEP),
            method,
        })
    }

    /// Whether `normal` is within the slope limit.
    pub fn is_walkable(&self, normal: Direction) -> bool {
        normal.y >= self.min_normal_y
    }

    /// Whether `contact` is on a walkable face, and not on an edge touched at a walkable angle.
    pub fn is_walkable_face(&self, contact: &Contact) -> bool {
        contact.is_on_face() && self.is_walkable(contact.normal)
    }
}
