//! The path of each controller's feet: a line on the ground, and beads in the air.

use macroquad::prelude::*;

use super::charts::HISTORY;
use super::debug_draw::DebugDraw;
use crate::collision::up;
use crate::controller::Kind;
use crate::game::GameState;
use crate::play::{Action, Bindings, Run};
use crate::window::overlay::layout::Layout;
use crate::window::overlay::ui::{FAINT, Style, Ui, tint};

pub fn draw(debug: &DebugDraw, run: &Run) {
    let snapshot = run.timeline.now();
    let running = Kind::ALL.into_iter().filter_map(|kind| snapshot.of(kind));
    for (rank, now) in (0_u8..).zip(running) {
        let kind = now.kind();
        let since_placed = run
            .history(kind, HISTORY)
            .take_while(|game| game.placements == now.placements);
        let games: Vec<&GameState> = since_placed.collect();
        // Each line is thinner than the one before, and the beads take turns, so that all three show where they agree.
        let width = 7.0 - 2.5 * f32::from(rank);
        for (newer, older) in games.iter().zip(games.iter().skip(1)) {
            if newer.body.is_grounded() {
                debug.line(newer.body.feet(), older.body.feet(), width, tint(kind));
            } else if newer.tick % 3 == u64::from(rank) {
                debug.badge(kind, newer.body.feet(), 4.0);
            }
        }
        let pose = run.pose(now);
        let over_head = up(pose.height + 0.25 + 0.22 * f64::from(rank));
        debug.badge(kind, pose.feet + over_head, 7.0);
    }
}

pub fn legend(ui: &mut Ui, layout: &mut Layout, keys: &Bindings) {
    let at = ui.panel(layout.left(74.0));
    let mut x = at.x;
    for kind in Kind::COMPARED {
        ui.badge(kind, vec2(x + 6.0, at.y + 10.0), 6.0);
        x += ui.text(kind.name(), vec2(x + 17.0, at.y), Style::Small, tint(kind)) + 29.0;
    }
    let meaning = "line: grounded  ·  beads: airborne";
    ui.text(meaning, at + Vec2::Y * 20.0, Style::Small, FAINT);
    let hint = format!("{} side view", keys.label(Action::SideView));
    ui.text(&hint, at + Vec2::Y * 40.0, Style::Small, FAINT);
}
