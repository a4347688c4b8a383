//! For level authors: where the feet are, and what is underfoot or in view.

use macroquad::prelude::*;

use crate::collision::{Direction, Point, Query, SKIN, SolidId, up};
use crate::controller::Footing;
use crate::game::{heading, turn_between};
use crate::level::Level;
use crate::play::Visit;
use crate::window::overlay::layout::{COLUMN, Layout};
use crate::window::overlay::ui::{ACCENT, INK, Type, Ui};
use crate::window::render::Lens;

/// How far the free camera's crosshair reaches, in metres.
const SIGHT: f64 = 500.0;
/// How far ahead of the figure a solid counts as in view.
const AHEAD: f64 = 6.0;

pub fn draw(ui: &mut Ui, layout: &mut Layout, visit: &Visit, lens: &Lens) {
    let level = &visit.attempt.level;
    let game = visit.attempt.game();
    let mut query = Query::new(&level.world, game.time());
    let feet = game.body.feet() - up(SKIN);
    let mut lines = Vec::new();
    if let Some(free) = visit.viewpoint.free {
        lines.push(format!("eye  {}", place(free.eye)));
        lines.push(format!("yaw  {:.0}°", turn_between(0.0, free.yaw)));
        if let Some(hit) = query.ray(lens.eye, lens.forward * SIGHT) {
            lines.push(format!("aim  {}", place(hit.point)));
            lines.extend(describe(level, "sees", hit.solid, hit.normal, game.time()));
        }
        for arm in [Vec2::X, Vec2::Y] {
            ui.line(
                ui.size / 2.0 - arm * 10.0,
                ui.size / 2.0 + arm * 10.0,
                4.0,
                BLACK,
            );
            ui.line(
                ui.size / 2.0 - arm * 9.0,
                ui.size / 2.0 + arm * 9.0,
                2.0,
                ACCENT,
            );
        }
    } else {
        lines.push(format!("feet {}", place(feet)));
        lines.push(format!(
            "yaw  {:.0}°, {:.1} m/s",
            turn_between(0.0, game.facing),
            game.body.velocity().norm()
        ));
        if let Footing::Grounded(support) = game.body.footing() {
            lines.extend(describe(
                level,
                "on  ",
                support.contact.solid,
                support.face,
                game.time(),
            ));
        }
        if let Some(hit) = query.ray(feet + up(0.1), heading(game.facing) * AHEAD) {
            lines.extend(describe(level, "sees", hit.solid, hit.normal, game.time()));
        }
    }
    let lines: Vec<String> = lines
        .iter()
        .map(|line| ui.fit(line, Type::Code, COLUMN - 20.0))
        .collect();
    let at = ui.panel(layout.left(6.0 * Type::Code.line() + 14.0));
    ui.lines(&lines, at, Type::Code, INK);
}

/// A point as it would be typed in a level.
fn place(point: Point) -> String {
    let [x, y, z] = point
        .coords
        .map(|value| (value * 100.0).round() / 100.0 + 0.0)
        .into();
    format!("[{x:.2}, {y:.2}, {z:.2}]")
}

fn describe(level: &Level, how: &str, solid: SolidId, normal: Direction, time: f64) -> [String; 2] {
    let info = level.info(solid);
    let lift = level
        .world
        .motion(solid)
        .map_or(0.0, |motion| motion.pose(time).translation.y);
    let top = level
        .world
        .pieces(solid)
        .flat_map(|piece| piece.points())
        .map(|point| point.y + lift)
        .fold(f64::MIN, f64::max);
    let line = if info.span.is_empty() {
        String::new()
    } else {
        format!(", line {}", level.source.line_number(info.span.start))
    };
    [
        format!("{how} {}{line}", info.kind),
        format!(
            "     slope {:.1}°, top {top:.2}",
            normal.y.clamp(-1.0, 1.0).acos().to_degrees()
        ),
    ]
}
