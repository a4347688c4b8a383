//! The cutaway hides the geometry between the camera and the character, because the camera passes
//! through solids. It does not affect the simulation.
//!
//! There are two cuts, and each is a box. Under a roof, the `storey` cut removes everything above
//! the ceiling, as in a doll's house. The `slot` cut lowers any other occluder to the character's
//! knees. Each cuts only the solids that `selection` picks, so the rest of the scenery stays whole.

mod selection;
mod sightline;

pub use sightline::Sightline;

use crate::collision::{Point, SolidId, World, ease, flat, heading, up, yaw_of};
use crate::window::render::{Cut, Drawn};
use selection::{Footprint, Selection, is_furniture, solids_within};
use sightline::{Occluders, Roof, WAIST};

/// The seconds for which a solid stays cut after that was last needed. The slot's hold is long
/// enough for the gaps in a row of posts, and during it the next post is cut before it hides anything.
const SLOT_HOLD: f64 = 1.0;
const STOREY_HOLD: f64 = 0.3;
/// How slowly a cut's faces move, in seconds: outward, inward, and its floor upward.
const GROW_LAG: f64 = 0.06;
const SHRINK_LAG: f64 = 0.6;
const RISE_LAG: f64 = 0.15;

/// What the slot leaves of a wall, as a share of the character's height.
const STUB: f64 = 0.28;
/// How far the slot reaches past the nearest occluder, as a share of that height.
const OVERREACH: f64 = 0.5;
/// How far the slot reaches to each side outdoors, as a share of the camera's distance.
const SLOT_WIDTH: f64 = 0.4;
/// In the side view, everything within this share of that distance from the camera is cut.
const SIDE_VIEW_DEPTH: f64 = 0.5;
/// How far under the ceiling the storey is cut, in metres, so that an uneven one goes too.
const UNDER_CEILING: f64 = 0.08;
/// How far under a prop the solid that it belongs to is looked for, in metres.
const SUPPORT_RANGE: f64 = 2.0;

#[derive(Default)]
pub struct Cutaway {
    pub slot: Cut,
    pub storey: Cut,
    slot_solids: Selection,
    storey_solids: Selection,
    /// The seconds until the slot closes.
    slot_hold: f64,
    /// How far short of the character the slot ends, in metres.
    slot_gap: f64,
    /// Half the slot's width, as a share of the camera's distance.
    slot_width: f64,
    storey_corners: [Point; 2],
    /// The character's waist and the camera.
    line: [Point; 2],
}

impl Cutaway {
    /// As it would be after a long look.
    pub fn settled(drawn: &Drawn, sight: &Sightline) -> Self {
        let mut cutaway = Self::default();
        cutaway.update(drawn, sight, f64::INFINITY);
        cutaway
    }

    pub fn update(&mut self, drawn: &Drawn, sight: &Sightline, seconds: f64) {
        self.line = [sight.on_figure(WAIST), sight.shot.eye];
        self.slot_solids.expire(seconds);
        self.storey_solids.expire(seconds);

        let mut ceiling = None;
        let mut building = None;
        if (sight.is_hidden(None) || self.storey.is_open())
            && let Some(roof) = sight.roof(self.storey.is_open())
        {
            let time = sight.figure.time;
            let footprint = Footprint::around(drawn, &roof.solids, time);
            self.move_storey(&roof, seconds);
            self.storey_solids.renew(STOREY_HOLD);
            let solids = solids_within(drawn, &self.storey, &[footprint], time);
            self.storey_solids.add(solids, STOREY_HOLD);
            ceiling = Some(self.storey.centre.y);
            building = Some(footprint);
        }
        // The storey's floor lags, and must not cut the floor that the character has climbed to.
        self.storey.centre.y = self.storey.centre.y.max(sight.on_figure(WAIST).y);
        self.storey_solids.fade(&mut self.storey, seconds);

        self.slot_hold -= seconds;
        if sight.is_side_view || sight.is_hidden(ceiling) {
            self.slot_hold = SLOT_HOLD;
        }
        let mut occluders = None;
        if self.slot_hold > 0.0 {
            occluders = sight.occluders(ceiling);
        }
        self.update_slot(drawn, sight, occluders, building, seconds);
        self.slot_solids.fade(&mut self.slot, seconds);
    }

    /// Lets all that is cut fade back in, for `seconds`.
    pub fn close(&mut self, seconds: f64) {
        self.line = Default::default();
        self.slot_hold = 0.0;
        self.slot_solids = Selection::default();
        self.storey_solids = Selection::default();
        self.slot_solids.fade(&mut self.slot, seconds);
        self.storey_solids.fade(&mut self.storey, seconds);
    }

    fn move_storey(&mut self, roof: &Roof, seconds: f64) {
        let seconds = easing_time(&self.storey, seconds);
        let [low, high] = &mut self.storey_corners;
        let [least, greatest] = roof.extent;
        for axis in [0, 2] {
            low[axis] = follow(low[axis], least[axis], SHRINK_LAG, seconds);
            high[axis] = -follow(-high[axis], -greatest[axis], SHRINK_LAG, seconds);
        }
        let ceiling = roof.height - UNDER_CEILING;
        let floor = follow(self.storey.centre.y, ceiling, RISE_LAG, seconds);
        self.storey.centre = nalgebra::center(low, high);
        self.storey.centre.y = floor;
        self.storey.half = [(high.x - low.x) / 2.0, (high.z - low.z) / 2.0];
    }

