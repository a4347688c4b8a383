//! Convex pieces, which every solid is made of.
//!
//! A piece is stored both as corners and as planes. parry3d's GJK needs the corners. The planes
//! give exact face normals, and rule most pieces out before GJK has to run.
//!
//! parry3d's `ConvexPolyhedron` is not used. It takes over 10 times as long to build a box, which
//! would slow the loading of a large level, and it got the volume of all of 2,000 turned beams of
//! 120 m by 5 cm wrong.

use nalgebra::{Isometry3, Matrix3};

use super::polygon::{IN_PLANE, Plane, area_normal, centroid, clip_polygon};
use super::{Direction, Point, ShapeError, Vector, bounds, from_parry, to_parry};

/// The thinnest hull accepted, in metres. parry3d's hull builder panics on flat input.
pub(super) const MIN_THICKNESS: f64 = 1e-5;
/// Twice the smallest area that still has a usable normal, in square metres.
const MIN_AREA: f64 = 1e-12;

/// A shear that is applied to points before their hull is built, and undone afterwards. parry3d
/// starts a hull along the points' principal axis, which it finds with the platform's own cosine.
/// For a symmetric shape, rounding would choose that axis, and platforms would get different hulls.
const SKEW: Matrix3<f64> = Matrix3::new(1.0, 0.113, 0.071, 0.0, 1.31, 0.173, 0.0, 0.0, 1.73);

/// A convex polyhedron, or a single triangle.
#[derive(Clone, Debug)]
pub struct Convex {
    pub(super) points: Box<[Point]>,
    /// The piece is everything behind these planes. They are its faces, followed for a triangle by
    /// three planes that stand on its edges.
    pub(super) planes: Box<[Plane]>,
}

impl Convex {
    /// The solid between two parallel convex polygons whose corners pair up: a box, a wedge, a
    /// cylinder or a cone.
    pub fn loft(near: &[Point], far: &[Point]) -> Self {
        let points: Vec<Point> = near.iter().chain(far).copied().collect();
        let centre = centroid(&points);
        let mut planes = Vec::with_capacity(near.len() + 2);
        let mut add = |face: &[Point]| {
            if let Some(normal) = outward_normal(face, centre) {
                planes.push(Plane::through(face[0], normal));
            }
        };
        add(near);
        add(far);
        for this in 0..near.len() {
            let next = (this + 1) % near.len();
            add(&[near[this], near[next], far[next], far[this]]);
        }
        Self {
            points: points.into(),
            planes: planes.into(),
        }
    }

    /// The box between two opposite corners, with its sides along the axes.
    pub fn cuboid(a: Point, b: Point) -> Self {
        let ring =
            |y| [(a.x, a.z), (b.x, a.z), (b.x, b.z), (a.x, b.z)].map(|(x, z)| Point::new(x, y, z));
        Self::loft(&ring(a.y), &ring(b.y))
    }

    /// A triangle that is solid from both sides, or `None` if it has no area.
    pub fn triangle(corners: [Point; 3]) -> Option<Self> {
        let normal = Direction::try_new(area_normal(&corners), MIN_AREA)?;
        let edge_plane = |i: usize| {
            let edge = corners[(i + 1) % 3] - corners[i];
            Plane::through(corners[i], Direction::new_normalize(edge.cross(&normal)))
        };
        let [front, back] = [normal, -normal].map(|side| Plane::through(corners[0], side));
        Some(Self {
            points: corners.into(),
            planes: [front, back, edge_plane(0), edge_plane(1), edge_plane(2)].into(),
        })
    }

    /// The convex hull of `points`, by parry3d's hull builder.
    pub fn hull(points: &[Point]) -> Result<Self, ShapeError> {
        ShapeError::check_points(points)?;
        // parry3d flattens or refuses a long, thin hull. So the hull is built in a frame where the
        // points are about as wide as they are long.
        let frame = spanning_frame(points).ok_or(ShapeError::Flat)? * SKEW;
        let inverse = frame.try_inverse().ok_or(ShapeError::Flat)?;
        let cloud: Vec<_> = points
            .iter()
            .map(|point| to_parry(inverse * (point - points[0])))
            .collect();
        let (corners, triangles) =
            parry3d::transformation::try_convex_hull(&cloud).map_err(|_| ShapeError::Flat)?;
        let corners: Vec<Point> = corners
            .into_iter()
            .map(|corner| points[0] + frame * from_parry(corner))
            .collect();

        // One plane for each distinct normal, placed so that no corner is in front of it.
        let centre = centroid(&corners);
        let mut planes: Vec<Plane> = Vec::new();
        for triangle in triangles {
            let face = triangle.map(|index| corners[index as usize]);
            let Some(normal) = outward_normal(&face, centre) else {
                continue;
            };
            let differs = |known: &Plane| (*known.normal - *normal).norm_squared() > 1e-18;
            if planes.iter().all(differs) {
                let heights = corners.iter().map(|corner| normal.dot(&corner.coords));
                let offset = heights.fold(f64::MIN, f64::max);
                planes.push(Plane { normal, offset });
            }
        }
        if planes.len() < 4 {
            return Err(ShapeError::Flat);
        }
        Ok(Self {
            points: corners.into(),
            planes: planes.into(),
        })
    }

