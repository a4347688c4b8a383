//! Geometry for judging a controller, which shares no code with it: bare triangles, and distances by brute force.

use surefoot::nalgebra::{Point3, Vector3};

pub type Point = Point3<f64>;
pub type Triangle = [Point; 3];

/// The surface of one solid.
#[derive(Clone, Debug)]
pub struct Surface {
    pub triangles: Vec<Triangle>,
    /// Whether the triangles bound a convex volume, so that there is an inside to be in.
    pub convex: bool,
    bounds: Bounds,
    triangle_bounds: Vec<Bounds>,
    /// The mean of the corners, which is inside a convex solid.
    centre: Point,
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    low: [f64; 3],
    high: [f64; 3],
}

impl Bounds {
    /// The box around `points`, with `margin` on every side.
    fn around(points: &[Point], margin: f64) -> Self {
        let mut low = [f64::MAX; 3];
        let mut high = [f64::MIN; 3];
        for point in points {
            for axis in 0..3 {
                low[axis] = low[axis].min(point[axis] - margin);
                high[axis] = high[axis].max(point[axis] + margin);
            }
        }
        Self { low, high }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.low[axis] <= other.high[axis] && self.high[axis] >= other.low[axis])
    }
}

impl Surface {
    pub fn new(triangles: Vec<Triangle>, convex: bool) -> Self {
        let corners = triangles.as_flattened();
        let sum: Vector3<f64> = corners.iter().map(|corner| corner.coords).sum();
        Self {
            bounds: Bounds::around(corners, 0.0),
            triangle_bounds: triangles.iter().map(|it| Bounds::around(it, 0.0)).collect(),
            centre: Point::from(sum / corners.len() as f64),
            triangles,
            convex,
        }
    }

    /// The hull of a few points in general position: each triangle that has all of them on one side.
    pub fn around(points: &[Point]) -> Self {
        let mut triangles = Vec::new();
        for (i, &a) in points.iter().enumerate() {
            for (j, &b) in points[..i].iter().enumerate() {
                let sides = |c: Point| {
                    points
                        .iter()
                        .map(move |&point| (b - a).cross(&(c - a)).dot(&(point - a)))
                };
                let is_face = |&&c: &&Point| {
                    sides(c).all(|side| side < 1e-9) || sides(c).all(|side| side > -1e-9)
                };
                triangles.extend(points[..j].iter().filter(is_face).map(|&c| [a, b, c]));
            }
        }
        Self::new(triangles, true)
    }

    /// The distance to the segment from `a` to `b` if that is under `limit`, and zero if the segment is inside.
    pub fn distance(&self, a: Point, b: Point, limit: f64) -> f64 {
        let reach = Bounds::around(&[a, b], limit);
        if !self.bounds.overlaps(&reach) {
            return limit;
        }
        if self.contains(a) {
            return 0.0;
        }
        let mut distance = limit;
        for (triangle, bounds) in self.triangles.iter().zip(&self.triangle_bounds) {
            if bounds.overlaps(&reach) {
                distance = distance.min(segment_to_triangle(a, b, triangle));
            }
        }
        distance
    }

    fn contains(&self, point: Point) -> bool {
        let is_behind = |&[a, b, c]: &Triangle| {
            let normal = (b - a).cross(&(c - a));
            normal.dot(&(point - a)) * normal.dot(&(self.centre - a)) >= 0.0
        };
        let is_in_bounds = self.bounds.overlaps(&Bounds::around(&[point], 0.0));
        self.convex && is_in_bounds && self.triangles.iter().all(is_behind)
    }
}

fn segment_to_triangle(from: Point, to: Point, &[a, b, c]: &Triangle) -> f64 {
    let normal = (b - a).cross(&(c - a)).normalize();
    let edges = [(a, b), (b, c), (c, a)];
    let is_over = |point: Point| {
        edges
            .iter()
            .all(|&(p, q)| (q - p).cross(&(point - p)).dot(&normal) >= 0.0)
    };
    let near = normal.dot(&(from - a));
    let far = normal.dot(&(to - a));
    if near * far < 0.0 && is_over(from.lerp(&to, near / (near - far))) {
        return 0.0;
    }
    let ends = [(from, near), (to, far)]
        .into_iter()
        .filter(|&(end, _)| is_over(end))
        .map(|(_, height)| height.abs());
    ends.chain(edges.map(|(p, q)| segment_to_segment(from, to, p, q)))
        .fold(f64::MAX, f64::min)
}

fn segment_to_segment(a: Point, b: Point, c: Point, d: Point) -> f64 {
    let to_segment = |point: Point, p: Point, q: Point| {
        let share = ((point - p).dot(&(q - p)) / (q - p).norm_squared().max(1e-30)).clamp(0.0, 1.0);
        (p.lerp(&q, share) - point).norm()
    };
    // Either the lines come closest inside both segments, or an end is closest.
    let across = (b - a).cross(&(d - c));
    let share =
        ((c - a).cross(&(d - c)).dot(&across) / across.norm_squared().max(1e-30)).clamp(0.0, 1.0);
    let from_first = [a, b, a.lerp(&b, share)].map(|point| to_segment(point, c, d));
    from_first
        .into_iter()
        .chain([c, d].map(|point| to_segment(point, a, b)))
        .fold(f64::MAX, f64::min)
}

/// Whether a point can get from the first of `places` to the last by straight moves between them that are all `free`.
/// A body that slid round a corner passes, and one that went through a wall does not.
pub fn is_connected(places: &[Point], free: impl Fn(Point, Point) -> bool) -> bool {
    let mut reached = vec![places[0]];
    for &place in &places[1..] {
        if reached.iter().rev().any(|&from| free(from, place)) {
            reached.push(place);
        }
    }
    reached.last() == places.last()
}

#[test]
fn the_oracle_measures_faces_edges_insides_and_crossings() {
    let corners = [
        [0.0, 0.0, 0.0],
        [4.0, 0.0, 0.0],
        [0.0, 0.0, 4.0],
        [0.0, -4.0, 0.0],
    ]
    .map(Point::from);
    let distance =
        |a: [f64; 3], b: [f64; 3]| Surface::around(&corners).distance(a.into(), b.into(), 9.0);
    assert_eq!(distance([1.0, 2.0, 1.0], [1.0, 3.0, 1.0]), 2.0);
    assert_eq!(distance([2.0, -1.0, -3.0], [2.0, 1.0, -3.0]), 3.0);
    assert_eq!(distance([0.5, -0.5, 0.5], [0.5, -0.6, 0.5]), 0.0);
    assert_eq!(distance([1.0, 1.0, 1.0], [1.0, -9.0, 1.0]), 0.0);
    let places = [0.0, 1.0, 3.0].map(|x| Point::new(x, 0.0, 0.0));
    assert!(is_connected(&places, |a, b| (a - b).norm() < 2.5));
    assert!(!is_connected(&places, |a, b| (a - b).norm() < 1.5));
}
