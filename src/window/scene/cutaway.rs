//! What to cut out of the picture, since the camera passes through solids. It is no part of the simulation.
//!
//! There are two cuts. Under a roof, the `storey` cut lifts off all that is above the ceiling, as from a doll's house. The
//! `slot` takes whatever else hides the figure down to its knees, from there back to the camera.

use crate::collision::{Point, Vector, World, bounds, ease, flat, heading, up, yaw_of};
use crate::game::{Pose, Shot};
use crate::window::render::Cut;

const FADE: f64 = 0.2;
/// The seconds for which each stays open after it was last needed. The slot's outlast the gaps in a row of posts.
const SLOT_HOLD: f64 = 1.0;
const STOREY_HOLD: f64 = 0.3;
/// The lags of a cut's faces, in seconds: on their way to showing more, and on their way back.
const GROW_LAG: f64 = 0.06;
const SHRINK_LAG: f64 = 0.6;
/// The lag of a cut's floor on its way up, in seconds.
const RISE_LAG: f64 = 0.15;

/// Heights, as shares of the figure's: what the slot leaves of a wall, and four places that must be seen.
const STUB: f64 = 0.28;
const SOLES: f64 = 0.02;
const KNEES: f64 = 0.36;
const WAIST: f64 = 0.6;
const HEAD: f64 = 0.95;
/// How far to each side of the figure the view must be clear, and how far a roof must reach, as shares of its height.
const SURROUNDINGS: f64 = 0.5;
const LEAST_ROOF: f64 = 1.0;
/// How far the slot reaches to each side, as a share of the camera's distance.
const SLOT_WIDTH: f64 = 0.4;
/// In the side view, all that is further before the figure than this share of that distance is in the way.
const SIDE_VIEW_DEPTH: f64 = 0.5;
/// A roof's extent is measured in steps of this share of the camera's distance, and at most so many.
const ROOF_STEP: f64 = 1.0 / 6.0;
const ROOF_STEPS: u8 = 12;
/// How far under the ceiling the storey is cut, in metres, so that an uneven one goes too.
const UNDER_CEILING: f64 = 0.08;

/// The figure and the camera at one moment, in a world of all that is drawn.
pub struct Sightline<'a> {
    pub world: &'a World,
    pub figure: Pose,
    pub shot: Shot,
    /// The side view needs to show the way ahead, which lies across the picture.
    pub is_side_view: bool,
}

#[derive(Default)]
pub struct Cutaway {
    pub slot: Cut,
    pub storey: Cut,
    /// The seconds for which each is still wanted.
    slot_hold: f64,
    storey_hold: f64,
    /// How far short of the figure the slot ends, in metres.
    slot_gap: f64,
    storey_corners: [Point; 2],
    /// The figure's waist and the eye.
    line: [Point; 2],
}

impl Cutaway {
    /// As it would be after a long look.
    pub fn settled(sight: &Sightline) -> Self {
        let mut cutaway = Self::default();
        cutaway.update(sight, f64::INFINITY);
        cutaway
    }

    pub fn update(&mut self, sight: &Sightline, seconds: f64) {
        self.line = [sight.on_figure(WAIST), sight.shot.eye];
        let mut gap = sight.gap_to_obstacle(f64::MAX);
        let is_needed = gap.is_some() || self.storey.opening > 0.0;
        let ceiling = is_needed.then(|| sight.ceiling()).flatten();
        self.update_storey(sight, ceiling, seconds);
        if ceiling.is_some() {
            gap = sight.gap_to_obstacle(self.storey.centre.y);
        }
        if sight.is_side_view {
            let foreground = sight.distance() * SIDE_VIEW_DEPTH;
            gap = Some(gap.map_or(foreground, |gap| gap.min(foreground)));
        }
        self.update_slot(sight, gap, seconds);
    }

    fn update_storey(&mut self, sight: &Sightline, ceiling: Option<f64>, seconds: f64) {
        let [low, high] = &mut self.storey_corners;
        if let Some(ceiling) = ceiling {
            let seconds = easing_time(&self.storey, seconds);
            let [least, greatest] = sight.roof_extent();
            for axis in [0, 2] {
                low[axis] = follow(low[axis], least[axis], SHRINK_LAG, seconds);
                high[axis] = -follow(-high[axis], -greatest[axis], SHRINK_LAG, seconds);
            }
            low.y = follow(low.y, ceiling - UNDER_CEILING, RISE_LAG, seconds);
        }
        low.y = low.y.max(sight.on_figure(WAIST).y);
        high.y = low.y;
        self.storey.centre = nalgebra::center(low, high);
        self.storey.half = [(high.x - low.x) / 2.0, (high.z - low.z) / 2.0];
        self.storey_hold = ceiling.map_or(self.storey_hold - seconds, |_| STOREY_HOLD);
        fade(&mut self.storey, self.storey_hold, seconds);
    }

