//! Cutting away the parts of faces that are buried in other pieces. Levels are built by overlapping solids, and
//! untrimmed they would have each pixel drawn five or six times.

use crate::collision::{Convex, Plane, Point, World, area_normal, clip_polygon};

/// A face counts as buried where it is inside another piece once moved out by this much, in metres. So one that lies
/// against another piece is buried, and one that is flush with its surface is not.
const LIFT: f64 = 0.002;
/// Fragments overlap one another, and what buries them, by this much, in metres, so that no crack shows.
const OVERLAP: f64 = 0.001;
/// A cut must remove this many square metres for each fragment that it leaves.
const WORTHWHILE: f64 = 4.0;
const MAX_FRAGMENTS: usize = 6;

/// What can be seen of the face with this `outline`, as convex polygons.
pub fn exposed(covers: &World, face: &Plane, outline: Vec<Point>) -> Vec<Vec<Point>> {
    let mut reach = 0.0;
    if area(&outline) > WORTHWHILE {
        let spans = outline.iter().map(|point| (point - outline[0]).amax());
        reach = spans.fold(0.0, f64::max);
    }
    let mut buried = Vec::new();
    for (solid, piece) in covers.pieces_near(outline[0], reach + 2.0 * LIFT) {
        let planes = inside(piece, face);
        let is_crossed = |plane: &Plane| outline.iter().any(|&point| plane.distance(point) < 0.0);
        if covers.motion(solid).is_none() && !piece.is_triangle() && planes.iter().all(is_crossed) {
            buried.push((area(&clip_polygon(outline.clone(), &planes)), planes));
        }
    }
    buried.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut fragments = vec![outline];
    for (_, planes) in buried {
        let trimmed = fragments.iter().flat_map(|it| without(it, &planes));
        let trimmed: Vec<Vec<Point>> = trimmed.collect();
        if trimmed.len() <= MAX_FRAGMENTS {
            fragments = trimmed;
        }
    }
    fragments
}

/// The planes behind which a point of `face` is buried in `piece`.
fn inside(piece: &Convex, face: &Plane) -> Vec<Plane> {
    let lifted = |plane: &Plane| plane.moved(-LIFT * (plane.normal.dot(&face.normal) - 0.01));
    piece.planes().iter().map(lifted).collect()
}

/// `polygon` less what is behind all of `planes`, if that is worth the fragments.
fn without(polygon: &[Point], planes: &[Plane]) -> Vec<Vec<Point>> {
    let mut rest = polygon.to_vec();
    let mut fragments = Vec::new();
    for plane in planes {
        if rest.iter().any(|&point| plane.distance(point) > 0.0) {
            let outside = Plane {
                normal: -plane.normal,
                offset: OVERLAP - plane.offset,
            };
            fragments.push(outside.clip(&rest));
            rest = plane.clip(&rest);
        }
    }
    if area(&rest) >= WORTHWHILE * fragments.len() as f64 {
        fragments
    } else {
        vec![polygon.to_vec()]
    }
}

fn area(polygon: &[Point]) -> f64 {
    area_normal(polygon).norm() / 2.0
}
