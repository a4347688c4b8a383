//! Draws the debug tools, from the state in `play` and the probes that the controller reported.

mod charts;
mod debug_draw;
mod panel;
mod probes;
mod readout;
mod trails;

pub use debug_draw::DebugDraw;
pub use trails::draw_trail;

use crate::play::{Aid, App, LevelSession};
use crate::window::overlay::layout::{COLUMN, Layout};
use crate::window::overlay::ui::{INK, Style, Ui};
use crate::window::render::View;

/// Draws what belongs in the scene, under every panel.
pub fn draw_in_world(ui: &Ui, session: &LevelSession, view: &View) {
    let debug = DebugDraw { ui, view };
    if session.aids.has(Aid::Ghosts) {
        trails::draw(&debug, &session.run);
    }
    if session.aids.has(Aid::Probes) {
        probes::draw(&debug, &session.run, session.is_close_up());
    }
}

pub fn draw_panels(ui: &mut Ui, layout: &mut Layout, app: &App, view: &View) {
    let session = &app.session;
    if session.aids.has(Aid::Ghosts) {
        trails::legend(ui, layout, &app.preferences.keys);
    }
    if session.aids.has(Aid::Readout) || session.aids.has(Aid::FreeCamera) {
        readout::draw(ui, layout, session, &app.preferences.keys, view);
    }
    if session.aids.has(Aid::Panel) {
        panel::draw(ui, layout, &session.tuning, &session.run);
    }
    if session.aids.has(Aid::Probes) {
        let game = session.run.game();
        charts::draw(ui, layout, &session.run);
        probes::legend(ui, layout, game.kind());
        let decision = match session.aids.decision {
            Some(decision) => decision.to_string(),
            None if game.body.is_grounded() => "on the ground".to_owned(),
            None => "in the air: only gravity acts".to_owned(),
        };
        // Always two lines high, so that nothing under it moves.
        let mut lines = ui.wrap(&decision, Style::Strong, COLUMN - 24.0);
        lines.truncate(2);
        let at = ui.panel(layout.right(ui, COLUMN, 2.0 * Style::Strong.line() + 16.0));
        ui.lines(&lines, at, Style::Strong, INK);
    }
}
