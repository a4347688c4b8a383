//! The best run of a level.

use serde::{Deserialize, Serialize};

use super::Saved;
use crate::collision::Point;

/// Positions kept for each second of a run.
pub const SAMPLE_RATE: u32 = 20;

/// A finished run. It holds positions, not commands, so it stays true if the controller changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The level's title, for anyone who opens the file.
    pub level: String,
    /// The time.
    pub seconds: f64,
    /// The most coins taken in any finished run.
    pub coins: usize,
    /// The feet, in centimetres, [`SAMPLE_RATE`] times a second from the start.
    pub path: Vec<[i32; 3]>,
}

impl Record {
    /// The most positions kept: an hour's worth.
    pub const MAX_SAMPLES: usize = 3600 * SAMPLE_RATE as usize;
    /// Two positions this far apart, in metres, have a respawn between them.
    const LEAP: f64 = 4.0;

    /// A place as it is stored.
    pub fn sample(feet: Point) -> [i32; 3] {
        feet.coords
            .map(|metres| (metres * 100.0).round() as i32)
            .into()
    }

    /// Where the feet were at `time`, while the run lasted.
    pub fn at(&self, time: f64) -> Option<Point> {
        let place = time.max(0.0) * f64::from(SAMPLE_RATE);
        let sample = |index: usize| {
            Some(Point::from(
                self.path.get(index)?.map(|it| f64::from(it) / 100.0),
            ))
        };
        let from = sample(place as usize)?;
        let to = sample(place as usize + 1)?;
        Some(if (to - from).norm() < Self::LEAP {
            from.lerp(&to, place.fract())
        } else {
            from
        })
    }
}

impl Saved for Record {
    fn check(&self) -> Result<(), String> {
        if self.seconds.is_finite() && self.seconds > 0.0 {
            Ok(())
        } else {
            Err("its time is not a time".to_owned())
        }
    }
}
