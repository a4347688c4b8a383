//! The best run of a level.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::collision::Point;
use crate::controller::Kind;
use crate::game::Reach;
use crate::level::{Level, Marker};

/// Positions kept for each second of a run.
pub const SAMPLE_RATE: u32 = 20;

/// A finished run. It holds positions, not input, so it stays true if the controller changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The level's title, for anyone who opens the file.
    pub level: String,
    pub seconds: f64,
    /// The most coins taken in any finished run.
    pub coins: usize,
    /// The feet, in centimetres, `SAMPLE_RATE` times a second from the start.
    pub path: Vec<[i32; 3]>,
    /// In a switching level, the indices of `path` at which the controller changed from corrected to
    /// naive, or back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub switches: Vec<usize>,
}

impl Record {
    /// The most positions kept: an hour's worth.
    pub const MAX_SAMPLES: usize = 3600 * SAMPLE_RATE as usize;
    /// Two positions this far apart, in metres, have a respawn between them.
    const LEAP: f64 = 4.0;

    /// The faster of this run and `other`, with the most coins of either.
    pub fn best_with(self, other: Option<&Self>) -> Self {
        let Some(other) = other else { return self };
        let coins = self.coins.max(other.coins);
        let faster = if self.seconds < other.seconds {
            self
        } else {
            other.clone()
        };
        Self { coins, ..faster }
    }

    pub fn sample(feet: Point) -> [i32; 3] {
        feet.coords
            .map(|metres| (metres * 100.0).round() as i32)
            .into()
    }

    /// When the run first reached `marker`, to the next hundredth of a second.
    pub fn time_at(&self, level: &Level, marker: &Marker) -> Option<f64> {
        let times = (0..).map(|hundredths| f64::from(hundredths) / 100.0);
        let mut places = times.map_while(|time| Some((time, self.at(time)?)));
        let (time, _) = places.find(|&(time, feet)| {
            let reach = Reach {
                world: &level.world,
                capsule: level.player.capsule(),
                feet,
                time,
            };
            reach.reaches_marker(marker)
        })?;
        Some(time)
    }

    /// The controller that the run had at `time`.
    pub fn kind_at(&self, time: f64) -> Kind {
        let sample = (time * f64::from(SAMPLE_RATE)) as usize;
        let so_far = self.switches.iter().filter(|&&switch| switch <= sample);
        if so_far.count() % 2 == 0 {
            Kind::Corrected
        } else {
            Kind::Naive
        }
    }

    /// Where the feet were at `time`, while the run lasted.
    pub fn at(&self, time: f64) -> Option<Point> {
        let place = time.max(0.0) * f64::from(SAMPLE_RATE);
        let metres = |sample: &[i32; 3]| Point::from(sample.map(|it| f64::from(it) / 100.0));
        let from = metres(self.path.get(place as usize)?);
        let to = metres(self.path.get(place as usize + 1)?);
        Some(if (to - from).norm() < Self::LEAP {
            from.lerp(&to, place.fract())
        } else {
            from
        })
    }
}

/// A time as it is shown. Times are compared in this unit too, so that no verdict contradicts them.
pub fn hundredths(seconds: f64) -> u64 {
    (seconds * 100.0).round() as u64
}

/// Such as `1:02.50`.
pub fn clock(seconds: f64) -> String {
    let hundredths = hundredths(seconds);
    let whole = hundredths / 100;
    format!("{}:{:02}.{:02}", whole / 60, whole % 60, hundredths % 100)
}

/// The same, without the hundredths of a whole number of seconds.
pub fn short_clock(seconds: f64) -> String {
    clock(seconds).trim_end_matches(".00").to_owned()
}

/// How a `time` compares with `par`, for the results.
pub fn par_verdict(time: f64, par: f64) -> String {
    let by = hundredths(time).abs_diff(hundredths(par)) as f64 / 100.0;
    match hundredths(time).cmp(&hundredths(par)) {
        Ordering::Less => format!("★ {}, beaten by {by:.2} s", clock(par)),
        Ordering::Equal => format!("★ {}, matched", clock(par)),
        Ordering::Greater => format!("{}, missed by {by:.2} s", clock(par)),
    }
}
