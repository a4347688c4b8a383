//! The horizontal sweep: follows walkable slopes, steps over low obstacles, and slides along
//! everything else. Walking and jumping both use it.

use std::ops::ControlFlow;

use super::duck::duck;
use super::ground::{Arrival, check_climb_rate, classify, plane_to_follow};
use super::step_up::{lift_to_clear, step_up};
use crate::collision::{Contact, Point, Vector, flat};
use crate::controller::probe::{Decision, Purpose, Refusal};
use crate::controller::report::Hits;
use crate::controller::sensor::Sensor;
use crate::controller::slide::{Planes, Slide};
use crate::controller::support::Support;
use crate::controller::surface::{as_wall, faces_down, is_ceiling, is_horizontal, outward};

/// How the sweep treats what it hits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// The move stays horizontal, and everything that it hits is a vertical wall.
    Plain,
    /// The move follows slopes, and is lifted over steps.
    Stepping,
}

/// The result of a horizontal sweep.
pub(super) struct HorizontalMove {
    /// Where it ends. After a step or past a crest, this is above the ground.
    pub feet: Point,
    /// The last ground that it touched: the ground that it started on, if it met no other.
    pub support: Option<Support>,
    /// How far steps lifted the body, minus how far it ducked.
    pub lifted: f64,
    /// Whether it started horizontal and hit only walls, so that [`Mode::Plain`] gives the same.
    pub was_plain_slide: bool,
    /// The normals of the walls that it slid along.
    pub walls: Planes,
    /// The contacts with those walls, for the report.
    pub hits: Hits,
    /// Where the feet were at the last hit, or at the start if there was none.
    pub last_hit_at: Point,
    /// The length of the path up to there.
    pub length_to_last_hit: f64,
}

/// Sweeps the body from `feet` by the horizontal `motion`. `start` is the ground that it stands
/// on, or `None` in the air. The body itself is not moved.
pub(super) fn sweep_horizontally(
    sensor: &mut Sensor,
    feet: Point,
    start: Option<Support>,
    motion: Vector,
    mode: Mode,
) -> HorizontalMove {
    let mut result = HorizontalMove {
        feet,
        support: start,
        lifted: 0.0,
        was_plain_slide: start.is_none_or(|support| is_horizontal(support.face)),
        walls: Planes::new(),
        hits: Hits::default(),
        last_hit_at: feet,
        length_to_last_hit: 0.0,
    };
    let mut slide = Slide::new(Purpose::Move, sensor.limits.capsule, feet, motion);
    if mode == Mode::Stepping
        && let Some(support) = &start
    {
        slide.ground = Some(plane_to_follow(sensor, feet, support, motion));
    }

    let is_walking = start.is_some();
    slide.run(sensor, |sensor, slide, hit| {
        result.length_to_last_hit += (slide.feet - result.last_hit_at).norm();
        result.last_hit_at = slide.feet;

        if mode == Mode::Stepping {
            let height_before = slide.feet.y;
            match try_to_pass(sensor, slide, &mut result, hit, is_walking) {
                Ok(()) => {
                    result.lifted += slide.feet.y - height_before;
                    result.was_plain_slide = false;
                    return ControlFlow::<()>::Continue(());
                }
                Err(refusal) => sensor.note_decision(|| Decision::Refused(refusal)),
            }
        }

        result.hits.add(hit);
        let ground = slide.ground.unwrap_or(Vector::y_axis());
        if let Some(wall) = as_wall(hit.normal, ground) {
            slide.planes.push(wall);
        }
        ControlFlow::Continue(())
    });
    result.feet = slide.feet;
    result.walls = slide.planes;
    result
}

/// Lets `slide` go on past `hit` without turning aside: by ducking under it, following it as a
/// slope, or stepping over it. The error says why `hit` is a wall instead.
///
/// `so_far` is the unfinished result. Its `feet` are still at the start of the sweep, and the
/// current position is `slide.feet`.
fn try_to_pass(
    sensor: &mut Sensor,
    slide: &mut Slide,
    so_far: &mut HorizontalMove,
    hit: Contact,
    is_walking: bool,
) -> Result<(), Refusal> {
    let has_stepped = so_far.lifted > 0.0;
    if faces_down(hit.normal) {
        // Duck only while walking on an edge: on a face, there is no room to go down, and in the
        // air, ducking would speed up a fall. Do not duck under an overhanging wall after a
        // step-up, because that would undo the step.
        let is_on_edge = is_walking && so_far.support.is_some_and(|it| it.is_on_edge());
        let would_undo_step = has_stepped && !is_ceiling(hit.normal);
        if !is_on_edge || would_undo_step {
            return Err(Refusal::NoHeadroom);
        }
        return duck(sensor, slide, &hit);
    }

    let from = so_far.support.as_ref();
    let support = classify(sensor, slide.feet, Arrival::Obstacle { hit, from })?;

    // A walk follows a slope, and steps over an edge. In the air, a slope is also treated as a
    // step, so that a jump uphill keeps its horizontal speed. With step-up switched off, a slope is
    // followed in the air too, and an edge is a wall.
    let may_step = sensor.limits.method.corrections.step_up;
    if !support.is_on_edge() && (is_walking || !may_step) {
        slide.ground = Some(support.face);
    } else if may_step {
        let lift = lift_to_clear(slide, &hit, has_stepped);
        if has_stepped
            && let Some(from) = from
            && from.step_origin() != support.step_origin()
        {
            // A lifted capsule hits the next stair edge before it has crossed the tread. So allow
            // the climb for the tread's whole depth, if that is more than the distance travelled.
            let travelled = flat(slide.feet - so_far.feet).norm();
            let tread = (from.contact.point - hit.point).dot(&outward(hit.normal));
            check_climb_rate(sensor.limits, so_far.lifted + lift, travelled.max(tread))?;
        }
        step_up(sensor, slide, &hit, lift)?;
        if let Some(from) = from {
            sensor.note_decision(|| Decision::Stepped {
                height: from.step_origin().height_to(hit.point),
            });
        }
    } else {
        return Err(Refusal::SwitchedOff);
    }
    so_far.support = Some(support);
    Ok(())
}
