//! Draws the sweeps, rays and contacts that the active controller reported for the last tick.

use macroquad::prelude::*;

use super::debug_draw::DebugDraw;
use crate::collision::{Point, Query, Vector, edges, flat, up};
use crate::controller::{Footing, Kind, Probe, Purpose};
use crate::play::Run;
use crate::window::overlay::layout::Layout;
use crate::window::overlay::ui::{INK, Style, Ui};

const NORMAL: Color = Color::new(0.3, 0.95, 0.35, 1.0);
const UP: Color = Color::new(0.35, 0.55, 1.0, 1.0);
const INPUT: Color = Color::new(1.0, 0.85, 0.92, 1.0);
const PROJECTED: Color = Color::new(1.0, 0.35, 0.75, 1.0);
const LIFT: Color = Color::new(1.0, 0.9, 0.2, 1.0);
const FORWARD: Color = Color::new(1.0, 0.55, 0.15, 1.0);
const DOWN: Color = Color::new(0.3, 0.95, 0.95, 1.0);
const RAY: Color = Color::new(0.8, 0.65, 1.0, 1.0);
const CONTACT: Color = Color::new(1.0, 0.25, 0.2, 1.0);
const SHAPE: Color = Color::new(0.05, 0.1, 0.25, 0.55);
/// Collision shapes are drawn within this many metres of the feet.
const SHAPE_REACH: f64 = 2.5;
/// The most pieces drawn, which a dense mesh would otherwise turn into a blot.
const MAX_SHAPES: usize = 120;
/// A velocity is drawn as the distance that it would cover in this many seconds.
const ARROW_SECONDS: f64 = 0.17;

/// In a close-up the sweeps of a step are numbered.
pub fn draw(debug: &DebugDraw, run: &Run, is_close_up: bool) {
    let game = run.game();
    let feet = game.body.feet();
    let capsule = game.player().capsule();
    shapes(debug, run);
    debug.capsule(capsule, feet, true, INK);

    let normal = match game.body.footing() {
        Footing::Grounded(support) => Some(support.face),
        Footing::Sliding(normal) => Some(normal),
        _ => None,
    };
    // In a close-up the arrows would be longer than the screen, and cover the sweeps.
    let arrow = |by: Vector, color: Color| {
        if !is_close_up {
            debug.arrow(feet, by, color);
        }
    };
    arrow(up(1.3), UP);
    if let Some(normal) = normal {
        arrow(*normal, NORMAL);
    }

    for probe in &run.probes {
        match *probe {
            Probe::Velocity {
                requested,
                projected,
            } => {
                for (velocity, color) in [(requested, INPUT), (projected, PROJECTED)] {
                    arrow((velocity * ARROW_SECONDS).cap_magnitude(2.0), color);
                }
            }
            Probe::Sweep {
                purpose,
                capsule,
                from,
                to,
                hit,
            } => {
                let color = match purpose {
                    Purpose::Up => Some(LIFT),
                    Purpose::Forward => Some(FORWARD),
                    Purpose::Down => Some(DOWN),
                    Purpose::FindTop | Purpose::FindBase => Some(RAY),
                    Purpose::Move | Purpose::SlopeRay | Purpose::StepRay => None,
                };
                if let Some(color) = color.filter(|_| (to - from).norm() > 0.002) {
                    debug.capsule(capsule, to, false, color);
                    debug.bold_line(from, to, color);
                }
                if let Some(hit) = hit {
                    debug.dot(hit.contact.point, CONTACT);
                }
            }
            Probe::Ray {
                purpose,
                from,
                to,
                hit,
            } => {
                debug.line(from, hit.map_or(to, |hit| hit.point), 2.5, RAY);
                if let Some(hit) = hit {
                    debug.dot(hit.point, RAY);
                }
                if purpose == Purpose::StepRay {
                    let ahead = from - up(game.player().step_check_height);
                    step_measure(debug, ahead, feet, hit.map(|hit| hit.point));
                }
            }
            Probe::Decision(_) => {}
        }
    }
    if is_close_up {
        label_step(debug, &run.probes);
    }
}

