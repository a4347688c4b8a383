//! Keeps two faces in one plane from flickering through each other (z-fighting). The solid that is
//! written later shows.
//!
//! Where a later face covers an earlier one, that part of the earlier is cut out. A copy of it is
//! sunk into the later solid, so that no hole shows when the cutaway fades only that one. Faces that
//! slide over each other cannot be cut to fit, so the moving one is shifted out of the plane.

use macroquad::math::Vec3;

use super::drawn::{Drawn, Piece};
use super::mesh::{Triangles, Vertex};
use super::vec3;
use crate::collision::{
    Convex, Direction, Motion, Plane, Point, area_normal, bounds, clip_polygon, edges, flat,
};
use crate::level::{Budget, has_area, subtract};

/// Faces this close share a plane, in metres. It is under the smallest size in a level.
const SAME_PLANE: f64 = 3e-4;
/// The least cosine of the angle between their normals.
const SAME_NORMAL: f64 = 0.9999;
/// How far the covered part of a face is sunk, in metres.
const SINK: f64 = 0.01;
/// How far a moving face is shifted, in metres.
const SHIFT: f64 = 0.004;

/// A face that hides a part of an earlier one.
pub struct Cover<'a> {
    piece: &'a Convex,
    plane: Plane,
    /// The planes that stand on its edges.
    sides: Vec<Plane>,
}

/// The faces of `neighbours` that hide a part of this `face` of `piece`.
pub fn covers<'a>(
    piece: &Piece,
    face: &Plane,
    outline: &[Point],
    neighbours: &[Piece<'a>],
    budget: &mut Budget,
) -> Vec<Cover<'a>> {
    let mut covers = Vec::new();
    let later = neighbours.iter().filter(|it| it.rank > piece.rank);
    for other in later.filter(|it| move_together(it, piece)) {
        let Some(plane) = face_in_plane(other.shape, face) else {
            continue;
        };
        // Faces that look the same flicker unseen.
        let paint = piece.material.flat_paint(piece.shape, piece.number, face);
        if paint.is_some() && paint == other.material.flat_paint(other.shape, other.number, plane) {
            continue;
        }
        budget.spend(outline.len() + other.shape.points().len());
        let sides = sides_of(&plane.outline(other.shape.points()), plane);
        let shared = clip_polygon(outline.to_vec(), &sides);
        if sides.len() >= 3 && has_area(&shared) && shared.iter().all(|&it| is_in(plane, it)) {
            covers.push(Cover {
                piece: other.shape,
                plane: *plane,
                sides,
            });
        }
    }
    covers
}

/// Adds the triangles of one `face`, without the parts that its `covers` hide.
pub fn add_uncovered(
    into: &mut Triangles,
    face: &Triangles,
    covers: &[Cover],
    budget: &mut Budget,
) {
    let regions: Vec<&[Plane]> = covers.iter().map(|cover| &cover.sides[..]).collect();
    for indices in &face.indices {
        let vertices = indices.map(|index| face.vertices[index as usize]);
        let corners = vertices.map(Vertex::point);
        if !has_area(&corners) {
            continue;
        }
        let mut polygons = subtract(corners.into(), &regions, budget);
        polygons.extend(covers.iter().filter_map(|cover| sunk_into(cover, &corners)));
        for polygon in polygons {
            let vertex = |point| interpolate(&vertices, &corners, point);
            into.add_polygon(polygon.into_iter().map(vertex));
        }
    }
}

/// The part of `triangle` that lies inside the piece of `cover` once it is sunk.
fn sunk_into(cover: &Cover, triangle: &[Point; 3]) -> Option<Vec<Point>> {
    let mut polygon = Vec::from(triangle.map(|corner| corner - *cover.plane.normal * SINK));
    for plane in cover.piece.planes() {
        polygon = plane.moved(-SAME_PLANE).clip(&polygon);
    }
    has_area(&polygon).then_some(polygon)
}

