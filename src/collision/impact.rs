//! When a moving capsule, or a ray, first meets one convex piece.

use parry3d::math::Pose;
use parry3d::query::ShapeCastOptions;
use parry3d::query::details::cast_shapes_support_map_support_map;

use super::nearest::{Around, Core, Nearest, ROUNDING};
use super::{Convex, Direction, GRAZE, Vector, to_parry, up};

/// A move that closes on a surface by less than this share of its length runs along it. At zero, rounding would make
/// every slide a collision.
const PARALLEL: f64 = 1e-7;
/// A move that closes on an edge by less than this share of its length may only graze it.
const GLANCING: f64 = 0.05;
/// A gap this small counts as arrival, in metres.
const ARRIVED: f64 = 1e-7;
/// Each advance at least halves the distance to go, so this many bring a kilometre down to [`ARRIVED`].
const MAX_ADVANCES: usize = 40;

/// A straight move of a core that must stay `clearance` away from solids.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub core: Core,
    pub direction: Direction,
    pub length: f64,
    pub clearance: f64,
}

/// A distance along a [`Path`], and what is nearest there.
pub(super) type Impact = (f64, Nearest);

/// The stretch of a line that lies inside a piece.
pub(super) struct Span {
    pub enter: f64,
    pub exit: f64,
    /// The normal of the plane crossed on the way in.
    pub normal: Direction,
}

impl Convex {
    /// Where `path` first comes within its clearance. A `familiar` piece is followed by closest points alone.
    pub(super) fn impact(&self, path: &Path, familiar: bool) -> Option<Impact> {
        if self.is_walled_off(path) {
            return None;
        }
        let mut from = (0.0, self.nearest(path.core, path.clearance + path.length)?);
        if !familiar && from.1.distance > path.clearance + GRAZE {
            path.tangent_reaches(&from, path.clearance)?;
            from = self.cast(path).unwrap_or(from);
        }
        let impact = self.advance(path, from, path.clearance)?;
        if !impact.1.on_face && path.closing(impact.1.normal) < GLANCING {
            self.advance(path, impact, path.clearance - GRAZE)?;
        }
        Some(impact)
    }

    /// Whether one of the piece's own planes keeps the whole path clear. This settles most sweeps.
    fn is_walled_off(&self, path: &Path) -> bool {
        self.planes.iter().any(|plane| {
            let (gap, closing) = (
                path.core.above(plane) - path.clearance,
                path.closing(plane.normal),
            );
            if closing > PARALLEL {
                gap >= closing * path.length
            } else {
                gap >= -GRAZE
            }
        })
    }

    /// parry3d's shape cast, stopped just short. A cast can miss outright or overshoot, so its answer is used only
    /// where the closest point agrees that the impact is still ahead.
    fn cast(&self, path: &Path) -> Option<Impact> {
        let (low, high) = (to_parry(Vector::zeros()), to_parry(up(path.core.length)));
        let options = ShapeCastOptions {
            max_time_of_impact: path.length,
            target_distance: 0.0,
            stop_at_penetration: true,
            compute_impact_geometry_on_penetration: false,
        };
        let hit = cast_shapes_support_map_support_map(
            &Pose::IDENTITY,
            to_parry(*path.direction),
            &Around(self, path.core.low),
            &parry3d::shape::Capsule::new(low, high, path.clearance),
            options,
        )?;
        let travelled = (hit.time_of_impact - GRAZE).max(0.0);
        let nearest = self.nearest(path.core.moved(*path.direction * travelled), f64::MAX)?;
        (nearest.distance >= path.clearance && path.closing(nearest.normal) > 0.0)
            .then_some((travelled, nearest))
    }

    /// Advances by gap over closing speed until the piece is `clearance` away. A convex piece lies wholly behind the
    /// tangent plane at its closest point, so no advance can overshoot.
    fn advance(&self, path: &Path, mut at: Impact, clearance: f64) -> Option<Impact> {
        for _ in 0..MAX_ADVANCES {
            let travelled = path.tangent_reaches(&at, clearance)?;
            if at.1.distance <= clearance + ARRIVED {
                break;
            }
            at = (
                travelled,
                self.nearest(path.core.moved(*path.direction * travelled), f64::MAX)?,
            );
        }
        Some(at)
    }

    /// Where a core moving along `direction` is within `margin` of all the planes. With no length and no margin, this
    /// is a ray cast.
    pub(super) fn span(&self, core: Core, direction: Direction, margin: f64) -> Option<Span> {
        let mut span = Span {
            enter: f64::MIN,
            exit: f64::MAX,
            normal: -direction,
        };
        for plane in &self.planes {
            // Rounding is allowed for, or a ray could slip between two flush pieces.
            let (gap, closing) = (
                core.above(plane) - margin - ROUNDING,
                -plane.normal.dot(&direction),
            );
            if closing.abs() < f64::EPSILON {
                if gap > 0.0 {
                    return None;
                }
            } else if closing < 0.0 {
                span.exit = span.exit.min(gap / closing);
            } else if gap / closing > span.enter {
                (span.enter, span.normal) = (gap / closing, plane.normal);
            }
        }
        (span.enter <= span.exit).then_some(span)
    }
}

impl Path {
    fn closing(&self, normal: Direction) -> f64 {
        -normal.dot(&self.direction)
    }

    /// How far along the path the tangent plane at `at` comes within `clearance`, if it does before the end.
    fn tangent_reaches(&self, &(travelled, nearest): &Impact, clearance: f64) -> Option<f64> {
        let closing = self.closing(nearest.normal);
        let reached = travelled + (nearest.distance - clearance).max(0.0) / closing;
        (closing > PARALLEL && reached <= self.length).then_some(reached)
    }
}
