//! The raycasts that find what hides the character from the camera, and the roof above it.

use crate::collision::{CastHit, Point, SKIN, SolidId, Vector, World, bounds, heading, up, yaw_of};
use crate::game::{Pose, Shot};

/// Heights on the character, as shares of its own.
const SOLES: f64 = 0.02;
const KNEES: f64 = 0.36;
pub const WAIST: f64 = 0.6;
const HEAD: f64 = 0.95;
/// Heights to cast rays from. They are close together, so that the narrow strip of wall above a
/// door cannot fit between two rays.
const SOLES_TO_HEAD: [f64; 6] = [SOLES, 0.2, 0.4, 0.6, 0.8, HEAD];
/// How far to each side of a hidden character the view is cleared, as shares of its height.
const SURROUNDINGS: [f64; 4] = [-1.0, -0.5, 0.5, 1.0];
/// The most solids that one ray passes through.
const MAX_LAYERS: usize = 24;
/// A fall faster than this, in metres a second, is more than the end of a jump.
const LONG_FALL: f64 = 10.0;
/// How far over the character a roof is looked for, and the end of a long fall under it, in metres.
const VERTICAL_RANGE: f64 = 40.0;
/// A roof's extent is measured in steps of this share of the camera's distance, and at most so many.
const ROOF_STEP: f64 = 1.0 / 6.0;
const ROOF_STEPS: u8 = 12;

/// The character and the camera at one moment, in a world of all that is drawn.
pub struct Sightline<'a> {
    pub world: &'a World,
    pub figure: Pose,
    pub shot: Shot,
    /// The side view needs to show the way ahead, which lies across the screen.
    pub is_side_view: bool,
}

/// The solids between the character and the camera.
pub struct Occluders {
    pub solids: Vec<SolidId>,
    /// The horizontal distance from the character to the nearest, in metres.
    pub gap: f64,
}

/// A roof over the character.
pub struct Roof {
    pub solids: Vec<SolidId>,
    /// The height of its underside. On a pitched roof that is the height of the eaves.
    pub height: f64,
    /// Two corners of a box that holds the camera, and as much of the roof as may be on the screen.
    pub extent: [Point; 2],
}

/// A piece of a solid that is over some point.
struct Cover {
    solid: SolidId,
    lowest: f64,
}