    /// `building` is the footprint of the roof that is cut away, if one is.
    fn update_slot(
        &mut self,
        drawn: &Drawn,
        sight: &Sightline,
        occluders: Option<Occluders>,
        building: Option<Footprint>,
        seconds: f64,
    ) {
        let time = sight.figure.time;
        let mut gap = None;
        let mut footprints = Vec::new();
        if let Some(mut occluders) = occluders {
            gap = Some(occluders.gap);
            occluders.solids.sort_by_key(|solid| solid.index());
            occluders.solids.dedup();
            for solid in occluders.solids {
                footprints.push(Footprint::around(drawn, &[solid], time));
            }
            // Indoors the whole front of the room goes, or slivers of wall would be left at its sides.
            footprints.extend(building);
        }
        if sight.is_side_view {
            let foreground = sight.distance() * (1.0 - SIDE_VIEW_DEPTH);
            gap = Some(gap.map_or(foreground, |gap| gap.min(foreground)));
            footprints.push(Footprint::EVERYWHERE);
        }
        if gap.is_some() || self.slot.is_open() {
            self.move_slot(sight, gap, seconds);
        }
        if gap.is_some() {
            self.slot_solids.renew(self.slot_hold);
            let mut solids = solids_within(drawn, &self.slot, &footprints, time);
            if !sight.is_side_view {
                let waist = sight.ground() + sight.figure.height * WAIST;
                solids.retain(|&solid| !is_furniture(drawn, solid, waist, time));
            }
            self.slot_solids.add(solids, self.slot_hold);
        }
    }

    /// `gap` is the distance from the character to the nearest thing that must go, if any must.
    fn move_slot(&mut self, sight: &Sightline, gap: Option<f64>, seconds: f64) {
        let figure = &sight.figure;
        let seconds = easing_time(&self.slot, seconds);
        if let Some(gap) = gap {
            // It never reaches as far as a wall that the character faces.
            let wanted = (gap - figure.height * OVERREACH).max(-0.8 * figure.radius);
            self.slot_gap = follow(self.slot_gap, wanted, SHRINK_LAG, seconds);
        }
        let is_wide = self.storey.is_open() || sight.is_side_view;
        let width = if is_wide { 1.0 } else { SLOT_WIDTH };
        self.slot_width += (width - self.slot_width) * ease(seconds, RISE_LAG);

        let ground = sight.ground();
        let stub = (figure.height * STUB).max(figure.radius);
        let floor = follow(self.slot.centre.y, ground + stub, RISE_LAG, seconds);
        let distance = sight.distance();
        self.slot.yaw = yaw_of(sight.shot.look);
        self.slot.half = [self.slot_width * distance, distance];
        self.slot.centre = figure.feet - heading(self.slot.yaw) * (self.slot_gap + distance);
        self.slot.centre.y = floor.max(ground + figure.radius);
    }

    /// How much is drawn of `solid` at `point`, from 0 to 1.
    pub fn remaining(&self, solid: SolidId, point: Point) -> f64 {
        let left = |cut: &Cut| 1.0 - cut.opening(solid) * ramp(cut.depth(point), 0.0, 0.2);
        left(&self.slot) * left(&self.storey)
    }

    /// How much is drawn of the ground under `foot`, from 0 to 1, so that a prop can go with it.
    pub fn ground_remaining(&self, world: &World, foot: Point, time: f64) -> f64 {
        if !self.slot.is_open() && !self.storey.is_open() {
            return 1.0;
        }
        let from = foot + up(SUPPORT_RANGE / 4.0);
        let ground = world.cast_ray(from, up(-SUPPORT_RANGE), time);
        ground.map_or(1.0, |ground| self.remaining(ground.solid, foot))
    }

    /// The opacity of a prop that stands at `foot` and is so tall. It fades in front of the
    /// character, and near the camera.
    pub fn prop_opacity(&self, foot: Point, height: f64) -> f64 {
        let [waist, eye] = self.line;
        let Some(back) = flat(eye - waist).try_normalize(1e-9) else {
            return 1.0;
        };
        let before = (foot - waist).dot(&back);
        let on_line = waist.lerp(&eye, (before / flat(eye - waist).norm()).clamp(0.0, 1.0));
        let aside = flat(foot - on_line).norm();
        let apart = (on_line.y - foot.y - height).max(foot.y - on_line.y);
        let cover = ramp(before, 0.0, 0.4) * ramp(aside, 1.3, 0.8) * ramp(apart, 1.0, 0.6);
        let from_eye = (foot + up(height / 2.0) - eye).norm() / (eye - waist).norm();
        (1.0 - 0.8 * cover) * ramp(from_eye, 0.4, 0.6)
    }
}

/// The time by which to ease the faces of `cut`. Those of a closed one go straight to their places.
fn easing_time(cut: &Cut, seconds: f64) -> f64 {
    if cut.is_open() {
        seconds
    } else {
        f64::INFINITY
    }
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