    fn update_slot(&mut self, sight: &Sightline, gap: Option<f64>, seconds: f64) {
        let figure = &sight.figure;
        let eased = easing_time(&self.slot, seconds);
        self.slot_hold = gap.map_or(self.slot_hold - seconds, |_| SLOT_HOLD);
        fade(&mut self.slot, self.slot_hold, seconds);
        if self.slot.opening == 0.0 {
            return;
        }
        if let Some(gap) = gap {
            // It reaches past what was found, but never as far as a wall that the figure faces.
            let wanted = (gap - figure.height * SURROUNDINGS).max(-0.8 * figure.radius);
            self.slot_gap = follow(self.slot_gap, wanted, SHRINK_LAG, eased);
        }
        let ground = sight.ground();
        let stub = (figure.height * STUB).max(figure.radius);
        let floor = follow(self.slot.centre.y, ground + stub, RISE_LAG, eased);

        let distance = sight.distance();
        // Indoors it takes the whole front off the room, or it would leave slivers of wall at its sides.
        let spread = self.storey.opening.max(f64::from(sight.is_side_view));
        let width = SLOT_WIDTH + (1.0 - SLOT_WIDTH) * spread;
        self.slot.yaw = yaw_of(sight.shot.look);
        self.slot.half = [width * distance, distance];
        self.slot.centre = figure.feet - heading(self.slot.yaw) * (self.slot_gap + distance);
        self.slot.centre.y = floor.max(ground + figure.radius);
    }

    /// How much is left of the ground at `foot`, from 0 to 1, so that what stands there can go with it.
    pub fn presence(&self, foot: Point) -> f64 {
        let left = |cut: &Cut| 1.0 - cut.opening * ramp(cut.depth(foot), 0.0, 0.2);
        left(&self.slot) * left(&self.storey)
    }

    /// The opacity of a prop that stands at `foot` and is so tall. It also fades before the figure and near the eye.
    pub fn opacity(&self, foot: Point, height: f64) -> f64 {
        let [waist, eye] = self.line;
        let Some(back) = flat(eye - waist).try_normalize(1e-9) else {
            return self.presence(foot);
        };
        let before = (foot - waist).dot(&back);
        let on_line = waist.lerp(&eye, (before / flat(eye - waist).norm()).clamp(0.0, 1.0));
        let aside = flat(foot - on_line).norm();
        let apart = (on_line.y - foot.y - height).max(foot.y - on_line.y);
        let cover = ramp(before, 0.0, 0.4) * ramp(aside, 1.3, 0.8) * ramp(apart, 1.0, 0.6);
        let from_eye = (foot + up(height / 2.0) - eye).norm() / (eye - waist).norm();
        self.presence(foot) * (1.0 - 0.8 * cover) * ramp(from_eye, 0.4, 0.6)
    }
}

/// Opens `cut` while it has any `hold` left, and else closes it.
fn fade(cut: &mut Cut, hold: f64, seconds: f64) {
    let way = if hold > 0.0 { 1.0 } else { -1.0 };
    cut.opening = (cut.opening + way * seconds / FADE).clamp(0.0, 1.0);
}

/// The time by which to ease the faces of `cut`. Those of a closed one go straight to their places.
fn easing_time(cut: &Cut, seconds: f64) -> f64 {
    let is_open = cut.opening > 0.0;
    if is_open { seconds } else { f64::INFINITY }
}

