//! All that is drawn flat over the scene: the HUD, the menus and the lab's drawings.

mod hud;
mod lab;
mod layout;
mod menu;
mod messages;
mod results;
mod signs;
mod ui;

pub use hud::controller_caption;
pub use ui::{Fonts, Ui, text_scale};

use crate::play::{Aid, Page, Play};
use crate::window::render::Lens;
use crate::window::scene::Picture;
use layout::Layout;
use ui::{MARGIN, ROOMY};

/// The least width and height in which all that `play` shows now can be laid out.
pub fn space_needed(play: &Play) -> [f32; 2] {
    let has_panels = [Aid::Probes, Aid::Panel]
        .iter()
        .any(|&aid| play.visit.aids.has(aid));
    match play.menus.last().map(|menu| menu.page) {
        Some(Page::Help | Page::Results) => [ROOMY.x, 460.0],
        None if has_panels => ROOMY.into(),
        _ => [840.0, 420.0],
    }
}

pub fn draw(ui: &mut Ui, play: &Play, picture: &Picture, lens: &Lens) {
    match play.menus.last() {
        Some(front) => {
            menu::draw(ui, front, play);
            if let Some(errors) = play.errors() {
                messages::errors(ui, play, errors, MARGIN, ui.size.y / 3.0);
            }
        }
        None => during_play(ui, play, picture, lens),
    }
    messages::notices(ui, play);
}

fn during_play(ui: &mut Ui, play: &Play, picture: &Picture, lens: &Lens) {
    let visit = &play.visit;
    hud::veil(ui, &visit.attempt.level, picture.veil);
    lab::draw_in_world(ui, visit, lens);
    let mut layout = Layout::new(ui);
    hud::draw(ui, &mut layout, play, picture);
    if let Some(errors) = play.errors() {
        return messages::errors(ui, play, errors, layout.under_columns(), layout.bottom);
    }
    hud::clock_status(ui, play);
    lab::draw_panels(ui, &mut layout, play, lens);
    if let Some(warning) = &visit.warning {
        messages::warning(ui, &mut layout, warning);
    }
    signs::draw(ui, &layout, play, picture, lens);
}
