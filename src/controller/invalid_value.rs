//! The error for a setting or an input that is out of range.

use crate::collision::Point;

/// The greatest speed accepted, in metres a second.
pub(super) const MAX_SPEED: f64 = 1e4;
/// The greatest time accepted, in seconds either way.
const MAX_TIME: f64 = 1e12;

/// A setting or an input that is outside its range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be from {min} to {max}, not {value}{advice}")]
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
    /// The end of the message, if the range alone does not explain the mistake.
    advice: &'static str,
}

impl InvalidValue {
    /// Checks that `value` is from `min` to `max`. NaN never is.
    pub(super) fn check(name: &'static str, value: f64, min: f64, max: f64) -> Result<(), Self> {
        if (min..=max).contains(&value) {
            return Ok(());
        }
        Err(Self {
            name,
            value,
            min,
            max,
            advice: "",
        })
    }

    /// The error for a tick of `seconds` that starts at the same `time` as those before it.
    pub(super) fn stopped_clock(time: f64, seconds: f64) -> Self {
        Self {
            name: "time",
            value: time,
            min: time + seconds,
            max: MAX_TIME,
            advice: ": for moving solids, add `seconds` to `Input::time` after every tick",
        }
    }

    /// Checks where and when a body is.
    pub(super) fn check_place(feet: Point, time: f64) -> Result<(), Self> {
        Self::check("time", time, -MAX_TIME, MAX_TIME)?;
        Self::check("feet", feet.coords.abs().sum(), 0.0, 1e15)
    }
}
