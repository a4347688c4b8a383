//! Going from one level to the next, and watching one that did not load.

use super::app::{App, Broken};
use super::notices::AppEvent;
use super::run::Run;
use super::session::LevelSession;
use crate::controller::Kind;
use crate::game::{Command, DEFAULT_RATE, GameState};
use crate::level::LevelOrigin;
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
        let kind = controller.unwrap_or(self.first_controller);
        self.broken = self.open(origin, kind).err();
        if let Some(broken) = &mut self.broken {
            broken.is_being_edited = true;
            self.session.run.command(Command::Switch(kind));
        }
        self.menus.clear();
    }

    /// Leaves any menu, and takes the level at `origin` for an edit of the one that was last asked for.
    pub fn take_edit(&mut self, origin: LevelOrigin) {
        if self.broken.is_some() {
            let kind = self.session.run.game().kind();
            return self.go_to(origin, Some(kind));
        }
        let (save, _) = self.saves.store.open(&origin);
        self.session.origin = origin;
        self.session.take_save(save, &self.saves, &mut self.notices);
        self.menus.clear();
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
        self.levels.list(&*self.saves.store);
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
                self.broken = None;
                self.levels.reread(&self.saves, &mut self.notices);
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
