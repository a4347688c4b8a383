//! Time of impact: how far a capsule can move before its skin meets one convex piece.
//!
//! parry3d's shape cast gives the answer. Around it are cheap tests that show when no cast is
//! needed, and a check of each result with closest points, since the cast can miss.

use parry3d::math::Pose;
use parry3d::query::ShapeCastOptions;
use parry3d::query::details::cast_shapes_support_map_support_map;
use parry3d::shape::SupportMap;

use super::capsule::Sweep;
use super::contact::{Feature, FoundBy};
use super::nearest::Nearest;
use super::{Convex, GRAZE, PARALLEL, ROUNDING, to_parry};

/// A capsule this near to its clearance is in contact, in metres. It covers the error of a cast.
const CONTACT_TOLERANCE: f64 = 2e-5;
/// The most steps of conservative advancement. Each at least halves the distance that is left, so
/// this many bring a kilometre down to [`CONTACT_TOLERANCE`].
const MAX_ADVANCES: usize = 32;

/// Where a sweep stops against one piece.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    /// How far the capsule moves, in metres.
    pub travel: f64,
    /// What it touches there.
    pub nearest: Nearest,
    pub found_by: FoundBy,
}

impl Convex {
    /// Where `sweep` first comes within its clearance of the piece, or `None` if it never does.
    ///
    /// A sweep that starts within its clearance stops at once if it moves toward the piece, and is
    /// free if it moves along it or away. An edge may be grazed by [`GRAZE`].
    pub(super) fn impact(&self, sweep: &Sweep) -> Option<Impact> {
        if self.has_separating_plane(sweep) {
            return None;
        }
        let start = self.nearest(sweep.axis, sweep.clearance + sweep.length)?;
        let least_travel = travel_to_tangent(sweep, &start)?;
        if least_travel > sweep.length {
            return None;
        }

        // A sweep that heads straight into a face must hit it. Any other may still pass by.
        let starts_in_contact = start.distance <= sweep.clearance + CONTACT_TOLERANCE;
        let must_hit = start.feature == Feature::Face
            && (starts_in_contact || self.stays_over_face(sweep, &start, least_travel));
        if !must_hit && self.is_passed_by(sweep, &start) {
            return None;
        }

        if starts_in_contact {
            return Some(Impact {
                travel: 0.0,
                nearest: start,
                found_by: FoundBy::StartingContact,
            });
        }
        let impact = match self.checked_cast(sweep) {
            Some(impact) => impact,
            None => self.advance_conservatively(sweep, start)?,
        };
        (impact.travel <= sweep.length).then_some(impact)
    }

    /// Whether the whole sweep stays clear in front of one of the piece's own planes. GJK could
    /// tell the same, but a tick on mesh terrain is then 1.1 times as long.
    fn has_separating_plane(&self, sweep: &Sweep) -> bool {
        self.planes.iter().any(|plane| {
            let gap = sweep.axis.distance_to(plane) - sweep.clearance;
            let closing_rate = sweep.closing_rate(plane.normal);
            if closing_rate > PARALLEL {
                gap >= closing_rate * sweep.length
            } else {
                gap >= -GRAZE
            }
        })
    }

    /// Whether the face that is nearest at the `start` is still opposite the axis after `travel`.
    /// This saves a call of GJK, which makes a tick against a steep face 1.1 times as long.
    fn stays_over_face(&self, sweep: &Sweep, start: &Nearest, travel: f64) -> bool {
        let along_face = *sweep.direction + *start.normal * sweep.closing_rate(start.normal);
        self.holds(start.point + along_face * travel, ROUNDING)
    }

    /// Whether the sweep misses the piece, or only grazes an edge of it.
    fn is_passed_by(&self, sweep: &Sweep, start: &Nearest) -> bool {
        let Some(closest) = self.closest_points(sweep.axis, sweep.motion(), start.normal) else {
            return false;
        };
        let allowance = match closest.feature {
            Feature::Face => 0.0,
            Feature::Edge => GRAZE,
        };
        closest.distance >= sweep.clearance - allowance
    }

