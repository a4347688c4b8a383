//! The 2D overlay on top of the scene: the HUD, the menus and the debug views.

mod hud;
mod lab;
mod layout;
mod lesson;
mod menu;
mod messages;
mod results;
mod signs;
mod ui;

pub use hud::controller_caption;
pub use lesson::lane_areas;
pub use ui::{Fonts, Ui, text_scale};

use crate::play::{App, Demonstration, Page};
use crate::window::render::View;
use crate::window::scene::Scene;
use layout::Layout;
use ui::{MARGIN, ROOMY};

/// The least width and height in which all that `app` shows now can be laid out.
pub fn space_needed(app: &App) -> [f32; 2] {
    match app.menus.last().map(|menu| menu.page) {
        Some(Page::Help) => [ROOMY.x, 460.0],
        Some(Page::Results | Page::Ending) => [ROOMY.x, 560.0],
        None if app.session.demonstration.is_some() => [ROOMY.x, 576.0],
        None if app.session.aids.has_panels() => ROOMY.into(),
        _ => [840.0, 420.0],
    }
}

pub fn draw(ui: &mut Ui, app: &App, scene: &Scene, view: &View) {
    match app.menus.last() {
        Some(front) => {
            menu::draw(ui, front, app);
            if let Some(errors) = app.errors() {
                messages::errors(ui, app, errors, MARGIN, ui.size.y / 3.0);
            }
        }
        None => match app.session.cinematic.filter(|_| app.errors().is_none()) {
            Some(cinematic) if cinematic.is_opening() => hud::level_title(ui, app),
            Some(_) => {}
            None => during_play(ui, app, scene, view),
        },
    }
    messages::notices(ui, app);
}

/// Draws over the lanes of a lesson, each of which is seen in one of `views`.
pub fn draw_lanes(ui: &mut Ui, app: &App, demonstration: &Demonstration, views: &[View]) {
    lesson::demonstration(ui, app, demonstration, views);
    match app.menus.last() {
        Some(front) => menu::draw(ui, front, app),
        None => messages::notices(ui, app),
    }
}

fn during_play(ui: &mut Ui, app: &App, scene: &Scene, view: &View) {
    let session = &app.session;
    hud::fade(ui, &session.run.level, scene.fade);
    lab::draw_in_world(ui, session, view);
    let mut layout = Layout::new(ui);
    hud::draw(ui, &mut layout, app, scene);
    if let Some(errors) = app.errors() {
        return messages::errors(ui, app, errors, layout.under_columns(), layout.bottom);
    }
    hud::clock_status(ui, app);
    lesson::reminders(ui, &mut layout, app);
    lab::draw_panels(ui, &mut layout, app, view);
    if let Some(warning) = &session.warning {
        messages::warning(ui, &mut layout, warning);
    }
    if !session.is_close_up() {
        signs::draw(ui, &layout, app, scene, view);
    }
}
