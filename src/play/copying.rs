//! The TOML that an author can copy from the game and paste into a level.

use super::action::Action;
use super::aids::Aid;
use super::app::App;
use super::key::Key;
use super::notices::AppEvent;
use super::session::LevelSession;
use super::tuning::PanelRow;
use super::viewpoint::FreeCamera;
use crate::collision::{SKIN, rounded, up};

impl App {
    /// Each key that would copy something now, and the text that it would copy.
    pub fn texts_to_copy(&self) -> Vec<(Key, String)> {
        let session = &self.session;
        let mut texts = Vec::new();
        if !self.menus.is_empty() {
            return texts;
        }
        let tuning = &session.tuning;
        if session.aids.has(Aid::Panel) && tuning.rows()[tuning.chosen] == PanelRow::Copy {
            texts.push((Key::Enter, session.run.game().player().to_toml()));
        }
        if let Some(position) = session.position_to_copy() {
            let keys = &self.preferences.keys;
            texts.push((keys.key(Action::CopyPosition), position.clone()));
            texts.extend(keys.spare(Action::CopyPosition).map(|key| (key, position)));
        }
        texts
    }

    pub(super) fn copy_position(&mut self) {
        if let Some(position) = self.session.position_to_copy() {
            self.copy(&position, position.clone());
        }
    }

    /// Has the window copy `text`, and tells the player of it as `what`.
    pub(super) fn copy(&mut self, what: &str, text: String) {
        self.notices.events.push(AppEvent::Copied(text));
        if let Some(place) = self.platform.copies_to {
            self.notices.show(format!("Copied {what} to {place}"));
        }
    }
}

impl LevelSession {
    /// While the readout is shown, its position as a line of a level. That is where the feet are,
    /// or what the free camera aims at, or that camera's own place if it aims at nothing.
    fn position_to_copy(&self) -> Option<String> {
        let game = self.run.game();
        let point = match self.viewpoint.free {
            Some(free) => {
                let reach = free.forward() * FreeCamera::SIGHT;
                let seen = self.run.level.pick(free.eye, reach, game.time());
                seen.map_or(free.eye, |seen| seen.point)
            }
            None if self.aids.has(Aid::Readout) => game.body.feet() - up(SKIN),
            None => return None,
        };
        let [x, y, z] = rounded(point.coords, 100.0).into();
        Some(format!("at = [{x}, {y}, {z}]"))
    }
}