    /// parry3d's shape cast, or `None` if closest points show that it missed or overshot. That
    /// happens a few times in 30 million casts, and each could be a fall through the floor.
    fn checked_cast(&self, sweep: &Sweep) -> Option<Impact> {
        let piece = self.support_map(sweep.axis.low);
        let capsule = FacetedCapsule::new(sweep);
        let options = ShapeCastOptions {
            compute_impact_geometry_on_penetration: false,
            ..ShapeCastOptions::default()
        };
        let velocity = to_parry(*sweep.direction);
        let pose = Pose::IDENTITY;
        let hit = cast_shapes_support_map_support_map(&pose, velocity, &piece, &capsule, options)?;
        let mut travel = hit.time_of_impact;

        // The contact is taken from the closest points too, since they are exact.
        let nearest = self.nearest(sweep.axis_at(travel), f64::MAX)?;
        let error = nearest.distance - sweep.clearance;
        let closing_rate = sweep.closing_rate(nearest.normal);
        if error.abs() > CONTACT_TOLERANCE || closing_rate <= PARALLEL {
            return None;
        }

        // On a face the cast's small error is removed, so that a body always comes down on a floor
        // at exactly the same height.
        if nearest.feature == Feature::Face {
            travel += (error / closing_rate).clamp(-CONTACT_TOLERANCE, CONTACT_TOLERANCE);
        }
        Some(Impact {
            travel: travel.max(0.0),
            nearest,
            found_by: FoundBy::ShapeCast,
        })
    }

    /// Conservative advancement: moves by the distance divided by the closing rate, again and
    /// again, starting with the closest point `nearest`. It cannot overshoot a convex piece.
    #[cold]
    fn advance_conservatively(&self, sweep: &Sweep, mut nearest: Nearest) -> Option<Impact> {
        let mut travel = 0.0;
        for _ in 0..MAX_ADVANCES {
            travel += travel_to_tangent(sweep, &nearest)?;
            nearest = self.nearest(sweep.axis_at(travel), f64::MAX)?;
            if nearest.distance <= sweep.clearance + CONTACT_TOLERANCE || travel > sweep.length {
                break;
            }
        }
        Some(Impact {
            travel,
            nearest,
            found_by: FoundBy::ConservativeAdvancement,
        })
    }
}

/// The travel that brings the capsule to the tangent plane at `nearest`, or `None` if it never gets
/// there. A convex piece lies wholly behind that plane, so no impact can come sooner.
fn travel_to_tangent(sweep: &Sweep, nearest: &Nearest) -> Option<f64> {
    let closing_rate = sweep.closing_rate(nearest.normal);
    let gap = (nearest.distance - sweep.clearance).max(0.0);
    (closing_rate > PARALLEL).then(|| gap / closing_rate)
}

/// The capsule of a sweep with its skin, as a shape for parry3d. Its origin is the lower end of its
/// axis. Its round ends are cut into facets, within half of [`CONTACT_TOLERANCE`] of the true ones.
///
/// On parry3d's own round `Capsule`, the cast goes on refining its answer down to the last bit.
/// That makes a tick 1.2 times as long, and 1.6 times on the way down stairs.
struct FacetedCapsule {
    length: f64,
    radius: f64,
    facets_per_radian: f64,
}

impl FacetedCapsule {
    fn new(sweep: &Sweep) -> Self {
        Self {
            length: sweep.axis.length,
            radius: sweep.clearance,
            facets_per_radian: (sweep.clearance / CONTACT_TOLERANCE).sqrt(),
        }
    }
}

impl SupportMap for FacetedCapsule {
    fn local_support_point(&self, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        // parry3d asks along unit directions. Rounding each to a grid leaves a finite set of
        // corners. The cast to an integer is used because `f64::round` is a slow library call.
        let scaled = direction * self.facets_per_radian;
        let rounded = scaled.map(|value| f64::from((value + 0.5_f64.copysign(value)) as i32));
        let mut point = rounded.normalize_or_zero() * self.radius;
        if direction.y > 0.0 {
            point.y += self.length;
        }
        point
    }

    /// It is always cast with the identity pose, so there is nothing to transform.
    fn support_point(&self, _: &Pose, direction: parry3d::math::Vector) -> parry3d::math::Vector {
        self.local_support_point(direction)
    }
}