/// The vertex at `point`, by barycentric interpolation in the triangle with these `corners`.
fn interpolate(vertices: &[Vertex; 3], corners: &[Point; 3], point: Point) -> Vertex {
    let whole = area_normal(corners);
    let mut normal = Vec3::ZERO;
    let mut surface = Vec3::ZERO;
    for (index, vertex) in vertices.iter().enumerate() {
        let opposite = [point, corners[(index + 1) % 3], corners[(index + 2) % 3]];
        let weight = (area_normal(&opposite).dot(&whole) / whole.norm_squared()) as f32;
        normal += vertex.normal * weight;
        surface += Vec3::from(vertex.surface) * weight;
    }
    Vertex {
        position: vec3(point),
        normal,
        surface: surface.into(),
        paint: vertices[0].paint,
    }
}

/// The faces of a moving piece that slide in the plane of another solid's, each with the distance
/// by which it is moved along its normal.
#[derive(Default)]
pub struct Shifts(Vec<(Plane, f64)>);

impl Shifts {
    pub fn of(piece: &Piece, drawn: &Drawn, budget: &mut Budget) -> Self {
        let mut shifts = Self::default();
        let Some(motion) = piece.motion else {
            return shifts;
        };
        let reach = piece.shape.points().iter().flat_map(|&it| motion.range(it));
        let mut passed = drawn.pieces_near(bounds(reach), budget);
        passed.retain(|other| !move_together(other, piece));

        // The two faces of a triangle share their corners, so only the upper one is moved.
        let faces = piece.shape.faces().iter();
        let faces = faces.filter(|face| !piece.shape.is_triangle() || face.normal.y > 0.0);
        for face in faces.filter(|face| stays_in_plane(motion, face)) {
            let shares_plane = |other: &&Piece| {
                other.motion.is_none_or(|it| stays_in_plane(it, face))
                    && face_in_plane(other.shape, face).is_some()
            };
            let ranks = passed.iter().filter(shares_plane).map(|other| other.rank);
            if let Some(earliest) = ranks.min() {
                let distance = if earliest < piece.rank { SHIFT } else { -SHIFT };
                shifts.0.push((*face, distance));
            }
        }
        shifts
    }

    /// Moves the vertices in those planes, whichever face they belong to, so that no crack opens.
    pub fn apply(&self, vertices: &mut [Vertex]) {
        for (plane, distance) in &self.0 {
            for vertex in &mut *vertices {
                if is_in(plane, vertex.point()) {
                    vertex.position += vec3(*plane.normal * *distance);
                }
            }
        }
    }
}

/// Whether two pieces keep their places relative to each other.
fn move_together(a: &Piece, b: &Piece) -> bool {
    // Only the axis of a spin matters, and without a spin not even that.
    let essentials = |motion: &Motion| {
        let axis = if motion.spin == 0.0 {
            Point::origin()
        } else {
            flat(motion.pivot.coords).into()
        };
        Motion {
            pivot: axis,
            ..*motion
        }
    };
    a.motion.map(essentials) == b.motion.map(essentials)
}

fn stays_in_plane(motion: &Motion, face: &Plane) -> bool {
    let is_horizontal = flat(*face.normal).norm() < 1e-9;
    motion.by.dot(&face.normal).abs() < SAME_PLANE && (motion.spin == 0.0 || is_horizontal)
}

/// The face of `piece` that looks the same way as `plane`, if the piece touches that plane.
fn face_in_plane<'a>(piece: &'a Convex, plane: &Plane) -> Option<&'a Plane> {
    let cosine = |face: &Plane| face.normal.dot(&plane.normal);
    let parallel = piece
        .faces()
        .iter()
        .filter(|face| cosine(face) > SAME_NORMAL);
    let face = parallel.max_by(|a, b| cosine(a).total_cmp(&cosine(b)))?;
    let touches = |&corner: &Point| is_in(face, corner) && is_in(plane, corner);
    piece.points().iter().any(touches).then_some(face)
}

fn is_in(plane: &Plane, point: Point) -> bool {
    plane.distance(point).abs() < SAME_PLANE
}

fn sides_of(outline: &[Point], face: &Plane) -> Vec<Plane> {
    let side = |[from, to]: [Point; 2]| {
        let outward = (to - from).cross(&face.normal);
        Some(Plane::through(from, Direction::try_new(outward, 1e-9)?))
    };
    edges(outline).filter_map(side).collect()
}
