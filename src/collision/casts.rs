//! The public raycast and sphere cast, for a camera, a line of sight or a shot.

use super::query::Query;
use super::{Capsule, CastHit, Point, ShapeError, Vector, World, up};

impl World {
    /// The first face on the line from `origin` to `origin + motion`, with moving solids where they
    /// are at `time`, in seconds. The ray passes out of a solid that it starts in.
    ///
    /// Coordinates may be up to ten million, and `time` up to 10¹² either way. Outside that,
    /// nothing is hit.
    pub fn cast_ray(
        &self,
        origin: impl Into<Point>,
        motion: impl Into<Vector>,
        time: f64,
    ) -> Option<CastHit> {
        let origin = origin.into();
        let motion = motion.into();
        if !is_in_range(origin, motion, time) {
            return None;
        }
        Query::new(self, time).ray(origin, motion)
    }

    /// The first solid that a ball meets as its centre goes from `centre` to `centre + motion`,
    /// with moving solids where they are at `time`, in seconds. A solid that it overlaps at the
    /// start stops it only if it goes deeper.
    ///
    /// `radius` may be from 0.001 to 1,000, and the rest as for [`World::cast_ray`]. Outside that,
    /// nothing is hit.
    pub fn cast_ball(
        &self,
        centre: impl Into<Point>,
        radius: f64,
        motion: impl Into<Vector>,
        time: f64,
    ) -> Option<CastHit> {
        let centre = centre.into();
        let motion = motion.into();
        if !is_in_range(centre, motion, time) || !(0.001..=1000.0).contains(&radius) {
            return None;
        }
        let mut query = Query::new(self, time);
        query.skin = 0.0;
        let hit = query.sweep(Capsule::ball(radius), centre - up(radius), motion)?;
        Some(CastHit {
            solid: hit.contact.solid,
            distance: hit.fraction * motion.norm(),
            point: hit.contact.point,
            normal: hit.contact.normal,
        })
    }
}

/// Whether a cast's numbers are safe to pass on. parry3d panics on those that are not finite.
fn is_in_range(start: Point, motion: Vector, time: f64) -> bool {
    ShapeError::check_points(&[start, motion.into()]).is_ok() && time.abs() <= 1e12
}
