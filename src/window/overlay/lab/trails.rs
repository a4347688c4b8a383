//! Draws the trail of each controller: solid on the ground, and dotted in the air.

use macroquad::prelude::*;

use super::debug_draw::DebugDraw;
use crate::collision::up;
use crate::controller::Kind;
use crate::game::GameState;
use crate::play::{Action, Bindings, Run};
use crate::window::overlay::layout::Layout;
use crate::window::overlay::ui::{FAINT, Style, Ui, tint};

/// How much of the past a trail shows, in seconds.
const HISTORY: u32 = 4;

pub fn draw(debug: &DebugDraw, run: &Run) {
    let snapshot = run.timeline.now();
    let running = Kind::ALL.into_iter().filter_map(|kind| snapshot.of(kind));
    for (rank, now) in (0_u8..).zip(running) {
        let kind = now.kind();
        let since_placed = run
            .history(kind, HISTORY)
            .take_while(|game| game.placements == now.placements);
        // Each line is thinner than the one before, and the beads take turns, so that all three show
        // where they agree.
        draw_trail(debug, since_placed, 7.0 - 2.5 * f32::from(rank), rank);
        let pose = run.pose(now);
        let over_head = up(pose.height + 0.25 + 0.22 * f64::from(rank));
        debug.badge(kind, pose.feet + over_head, 7.0);
    }
}

/// Draws the path of the feet through consecutive `games`. In the air every third tick gets a bead,
/// and `phase` says which.
pub fn draw_trail<'a>(
    debug: &DebugDraw,
    games: impl Iterator<Item = &'a GameState>,
    width: f32,
    phase: u8,
) {
    let games: Vec<&GameState> = games.collect();
    for (game, next) in games.iter().zip(games.iter().skip(1)) {
        let kind = game.kind();
        if game.body.is_grounded() && next.body.is_grounded() {
            debug.line(game.body.feet(), next.body.feet(), width, tint(kind));
        } else if game.tick % 3 == u64::from(phase) {
            debug.badge(kind, game.body.feet(), 4.0);
        }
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
