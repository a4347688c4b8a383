//! Cutting away the parts of faces that are buried in other pieces. Levels are built by overlapping solids, and
//! untrimmed they would have each pixel drawn five or six times.

use crate::collision::{Convex, Plane, Point, World};

/// A face counts as buried where it is inside another piece once moved out by this much, in metres. So one that lies
/// against another piece is buried, and one that is flush with its surface is not.
const LIFT: f64 = 0.002;
/// Fragments overlap one another, and what buries them, by this much, in metres, so that no crack shows.
const OVERLAP: f64 = 0.001;
/// A cut must remove this many square metres for each fragment that it leaves.
const WORTHWHILE: f64 = 4.0;
/// The most fragments of one face.
const MAX_FRAGMENTS: usize = 6;

/// What can be seen of the face with this `outline`, as convex polygons.
pub fn exposed(covers: &World, face: &Plane, outline: Vec<Point>) -> Vec<Vec<Point>> {
    let reach = outline
        .iter()
        .map(|point| (point - outline[0]).amax())
        .fold(0.0, f64::max);
    let near = covers.pieces_near(
        outline[0],
        if area(&outline) > WORTHWHILE {
            reach
        } else {
            0.0
        } + 2.0 * LIFT,
    );
    let mut buried: Vec<(f64, Vec<Plane>)> = (near.into_iter())
        .filter(|&(solid, piece)| covers.motion(solid).is_none() && !piece.is_triangle())
        .map(|(_, piece)| inside(piece, face))
        .filter(|planes| {
            planes
                .iter()
                .all(|plane| outline.iter().any(|&point| plane.distance(point) < 0.0))
        })
        .map(|planes| {
            (
                area(
                    &planes
                        .iter()
                        .fold(outline.clone(), |rest, plane| plane.cut(&rest)),
                ),
                planes,
            )
        })
        .collect();
    buried.sort_by(|a, b| b.0.total_cmp(&a.0));
    buried
        .into_iter()
        .fold(vec![outline], |fragments, (_, planes)| {
            let trimmed: Vec<Vec<Point>> = fragments
                .iter()
                .flat_map(|fragment| without(fragment, &planes))
                .collect();
            if trimmed.len() <= MAX_FRAGMENTS {
                trimmed
            } else {
                fragments
            }
        })
}

/// The planes behind which a point of `face` is buried in `piece`.
fn inside(piece: &Convex, face: &Plane) -> Vec<Plane> {
    let lifted = |plane: &Plane| Plane {
        offset: plane.offset - LIFT * (plane.normal.dot(&face.normal) - 0.01),
        ..*plane
    };
    piece.planes().iter().map(lifted).collect()
}

/// `polygon` less what is behind all of `planes`, if that is worth the fragments.
fn without(polygon: &[Point], planes: &[Plane]) -> Vec<Vec<Point>> {
    let mut rest = polygon.to_vec();
    let mut fragments = Vec::new();
    for plane in planes {
        if rest.iter().any(|&point| plane.distance(point) > 0.0) {
            fragments.push(
                Plane {
                    normal: -plane.normal,
                    offset: OVERLAP - plane.offset,
                }
                .cut(&rest),
            );
            rest = plane.cut(&rest);
        }
    }
    if area(&rest) >= WORTHWHILE * fragments.len() as f64 {
        fragments
    } else {
        vec![polygon.to_vec()]
    }
}

fn area(polygon: &[Point]) -> f64 {
    polygon
        .windows(2)
        .map(|pair| (pair[0] - polygon[0]).cross(&(pair[1] - polygon[0])).norm() / 2.0)
        .sum()
}
