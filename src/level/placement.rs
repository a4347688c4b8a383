//! The transform, motion and colour that a table inherits from the `place` tables above it.

use std::ops::Range;
use std::sync::Arc;

use nalgebra::{Isometry3, Translation3};

use super::model::Spot;
use super::plan::{Entry, Style};
use super::values::{At, Degrees, Xyz};
use crate::collision::{Motion, Vector, flat, turn};
use crate::text::{Problem, Site};

/// The coordinates that a table is written in. The level's own are the default.
#[derive(Clone, Default)]
pub struct Placement {
    /// From these coordinates to the level's.
    pub pose: Isometry3<f64>,
    /// The turn in that, in degrees.
    yaw: f64,
    /// In the level's coordinates.
    pub motion: Option<Motion>,
    /// What `repeat` has added to the phase of every motion in here.
    phase: f64,
    pub style: Style,
    placed_by: Arc<[usize]>,
}

impl Placement {
    /// The placement of one `copy` of `entry`, which is written in this one.
    pub fn of_copy(&self, entry: &Entry, copy: usize) -> Result<Self, Problem> {
        let mut placement = self.clone();
        placement.style = entry.style.or(self.style);
        if let Some(repeat) = entry.repeat {
            let count = copy as f64;
            let yaw = degrees(repeat.turn) * count;
            let about = repeat.about.map_or(entry.at, Xyz::point);
            let offset = repeat.offset.map_or(Vector::zeros(), Xyz::vector);
            let turned = Isometry3::rotation_wrt_point(turn(Vector::y_axis(), yaw), about);
            placement.pose *= Translation3::from(offset * count) * turned;
            placement.yaw += yaw;
            placement.phase += repeat.phase.unwrap_or_default().0 * count;
        }

        let pivot = entry.pivot.map_or(entry.at, |pivot| pivot.point());
        let mut motion = Motion::turntable(placement.pose * pivot, degrees(entry.spin));
        if let Some(table) = entry.motion {
            // The copies of a ring all travel the same way, so this takes the axes that they are written in.
            motion.by = self.pose * table.by.vector();
            motion.seconds = table.seconds.0;
            motion.pause = table.pause.unwrap_or_default().0;
            motion.phase = (table.phase.unwrap_or_default().0 + placement.phase).fract();
        }
        if spins(&motion) || shuttles(&motion) {
            let whole = self
                .motion
                .map_or(Ok(motion), |carrier| carried(motion, carrier));
            placement.motion = Some(whole.map_err(|cause| {
                let problem = Problem::new(self.site(entry.span.clone()), cause);
                problem.help("take it out of the moving part, and place it beside that")
            })?);
        }
        Ok(placement)
    }

    /// The placement inside a part of this `style`, which `place` turns by `yaw` degrees.
    pub fn inside(&self, place: &Entry, yaw: f64, style: Style) -> Self {
        let outer = self.placed_by.iter().copied();
        Self {
            pose: self.pose * Isometry3::from_parts(place.at.into(), turn(Vector::y_axis(), yaw)),
            yaw: self.yaw + yaw,
            style: place.style.or(style).or(self.style),
            placed_by: std::iter::once(place.span.start).chain(outer).collect(),
            ..*self
        }
    }

    pub fn site(&self, span: Range<usize>) -> Site {
        Site {
            span,
            placed_by: self.placed_by.clone(),
        }
    }

    pub fn spot(&self, at: &At<Xyz>, yaw: Option<Degrees>) -> Spot {
        Spot {
            at: self.pose * at.point(),
            yaw: self.yaw + degrees(yaw),
            site: self.site(at.span()),
        }
    }
}

/// The one motion of a thing that has its `own`, in a part that moves as `carrier`. A solid has one shuttle and one spin.
fn carried(own: Motion, carrier: Motion) -> Result<Motion, &'static str> {
    if shuttles(&own) && shuttles(&carrier) {
        return Err(
            "this has a motion, and so has the part that it is in; a solid can follow only one",
        );
    }
    let shares_axis = flat(own.pivot - carrier.pivot).norm() < 1e-9;
    if spins(&own) && spins(&carrier) && !shares_axis {
        return Err(
            "this spins, and so does the part that it is in; a solid can have only one axis",
        );
    }
    if spins(&carrier) && flat(own.by) != Vector::zeros() {
        return Err("in a part that spins, a motion can only go straight up or down");
    }
    let mut whole = if shuttles(&own) { own } else { carrier };
    whole.pivot = if spins(&own) {
        own.pivot
    } else {
        carrier.pivot
    };
    whole.spin = own.spin + carrier.spin;
    Ok(whole)
}

fn spins(motion: &Motion) -> bool {
    motion.spin != 0.0
}

fn shuttles(motion: &Motion) -> bool {
    motion.by != Vector::zeros()
}

pub fn degrees(angle: Option<Degrees>) -> f64 {
    angle.unwrap_or_default().0
}
