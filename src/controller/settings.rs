//! The body's size and abilities.

use super::method::{Kind, Method};
use crate::collision::{Capsule, Contact, Direction, Point};

/// The longest substep, in metres. It is no more than the shallowest tread promised, so that no stair is skipped.
const MAX_SUBSTEP: f64 = 0.12;

/// A step built at exactly the limit is climbed, however its edge was rounded. In metres.
const STEP_SLACK: f64 = 1e-4;

/// The size of a body and what it can walk on. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Of the capsule, from 0.05 to 10; 0.35 by default. A wide body misses doorways, and a thin one drops into cracks.
    pub radius: f64,
    /// Of the whole capsule, from twice the radius to 50; 1.8 by default.
    pub height: f64,
    /// The steepest ground, from 0 to 89 degrees; 45 by default. Below 30 the body slips off ledges early, and near 90 it walks
    /// up walls.
    pub max_slope: f64,
    /// The tallest step, up or down, from 0 to 10; 0.4 by default. Too small and kerbs stop the body; too large and it walks onto
    /// tables.
    pub max_step: f64,
    /// A tick's walk shorter than this is dropped; from 0 to 10, and 0 by default. Too large and a slow walk stops at high tick rates.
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

/// A setting or an input that is outside its range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be from {min} to {max}, not {value}")]
#[non_exhaustive]
pub struct InvalidValue {
    /// The field's name.
    pub name: &'static str,
    /// What it was.
    pub value: f64,
    /// The least that it may be.
    pub min: f64,
    /// The most that it may be.
    pub max: f64,
}

impl InvalidValue {
    pub(crate) fn check(name: &'static str, value: f64, min: f64, max: f64) -> Result<(), Self> {
        if (min..=max).contains(&value) {
            Ok(())
        } else {
            Err(Self {
                name,
                value,
                min,
                max,
            })
        }
    }

    pub(super) fn check_place(feet: Point, time: f64) -> Result<(), Self> {
        Self::check("time", time, -1e12, 1e12)?;
        Self::check("feet", feet.coords.abs().sum(), 0.0, 1e15)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub capsule: Capsule,
    pub max_step: f64,
    pub min_move: f64,
    /// The least vertical part of a walkable normal.
    pub min_normal_y: f64,
    /// Rise over run of the steepest walkable slope.
    pub max_gradient: f64,
    /// The longest single move. At a third of the radius, the round bottom meets every edge that it passes.
    pub substep: f64,
    pub method: Method,
}

impl Limits {
    pub fn new(settings: Settings, method: Method) -> Result<Self, InvalidValue> {
        let Settings { radius, height, .. } = settings;
        InvalidValue::check("radius", radius, 0.05, 10.0)?;
        InvalidValue::check("height", height, 2.0 * radius, 50.0)?;
        InvalidValue::check("max_slope", settings.max_slope, 0.0, 89.0)?;
        InvalidValue::check("max_step", settings.max_step, 0.0, 10.0)?;
        InvalidValue::check("min_move", settings.min_move, 0.0, 10.0)?;
        InvalidValue::check("step_check_range", method.step_check_range, 0.0, 10.0)?;
        InvalidValue::check("step_check_height", method.step_check_height, 0.0, 10.0)?;
        let unlimited = method.kind == Kind::Corrected && !method.corrections.slope_limit;
        let slope = if unlimited { 89.0 } else { settings.max_slope }.to_radians();
        Ok(Self {
            capsule: Capsule { radius, height },
            max_step: settings.max_step,
            min_move: settings.min_move,
            // A ramp built at exactly the limit is walkable, however its normal was rounded.
            min_normal_y: libm::cos(slope) - 1e-6,
            max_gradient: libm::tan(slope),
            substep: (radius / 3.0).min(MAX_SUBSTEP),
            method,
        })
    }

    pub fn is_walkable(&self, normal: Direction) -> bool {
        normal.y >= self.min_normal_y
    }

    /// Whether `contact` is on a walkable face, as opposed to an edge that is only touched at a walkable angle.
    pub fn is_slope(&self, contact: &Contact) -> bool {
        contact.on_face && self.is_walkable(contact.normal)
    }

    pub fn is_step(&self, height: f64) -> bool {
        height <= self.max_step + STEP_SLACK
    }

    /// The share of a fall that is left after clipping against the gentlest face that is too steep.
    pub fn least_fall_share(&self) -> f64 {
        (1.0 - self.min_normal_y * self.min_normal_y).max(0.1)
    }
}