impl Sightline<'_> {
    pub fn on_figure(&self, share: f64) -> Point {
        self.figure.feet + up(self.figure.height * share)
    }

    /// From the character to the camera, in metres.
    pub fn distance(&self) -> f64 {
        (self.shot.eye - self.on_figure(WAIST)).norm()
    }

    /// The height of the ground under the character, which a jump does not change.
    pub fn ground(&self) -> f64 {
        let Pose { feet, height, .. } = self.figure;
        if self.figure.grounded {
            return feet.y;
        }
        let is_long_fall = self.figure.velocity.y < -LONG_FALL;
        let depth = if is_long_fall { VERTICAL_RANGE } else { height };
        let below = self.ray(self.on_figure(KNEES), up(-height * KNEES - depth));
        below.map_or(feet.y - height, |hit| hit.point.y.min(feet.y))
    }

    /// Whether most of the character is hidden. A rail or a beam that crosses it does not count.
    /// Nor does anything above a `ceiling` that is cut away.
    pub fn is_hidden(&self, ceiling: Option<f64>) -> bool {
        let points = [KNEES, WAIST, HEAD].map(|share| self.on_figure(share));
        let is_blocked =
            |point: &&Point| self.ray(**point, self.to_eye(**point, ceiling)).is_some();
        let is_mostly_hidden = points.iter().filter(is_blocked).count() >= 2;
        is_mostly_hidden || self.is_behind_wall(ceiling) || self.enclosing(ceiling).is_some()
    }

    /// What hides any part of the character or its surroundings, below a `ceiling` that is cut away.
    pub fn occluders(&self, ceiling: Option<f64>) -> Option<Occluders> {
        let [soles, knees, waist, head] =
            [SOLES, KNEES, WAIST, HEAD].map(|share| self.on_figure(share));
        let forward = heading(yaw_of(self.shot.look));
        let aside = Vector::y().cross(&forward) * self.figure.height;
        let beside = SURROUNDINGS.map(|share| self.reach(waist, aside * share));
        let legs = self.is_behind_wall(ceiling).then_some(soles);

        let mut solids = Vec::new();
        let mut gap = f64::MAX;
        if let Some(solid) = self.enclosing(ceiling) {
            solids.push(solid);
            gap = 0.0;
        }
        for from in [knees, waist, head].into_iter().chain(beside).chain(legs) {
            for hit in self.all_hits(from, self.to_eye(from, ceiling)) {
                solids.push(hit.solid);
                gap = gap.min((from - hit.point).dot(&forward));
            }
        }
        (!solids.is_empty()).then_some(Occluders { solids, gap })
    }

    /// Whether a wall that is taller than the character hides any part of it, indoors. The view is
    /// steep there, so such a wall may hide only the legs, or only the chest if it has a doorway.
    fn is_behind_wall(&self, ceiling: Option<f64>) -> bool {
        if ceiling.is_none() {
            return false;
        }
        let is_hidden = |point: Point| {
            let hit = self.ray(point, self.to_eye(point, ceiling));
            hit.is_some_and(|hit| hit.point.y > self.on_figure(HEAD).y)
        };
        let mut points = SOLES_TO_HEAD.iter().map(|&share| self.on_figure(share));
        points.any(is_hidden)
    }

    /// The decor that the character is inside. A ray ignores the solid that it starts in, so this
    /// one is cast from outside.
    fn enclosing(&self, ceiling: Option<f64>) -> Option<SolidId> {
        let waist = self.on_figure(WAIST);
        let way = self.to_eye(waist, ceiling);
        if self.ray(waist, way).is_some() {
            return None;
        }
        self.ray(waist + way, -way).map(|hit| hit.solid)
    }

    /// The roof that the character is under. A beam is none, and a lintel or a hatch does not change
    /// it. Less of it is needed while it `is_cut` already, so that it does not come and go at its edge.
    pub fn roof(&self, is_cut: bool) -> Option<Roof> {
        let head = self.on_figure(HEAD);
        let around = compass().map(|way| self.reach(head, way * self.figure.height));
        let mut covers: Vec<Cover> = around.filter_map(|point| self.cover(point)).collect();
        let needed_of_eight = if is_cut { 3 } else { 6 };
        if covers.len() < needed_of_eight {
            return None;
        }
        covers.sort_by(|a, b| a.lowest.total_cmp(&b.lowest));
        let height = covers[covers.len() / 2].lowest.max(self.on_figure(1.0).y);
        let mut solids: Vec<SolidId> = covers.iter().map(|cover| cover.solid).collect();

        // Walk out from the head in each direction, until the sky is overhead.
        let step = self.distance() * ROOF_STEP;
        let mut edges = vec![self.shot.eye];
        for way in compass() {
            let mut point = head;
            for _ in 0..ROOF_STEPS {
                point += way * step;
                match self.cover(point) {
                    Some(cover) => solids.push(cover.solid),
                    None => break,
                }
            }
            edges.push(point);
        }
        let [low, high] = bounds(edges);
        let margin = Vector::repeat(step);
        Some(Roof {
            solids,
            height,
            extent: [low - margin, high + margin],
        })
    }

    /// The piece that is over `point`, if it comes down lower than the camera.
    fn cover(&self, point: Point) -> Option<Cover> {
        let hit = self.ray(point, up(VERTICAL_RANGE))?;
        let pose = self.world.pose(hit.solid, self.figure.time);
        let local = pose.inverse() * hit.point;
        let mut lowest = hit.point.y;
        for (solid, piece) in self.world.pieces_near(hit.point, SKIN) {
            if solid == hit.solid && piece.holds(local, SKIN) {
                let [low, _] = piece.bounds();
                lowest = lowest.min((pose * low).y);
            }
        }
        let solid = hit.solid;
        (lowest < self.shot.eye.y).then_some(Cover { solid, lowest })
    }

    /// From `point` toward the camera, as far as the `ceiling`.
    fn to_eye(&self, point: Point, ceiling: Option<f64>) -> Vector {
        let way = self.shot.eye - point;
        match ceiling {
            Some(height) if way.y > 0.0 => way * ((height - point.y) / way.y).clamp(0.0, 1.0),
            _ => way,
        }
    }

    /// As far along `way` as the character could lean.
    fn reach(&self, from: Point, way: Vector) -> Point {
        let Some(hit) = self.ray(from, way) else {
            return from + way;
        };
        from + way.cap_magnitude((hit.distance - self.figure.radius).max(0.0))
    }

    /// Where a ray enters each solid on its way.
    fn all_hits(&self, from: Point, way: Vector) -> impl Iterator<Item = CastHit> {
        let end = from + way;
        let next = move |last: &CastHit| {
            let inside = last.point + (end - last.point).cap_magnitude(SKIN);
            self.ray(inside, end - inside)
        };
        std::iter::successors(self.ray(from, way), next).take(MAX_LAYERS)
    }

    fn ray(&self, from: Point, way: Vector) -> Option<CastHit> {
        self.world.cast_ray(from, way, self.figure.time)
    }
}

fn compass() -> impl Iterator<Item = Vector> {
    (0..8).map(|eighth| heading(f64::from(eighth) * 45.0))
}
