//! The path of each controller's feet: a line on the ground, and beads in the air.

use macroquad::prelude::*;

use super::charts::HISTORY;
use super::sketch::Sketch;
use crate::collision::up;
use crate::controller::Kind;
use crate::game::Game;
use crate::play::{Action, Attempt, Bindings};
use crate::window::overlay::layout::Layout;
use crate::window::overlay::ui::{FAINT, Type, Ui, tint};

pub fn draw(sketch: &Sketch, attempt: &Attempt) {
    let moment = attempt.timeline.now();
    let running = Kind::ALL.into_iter().filter_map(|kind| moment.of(kind));
    for (rank, now) in (0_u8..).zip(running) {
        let kind = now.kind();
        let since_placed = attempt
            .history(kind, HISTORY)
            .take_while(|game| game.placements == now.placements);
        let games: Vec<&Game> = since_placed.collect();
        // Each line is thinner than the one before, and the beads take turns, so that all three show where they agree.
        let width = 7.0 - 2.5 * f32::from(rank);
        for (newer, older) in games.iter().zip(games.iter().skip(1)) {
            if newer.body.is_grounded() {
                sketch.line(newer.body.feet(), older.body.feet(), width, tint(kind));
            } else if newer.tick % 3 == u64::from(rank) {
                sketch.badge(kind, newer.body.feet(), 4.0);
            }
        }
        let stance = attempt.stance(now);
        let over_head = up(stance.height + 0.25 + 0.22 * f64::from(rank));
        sketch.badge(kind, stance.feet + over_head, 7.0);
    }
}

pub fn legend(ui: &mut Ui, layout: &mut Layout, keys: &Bindings) {
    let at = ui.panel(layout.left(74.0));
    let mut x = at.x;
    for kind in Kind::COMPARED {
        ui.badge(kind, vec2(x + 6.0, at.y + 10.0), 6.0);
        x += ui.text(kind.name(), vec2(x + 17.0, at.y), Type::Small, tint(kind)) + 29.0;
    }
    let meaning = "line: grounded  ·  beads: airborne";
    ui.text(meaning, at + Vec2::Y * 20.0, Type::Small, FAINT);
    let hint = format!("{} side view", keys.label(Action::SideView));
    ui.text(&hint, at + Vec2::Y * 40.0, Type::Small, FAINT);
}
