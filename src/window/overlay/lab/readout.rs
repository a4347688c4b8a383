//! The position readout for level authors: where the feet are, and which solid is underfoot or in
//! view.

use macroquad::prelude::*;

use crate::collision::{Point, SKIN, heading, rounded, turn_between, up};
use crate::controller::Footing;
use crate::level::{Level, Pick};
use crate::play::{Action, Bindings, FreeCamera, LevelSession};
use crate::window::overlay::layout::{COLUMN, Layout};
use crate::window::overlay::ui::{ACCENT, FAINT, INK, Style, Ui};
use crate::window::render::View;

/// How far ahead of the figure a solid counts as in view.
const AHEAD: f64 = 6.0;

pub fn draw(
    ui: &mut Ui,
    layout: &mut Layout,
    session: &LevelSession,
    keys: &Bindings,
    view: &View,
) {
    let level = &session.run.level;
    let game = session.run.game();
    let time = game.time();
    let feet = game.body.feet() - up(SKIN);
    let mut lines = Vec::new();
    if let Some(free) = session.viewpoint.free {
        lines.push(format!("eye  {}", place(free.eye)));
        lines.push(format!("yaw  {}°", whole_degrees(free.yaw)));
        if let Some(seen) = level.pick(view.eye, view.forward * FreeCamera::SIGHT, time) {
            lines.push(format!("aim  {}", place(seen.point)));
            lines.extend(describe(level, "sees", &seen));
        }
        let centre = ui.size / 2.0;
        for arm in [Vec2::X, Vec2::Y] {
            ui.line(centre - arm * 10.0, centre + arm * 10.0, 4.0, BLACK);
            ui.line(centre - arm * 9.0, centre + arm * 9.0, 2.0, ACCENT);
        }
    } else {
        lines.push(format!("feet {}", place(feet)));
        let yaw = whole_degrees(game.facing);
        let speed = game.body.velocity().norm();
        lines.push(format!("yaw  {yaw}°, {speed:.1} m/s"));
        if let Footing::Grounded(support) = game.body.footing() {
            let ground = level.face(support.contact.solid, feet, support.face, time);
            lines.extend(describe(level, "on  ", &ground));
        }
        if let Some(seen) = level.pick(feet + up(0.1), heading(game.facing) * AHEAD, time) {
            lines.extend(describe(level, "sees", &seen));
        }
    }
    let lines: Vec<String> = lines
        .iter()
        .map(|line| ui.fit(line, Style::Code, COLUMN - 20.0))
        .collect();
    let height = lines.len().max(6) as f32 * Style::Code.line();
    let at = ui.panel(layout.left(height + Style::Small.line() + 14.0));
    ui.lines(&lines, at, Style::Code, INK);
    let hint = format!("{} copies at = [x, y, z]", keys.label(Action::CopyPosition));
    ui.text(&hint, at + Vec2::Y * height, Style::Small, FAINT);
}

/// A point as it would be typed in a level.
fn place(point: Point) -> String {
    let [x, y, z] = rounded(point.coords, 100.0).into();
    format!("[{x:.2}, {y:.2}, {z:.2}]")
}

fn describe(level: &Level, how: &str, seen: &Pick) -> Vec<String> {
    let line_of = |offset: usize| level.source.line_number(offset);
    let decor = if seen.is_decor { "decor " } else { "" };
    let mut lines = vec![format!("{how} {decor}{}", seen.info.kind)];
    if !seen.info.site.span.is_empty() {
        lines[0] += &format!(", line {}", line_of(seen.info.site.span.start));
    }
    for &offset in seen.info.site.placed_by.iter() {
        lines.push(format!("     placed by line {}", line_of(offset)));
    }
    let slope = seen.normal.y.clamp(-1.0, 1.0).acos().to_degrees();
    lines.push(format!("     slope {slope:.1}°, top {:.2}", seen.top));
    lines
}

fn whole_degrees(yaw: f64) -> i32 {
    turn_between(0.0, yaw).round() as i32
}
