//! Measuring the solids of a level from above.

use surefoot::collision::{Point, Query, up};
use surefoot::level::Level;

/// The height of the highest solid over a point, to the millimetre, at `time`.
pub fn top_at(level: &Level, x: f64, z: f64, time: f64) -> Option<f64> {
    let hit = Query::new(&level.world, time).ray(Point::new(x, 99.0, z), up(-199.0));
    hit.map(|hit| (hit.point.y * 1e3).round() / 1e3)
}

#[track_caller]
pub fn has_tops(level: &Level, tops: &[([f64; 2], Option<f64>)]) {
    for &([x, z], top) in tops {
        assert_eq!(top_at(level, x, z, 0.0), top, "over [{x}, {z}]");
    }
}

#[track_caller]
pub fn has_bounds(level: &Level, low: [f64; 3], high: [f64; 3]) {
    let found = level.world.bounds().unwrap();
    assert!(
        (found[0] - Point::from(low)).norm() + (found[1] - Point::from(high)).norm() < 1e-9,
        "{found:?}"
    );
}