impl Sightline<'_> {
    fn on_figure(&self, share: f64) -> Point {
        self.figure.feet + up(self.figure.height * share)
    }

    fn distance(&self) -> f64 {
        (self.shot.eye - self.on_figure(WAIST)).norm()
    }

    fn hit(&self, from: Point, way: Vector) -> Option<Point> {
        Some(self.world.cast_ray(from, way, self.figure.time)?.point)
    }

    /// As far along `way` as the figure could lean.
    fn reach(&self, from: Point, way: Vector) -> Point {
        let Some(hit) = self.world.cast_ray(from, way, self.figure.time) else {
            return from + way;
        };
        from + way.cap_magnitude((hit.distance - self.figure.radius).max(0.0))
    }

    /// The height of the ground under the figure, which a jump does not change.
    fn ground(&self) -> f64 {
        let Pose { feet, height, .. } = self.figure;
        if self.figure.grounded {
            return feet.y;
        }
        let below = self.hit(self.on_figure(KNEES), up(-height * (1.0 + KNEES)));
        below.map_or(feet.y - height, |ground| ground.y.min(feet.y))
    }

    /// How far before the figure the nearest thing is that hides it, or what is just beside it. Only what is below
    /// the height `top` counts.
    fn gap_to_obstacle(&self, top: f64) -> Option<f64> {
        let yaw = yaw_of(self.shot.look);
        let eye = self.shot.eye;
        let [knees, waist, head] = [KNEES, WAIST, HEAD].map(|share| self.on_figure(share));
        let aside = heading(yaw + 90.0) * self.figure.height * SURROUNDINGS;
        let beside = [aside, -aside].map(|way| self.reach(waist, way));
        let clipped = |from: Point| {
            let share = if eye.y > top && eye.y > from.y {
                ((top - from.y) / (eye.y - from.y)).max(0.0)
            } else {
                1.0
            };
            (eye - from) * share
        };
        let gap = |from: Point| Some((from - self.hit(from, clipped(from))?).dot(&heading(yaw)));
        // Indoors the view is steep, and the top of a wall may hide only the legs.
        let soles = self.on_figure(SOLES);
        let is_wall = |hit: Point| top < f64::MAX && hit.y > head.y;
        let legs = self.hit(soles, clipped(soles)).is_some_and(is_wall);
        let looked_at = [knees, head].into_iter().chain(beside);
        let gaps = looked_at.chain(legs.then_some(soles)).filter_map(gap);
        let nearest = gaps.reduce(f64::min);
        // A ray passes out of what it starts in, so decor that the figure stands in is found from outside.
        let way = clipped(waist);
        let is_buried = self.hit(waist + way, -way).is_some() && self.hit(waist, way).is_none();
        if is_buried { Some(0.0) } else { nearest }
    }

    /// The height of what is over `point`, if it is lower than the eye.
    fn cover(&self, point: Point) -> Option<f64> {
        let reach = (self.shot.eye.y - point.y).max(0.0);
        Some(self.hit(point, up(reach))?.y)
    }

    /// The height of the roof, if the figure is under one. A beam is none, and a lintel or a hatch does not change it.
    fn ceiling(&self) -> Option<f64> {
        let head = self.on_figure(HEAD);
        let around = compass().map(|way| self.reach(head, way * self.figure.height * LEAST_ROOF));
        let mut heights: Vec<f64> = around.filter_map(|point| self.cover(point)).collect();
        heights.sort_by(f64::total_cmp);
        (heights.len() > compass().count() * 2 / 3).then(|| heights[heights.len() / 2])
    }

    /// Two corners of a box that holds the roof, or as much as can be seen of it, and the eye.
    fn roof_extent(&self) -> [Point; 2] {
        let head = self.on_figure(HEAD);
        let step = self.distance() * ROOF_STEP;
        let edge = |way: Vector| {
            let at = |steps: u8| head + way * step * f64::from(steps);
            let open = (1..ROOF_STEPS).find(|&steps| self.cover(at(steps)).is_none());
            at(open.unwrap_or(ROOF_STEPS))
        };
        let [low, high] = bounds(compass().map(edge).chain([self.shot.eye]));
        [low - Vector::repeat(step), high + Vector::repeat(step)]
    }
}

fn compass() -> impl Iterator<Item = Vector> {
    (0..8).map(|eighth| heading(f64::from(eighth) * 45.0))
}

/// `value` after `seconds` on its way to `wanted`: quickly down, and up with the lag `rise_lag`.
fn follow(value: f64, wanted: f64, rise_lag: f64, seconds: f64) -> f64 {
    let lag = if wanted < value { GROW_LAG } else { rise_lag };
    value + (wanted - value) * ease(seconds, lag)
}

/// From 0 where `value` is `from` to 1 where it is `to`.
fn ramp(value: f64, from: f64, to: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
