//! An OBJ file names neither its unit nor its upward axis. These notice when the usual ones look wrong.

use crate::collision::{Convex, Vector};
use crate::text::Problem;

/// A mesh that is over this many metres in every direction is more likely a building in centimetres.
const HUGE: f64 = 150.0;
/// A mesh lies on its side if it has this many times more area facing along Z than along Y.
const LOPSIDED: f64 = 1.5;

/// A warning if these `triangles` look to be in centimetres.
pub(super) fn of_scale(triangles: &[Convex]) -> Option<Problem> {
    let size = size(triangles)?;
    (size.min() > HUGE).then(|| {
        let cause = format!(
            "this mesh is {:.0} by {:.0} by {:.0} m, so it may be in centimetres",
            size.x, size.y, size.z
        );
        Problem::new(0..0, cause)
            .help("give its [[mesh]] scale = 0.01, or scale = 1 if it is right")
    })
}

/// A warning if they look to have Z up: they are taller than deep, and what would be their floors stand upright.
pub(super) fn of_axis(triangles: &[Convex]) -> Option<Problem> {
    let size = size(triangles)?;
    let mut facing = Vector::zeros();
    for triangle in triangles {
        let corners = triangle.points();
        facing += (corners[1] - corners[0])
            .cross(&(corners[2] - corners[0]))
            .abs();
    }
    (size.z < size.y && facing.z > LOPSIDED * facing.y.max(facing.x)).then(|| {
        let problem = Problem::new(
            0..0,
            "this mesh looks to be on its side, as one made with Z up would",
        );
        problem.help("give its [[mesh]] up = \"z\", or up = \"y\" if it is right")
    })
}

fn size(pieces: &[Convex]) -> Option<Vector> {
    let corners = || pieces.iter().flat_map(Convex::points).copied();
    let low = corners().reduce(|low, corner| low.inf(&corner))?;
    let high = corners().reduce(|high, corner| high.sup(&corner))?;
    Some(high - low)
}