    /// The solid behind all of `planes`, or `None` if they enclose nothing, or something that goes
    /// on past `reach` from the origin.
    pub fn behind(planes: &[Plane], reach: f64) -> Option<Self> {
        // Each face is a large square in its plane, clipped by all the other planes.
        let mut points = Vec::<Point>::new();
        let mut faces = Vec::new();
        for plane in planes {
            let face = clip_polygon(plane.square(4.0 * reach), planes);
            if area_normal(&face).norm() <= MIN_THICKNESS * MIN_THICKNESS {
                continue;
            }
            faces.push(*plane);
            for corner in face {
                let differs = |known: &Point| (known - corner).norm() > IN_PLANE / 10.0;
                if points.iter().all(differs) {
                    points.push(corner);
                }
            }
        }
        let closed = points.iter().all(|point| point.coords.amax() <= reach)
            && spanning_frame(&points).is_some();
        closed.then(|| Self {
            points: points.into(),
            planes: faces.into(),
        })
    }

    /// A copy of the piece, transformed by `pose`.
    pub fn placed(&self, pose: &Isometry3<f64>) -> Self {
        let place = |plane: &Plane| {
            let normal = pose * plane.normal;
            Plane {
                normal,
                offset: plane.offset + normal.dot(&pose.translation.vector),
            }
        };
        Self {
            points: self.points.iter().map(|point| pose * point).collect(),
            planes: self.planes.iter().map(place).collect(),
        }
    }

    /// The corners.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The least and the greatest corner of the box around the piece.
    pub fn bounds(&self) -> [Point; 2] {
        bounds(self.points.iter().copied())
    }

    /// Whether this is one triangle of a mesh.
    pub fn is_triangle(&self) -> bool {
        self.points.len() == 3
    }

    /// The planes that the piece lies behind: its faces, and for a triangle its edges too.
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// The planes of the faces. A triangle has two, back to back.
    pub fn faces(&self) -> &[Plane] {
        if self.is_triangle() {
            &self.planes[..2]
        } else {
            &self.planes
        }
    }

    /// Whether `point` is inside, or within `margin` of every plane.
    pub fn holds(&self, point: Point, margin: f64) -> bool {
        let is_behind = |plane: &Plane| plane.distance(point) <= margin;
        self.planes.iter().all(is_behind)
    }

    /// The normals of the faces that `point` lies on: one on a face, and more on an edge.
    pub(super) fn faces_at(&self, point: Point) -> impl Iterator<Item = Direction> {
        let faces = if self.holds(point, IN_PLANE) {
            self.faces()
        } else {
            &[]
        };
        faces
            .iter()
            .filter(move |face| face.distance(point) > -IN_PLANE)
            .map(|face| face.normal)
    }
}

/// The normal of `face` that points away from `centre`, or `None` if the face has no area.
fn outward_normal(face: &[Point], centre: Point) -> Option<Direction> {
    let normal = Direction::try_new(area_normal(face), MIN_AREA)?;
    let is_inward = normal.dot(&(face[0] - centre)) < 0.0;
    Some(if is_inward { -normal } else { normal })
}

/// Three perpendicular axes, each as long as the points reach along it, or `None` if the points are
/// flat.
fn spanning_frame(points: &[Point]) -> Option<Matrix3<f64>> {
    let mut axes = [Vector::zeros(); 3];
    for found in 0..3 {
        // Gram-Schmidt: the part of a point's offset that is perpendicular to the axes so far.
        let residue = |point: &Point| {
            axes[..found].iter().fold(point - points[0], |rest, axis| {
                rest - axis * (rest.dot(axis) / axis.dot(axis))
            })
        };
        let longest = points
            .iter()
            .map(residue)
            .max_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))?;
        if longest.norm() < MIN_THICKNESS {
            return None;
        }
        axes[found] = longest;
    }
    Some(Matrix3::from_columns(&axes))
}
