//! The drawings of the aids. Each is made from what `play` holds, and a probe from what the controller reported.

mod charts;
mod panel;
mod probes;
mod readout;
mod sketch;
mod trails;

use crate::play::{Aid, Play, Visit};
use crate::window::overlay::layout::Layout;
use crate::window::overlay::ui::{INK, Type, Ui};
use crate::window::render::Lens;
use sketch::Sketch;

/// Draws what belongs in the scene, under every panel.
pub fn draw_in_world(ui: &Ui, visit: &Visit, lens: &Lens) {
    let sketch = Sketch { ui, lens };
    if visit.aids.has(Aid::Ghosts) {
        trails::draw(&sketch, &visit.attempt);
    }
    if visit.aids.has(Aid::Probes) {
        probes::draw(&sketch, &visit.attempt);
    }
}

pub fn draw_panels(ui: &mut Ui, layout: &mut Layout, play: &Play, lens: &Lens) {
    let visit = &play.visit;
    if visit.aids.has(Aid::Ghosts) {
        trails::legend(ui, layout, &play.preferences.keys);
    }
    if visit.aids.has(Aid::Readout) || visit.aids.has(Aid::FreeCamera) {
        readout::draw(ui, layout, visit, lens);
    }
    if visit.aids.has(Aid::Panel) {
        panel::draw(ui, layout, &visit.tuning, &visit.attempt);
    }
    if visit.aids.has(Aid::Probes) {
        let game = visit.attempt.game();
        charts::draw(ui, layout, &visit.attempt);
        probes::legend(ui, layout, game.kind());
        let decision = match visit.aids.decision {
            Some(decision) => decision.to_string(),
            None if game.body.is_grounded() => "on the ground".to_owned(),
            None => "in the air: only gravity acts".to_owned(),
        };
        layout.pill(ui, &decision, Type::Strong, INK);
    }
}
