//! Opens levels, and keeps watching a level that failed to load.

use super::app::{App, Broken};
use super::menu::Page;
use super::notices::AppEvent;
use super::run::Run;
use super::session::LevelSession;
use crate::controller::Kind;
use crate::game::{Command, DEFAULT_RATE, GameState};
use crate::level::{Level, LevelOrigin};
use crate::text::Diagnostics;

impl App {
    /// What is wrong with the level that was last asked for, or with this one's last save.
    pub fn errors(&self) -> Option<&Diagnostics> {
        let broken = self.broken.as_ref().map(|broken| &broken.errors);
        broken.or(self.session.errors.as_ref())
    }

    /// The level that was last asked for. If that did not load, it is not the one that is open.
    pub fn asked_for(&self) -> &LevelOrigin {
        self.broken
            .as_ref()
            .map_or(&self.session.origin, |broken| &broken.origin)
    }

    /// Leaves any menu for a level. If that does not load, the current one goes on under its errors.
    pub fn go_to(&mut self, origin: LevelOrigin, controller: Option<Kind>) {
        if controller.is_some() {
            self.toggled_with = Kind::Naive;
        }
        self.ask_for(origin, controller.unwrap_or(self.first_controller));
    }

    fn ask_for(&mut self, origin: LevelOrigin, kind: Kind) {
        self.levels.find_new(&*self.saves.store);
        self.broken = self.open(origin, kind).err();
        if let Some(broken) = &mut self.broken {
            broken.is_being_edited = true;
            self.session.run.command(Command::Switch(kind));
        }
        self.menus.clear();
    }

    /// Takes the level at `origin` for an edit of the one that was last asked for. Menus close, so
    /// that the edit can be seen, but a game that was paused waits for the next key.
    pub fn take_edit(&mut self, origin: LevelOrigin) {
        if self.broken.is_some() {
            let kind = self.session.run.game().kind();
            return self.ask_for(origin, kind);
        }
        let (save, _) = self.saves.store.open(&origin);
        let first_page = self.menus.first().map(|menu| menu.page);
        self.session.is_waiting |= !matches!(first_page, None | Some(Page::Title | Page::Results));
        self.menus.clear();
        if self.session.origin != origin {
            self.session.origin = origin;
            self.levels.find_new(&*self.saves.store);
        }
        self.take_save(save);
    }

    /// Goes on in the open level as it was just saved, or in its last good version.
    pub(super) fn take_save(&mut self, save: Result<Level, Diagnostics>) {
        self.session.take_save(save, &self.saves, &mut self.notices);
        if self.session.errors.is_none() {
            self.update_listing();
        }
        // Results that are still up belong to the level as it was.
        if self.session.finish.is_none() {
            self.menus.retain(|menu| menu.page != Page::Results);
        }
    }

    pub(super) fn update_listing(&mut self) {
        let session = &self.session;
        self.levels
            .update(&session.origin, &session.run.level, session.best.as_ref());
    }

    pub(super) fn forget_broken(&mut self) {
        let is_on_title = self.is_on_title();
        self.broken
            .take_if(|broken| !broken.is_being_edited && !is_on_title);
    }

    /// Opens an entry of the level list. If it does not load, the current level goes on under its errors.
    pub(super) fn open_listed(&mut self, index: usize) -> bool {
        let origin = self.levels.listings[index].origin.clone();
        self.broken = self.open(origin, self.first_controller).err();
        self.broken.is_none()
    }

    /// Goes to the next level that loads, or the one before, with the same controller.
    pub(super) fn step_level(&mut self, forward: bool) {
        let kind = self.session.run.game().kind();
        self.levels.find_new(&*self.saves.store);
        for origin in self.levels.round_from(self.asked_for(), forward) {
            match self.open(origin, kind) {
                Ok(()) => return,
                Err(broken) => {
                    let summary = broken.errors.summary().unwrap_or_default();
                    self.notices
                        .warn(format!("Skipped a level that does not load\n{summary}"));
                }
            }
        }
    }

    fn open(&mut self, origin: LevelOrigin, kind: Kind) -> Result<(), Broken> {
        let (loaded, watch) = self.saves.store.open(&origin);
        let level = match loaded {
            Ok(level) => level,
            Err(errors) => {
                return Err(Broken {
                    origin,
                    errors,
                    watch,
                    is_being_edited: false,
                });
            }
        };
        let best = self.saves.record(&level, &mut self.notices);
        let mut game = GameState::new(&level, kind, DEFAULT_RATE);
        game.tick = self.session.run.game().tick;
        let mut run = Run::new(level, game, Vec::new());
        std::mem::swap(&mut run.outputs, &mut self.session.run.outputs);
        run.outputs.end_recording();
        self.session = LevelSession::new(origin, run, watch, best);
        self.broken = None;
        self.update_listing();
        self.show_first_aids();
        self.notices.events.push(AppEvent::LevelOpened);
        Ok(())
    }

    pub(super) fn poll_broken(&mut self) {
        let Some(broken) = &mut self.broken else {
            return;
        };
        match broken.watch.poll() {
            None => {}
            Some(Err(errors)) => broken.errors = errors,
            Some(Ok(level)) => {
                let best = self.saves.record(&level, &mut self.notices);
                self.levels.update(&broken.origin, &level, best.as_ref());
                self.broken = None;
                self.notices.show(format!("{} is mended", level.name));
            }
        }
    }

    pub(super) fn show_first_aids(&mut self) {
        for &aid in &self.first_aids {
            self.session.set_aid(aid, true);
        }
    }
}
