//! Planes and convex polygons, for building pieces and for drawing them.

use super::{Direction, Point, Vector};

/// A point this close to a plane lies in it, in metres. It covers coordinates written with six
/// decimals.
pub(super) const IN_PLANE: f64 = 1e-5;

/// The boundary of a half-space.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// Points out of the solid side.
    pub normal: Direction,
    /// Distance from the origin along the normal.
    pub offset: f64,
}

impl Plane {
    /// The plane with this `normal` that contains `point`.
    pub fn through(point: Point, normal: Direction) -> Self {
        Self {
            normal,
            offset: normal.dot(&point.coords),
        }
    }

    /// How far `point` is in front of the plane. It is negative on the solid side.
    pub fn distance(&self, point: Point) -> f64 {
        self.normal.dot(&point.coords) - self.offset
    }

    /// The same plane, further along its normal.
    pub fn moved(mut self, by: f64) -> Self {
        self.offset += by;
        self
    }

    /// A square in the plane, whose corners are `reach` from its point nearest to the origin.
    pub fn square(&self, reach: f64) -> Vec<Point> {
        let axis = Vector::ith(self.normal.iamin(), 1.0);
        let across = self.normal.cross(&axis).normalize() * reach;
        let along = self.normal.cross(&across);
        let centre = Point::from(*self.normal * self.offset);
        let corners = [across, along, -across, -along];
        corners.map(|corner| centre + corner).into()
    }

    /// The part of a convex polygon that is behind the plane, or lies in it. parry3d's
    /// `clip_halfspace_polygon` has no tolerance, and changed all of 2,000 polygons that lay in the
    /// plane.
    pub fn clip(&self, polygon: &[Point]) -> Vec<Point> {
        let mut kept = Vec::new();
        for [from, to] in edges(polygon) {
            let near = self.distance(from);
            let far = self.distance(to);
            let is_behind = |distance: f64| distance < IN_PLANE / 100.0;
            if is_behind(near) {
                kept.push(from);
            }
            if is_behind(near) != is_behind(far) {
                kept.push(from + (to - from) * (near / (near - far)).clamp(0.0, 1.0));
            }
        }
        kept
    }

    /// Those of `points` that lie in the plane, counter-clockwise seen from its front. Of a convex
    /// piece's corners, that gives one face.
    pub fn outline(&self, points: &[Point]) -> Vec<Point> {
        let mut corners = points.to_vec();
        corners.retain(|&point| self.distance(point).abs() < IN_PLANE);
        let Some(&first) = corners.first() else {
            return corners;
        };
        let centre = centroid(&corners);
        let across = first - centre;
        let along = self.normal.cross(&across);
        let angle = |point: &Point| {
            libm::atan2(along.dot(&(point - centre)), across.dot(&(point - centre)))
        };
        corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        corners.dedup();
        corners
    }
}

/// The part of a convex polygon that is behind all of `planes`.
pub fn clip_polygon(polygon: Vec<Point>, planes: &[Plane]) -> Vec<Point> {
    planes.iter().fold(polygon, |rest, plane| plane.clip(&rest))
}

/// Each corner with the next, and the last with the first.
pub fn edges(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..polygon.len()).map(|index| [polygon[index], polygon[(index + 1) % polygon.len()]])
}

/// The mean of `points`.
pub fn centroid(points: &[Point]) -> Point {
    Point::from(points.iter().map(|point| point.coords).sum::<Vector>() / points.len() as f64)
}

/// A polygon's normal, as long as twice its area.
pub fn area_normal(polygon: &[Point]) -> Vector {
    polygon
        .windows(2)
        .map(|pair| (pair[0] - polygon[0]).cross(&(pair[1] - polygon[0])))
        .sum()
}