/// Numbers the sweeps of the last step that the controller tried in this tick, if it tried one.
fn label_step(debug: &DebugDraw, probes: &[Probe]) {
    let middle_of = |probe: &Probe, wanted: Purpose| match *probe {
        Probe::Sweep {
            purpose, from, to, ..
        } if purpose == wanted => Some(nalgebra::center(&from, &to)),
        _ => None,
    };
    let is_lift = |probe: &Probe| middle_of(probe, Purpose::Up).is_some();
    let Some(lift) = probes.iter().rposition(is_lift) else {
        return;
    };
    for (purpose, text, offset, color) in [
        (Purpose::Up, "1 up", vec2(-90.0, 10.0), LIFT),
        (Purpose::Forward, "2 across", vec2(-20.0, -80.0), FORWARD),
        (Purpose::Down, "3 down", vec2(80.0, 40.0), DOWN),
    ] {
        let mut later = probes[lift..].iter();
        if let Some(middle) = later.find_map(|probe| middle_of(probe, purpose)) {
            debug.label(middle, offset, text, color);
        }
    }
}

/// The step ray's range along the level of the feet, and from there the height that it measured.
fn step_measure(debug: &DebugDraw, ahead: Point, feet: Point, hit: Option<Point>) {
    debug.bold_line(ahead - flat(ahead - feet), ahead, FORWARD);
    if let Some(hit) = hit {
        debug.bold_line(ahead, hit, LIFT);
    }
}

/// The edges of what is solid nearby, where they are in sight. A hull shows over the stairs that it stands for.
fn shapes(debug: &DebugDraw, run: &Run) {
    let world = &run.level.world;
    let game = run.game();
    let eye = debug.view.eye;
    let mut query = Query::new(world, game.time());
    let mut is_in_sight = |point: Point| query.ray(eye, (point - eye) * 0.995).is_none();
    let near = world.pieces_near(game.body.feet(), SHAPE_REACH);
    for (solid, piece) in near.into_iter().take(MAX_SHAPES) {
        let piece = piece.placed(&world.pose(solid, game.time()));
        let info = run.level.info(solid);
        let is_stand_in = info.drawn.is_some() && info.climb.is_some();
        for face in piece.faces().iter().filter(|face| face.distance(eye) > 0.0) {
            for [from, to] in edges(&face.outline(piece.points())) {
                let near_ends = [0.1, 0.9].map(|share| from.lerp(&to, share));
                if is_stand_in {
                    debug.bold_line(from, to, INK);
                } else if (to - from).norm() < 20.0 && near_ends.into_iter().all(&mut is_in_sight) {
                    debug.line(from, to, 1.5, SHAPE);
                }
            }
        }
    }
}

pub fn legend(ui: &mut Ui, layout: &mut Layout, kind: Kind) {
    let mut entries = vec![
        ("ground normal", NORMAL),
        ("world up", UP),
        ("input", INPUT),
        ("projected", PROJECTED),
        ("contact", CONTACT),
    ];
    match kind {
        Kind::Naive => {}
        Kind::Raycast => entries.extend([
            ("ray", RAY),
            ("step range", FORWARD),
            ("measured height", LIFT),
        ]),
        Kind::Minimal => entries.extend([("ray", RAY), ("up", LIFT), ("down", DOWN)]),
        Kind::Corrected => entries.extend([
            ("top or base?", RAY),
            ("up", LIFT),
            ("across", FORWARD),
            ("down", DOWN),
        ]),
    }
    let line = Style::Small.line();
    let rect = layout.left(entries.len().div_ceil(2) as f32 * line + 16.0);
    let corner = ui.panel(rect);
    for (index, (name, color)) in (0_u8..).zip(entries) {
        let at = corner + vec2(f32::from(index % 2) * 140.0, f32::from(index / 2) * line);
        ui.fill(Rect::new(at.x, at.y + 8.0, 13.0, 4.0), color);
        ui.text(name, at + Vec2::X * 18.0, Style::Small, color);
    }
}
