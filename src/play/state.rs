//! The whole game: a level, the menus over it, and the way from one level to the next.

use std::io;

use super::action::{Action, Held};
use super::aids::Aid;
use super::attempt::Attempt;
use super::bindings::Bindings;
use super::cue::Cue;
use super::key::{Key, Press};
use super::machine::Machine;
use super::menu::{Choice, Facts, Menu, Page, Preset, Reply, Row};
use super::notices::Notices;
use super::preferences::Preferences;
use super::record::Record;
use super::saves::Saves;
use super::shelf::Shelf;
use super::store::{Store, Watch};
use super::tuning::{Knob, Tuning};
use super::visit::Visit;
use crate::controller::Kind;
use crate::game::{Cut, DEFAULT_RATE, Game, Order, Script};
use crate::level::Origin;
use crate::text::Diagnostics;

/// The most seconds between the two taps of a double tap.
const DOUBLE_TAP: f64 = 0.6;

/// How the game starts.
#[derive(Default)]
pub struct Launch {
    /// The levels, in order; without any, the title.
    pub origins: Vec<Origin>,
    /// The controller, in the first level and in each that is picked from a menu.
    pub controller: Option<Kind>,
    /// Commands to play before the keyboard takes over.
    pub script: Script,
    /// The aids that each level opens with.
    pub show: Vec<Aid>,
    /// What it runs on.
    pub machine: Machine,
}

/// A level that was asked for and did not load. It is watched, so that its errors go when it is mended.
struct Broken {
    origin: Origin,
    errors: Diagnostics,
    watch: Box<dyn Watch>,
    /// Whether it is in an editor, and so stays the one that is asked for until another is.
    is_being_edited: bool,
}

/// All that a player has before them.
pub struct Play {
    /// The level that is open.
    pub visit: Visit,
    /// The open menus, the one in front last. The level stands still while there are any.
    pub menus: Vec<Menu>,
    /// The settings in force.
    pub preferences: Preferences,
    /// The list of levels.
    pub shelf: Shelf,
    /// The messages on the screen.
    pub notices: Notices,
    /// Whether the player has asked to leave.
    pub is_quitting: bool,
    machine: Machine,
    saves: Saves,
    broken: Option<Broken>,
    keys_down: Vec<Key>,
    /// The key that last picked a menu's row, until it is let go. It does nothing in play.
    spent_key: Option<Key>,
    /// The digit that has just picked a level, and the seconds for which another tap of it is the same pick.
    double_tap: Option<(Key, f64)>,
    first_controller: Kind,
    first_aids: Vec<Aid>,
}

impl Play {
    /// Opens the first level, and the title over it if `launch` names none.
    pub fn new(store: Box<dyn Store>, launch: Launch) -> Result<Self, Diagnostics> {
        let wants_title = launch.origins.is_empty();
        let origin = launch
            .origins
            .first()
            .cloned()
            .unwrap_or(Origin::BuiltIn(Shelf::LAB));
        let opened = store.open(&origin);
        let level = opened.level?;
        let mut saves = Saves::new(store);
        let mut notices = Notices::default();
        let best = saves.record(&level, &mut notices);
        let game = launch.script.start(&level, launch.controller, None);
        let attempt = Attempt::new(level, game, launch.script.lines);
        let mut play = Self {
            shelf: Shelf::new(&launch.origins, saves.store()),
            visit: Visit::new(origin, attempt, opened.watch, best),
            menus: Vec::new(),
            preferences: saves.preferences(&mut notices),
            notices,
            is_quitting: false,
            machine: launch.machine,
            saves,
            broken: None,
            keys_down: Vec::new(),
            spent_key: None,
            double_tap: None,
            first_controller: launch.controller.unwrap_or_default(),
            first_aids: launch.show,
        };
        play.show_first_aids();
        if wants_title {
            play.open_title(None);
        }
        Ok(play)
    }

    /// Writes what is played to `file` as a script. Call it before any time passes.
    pub fn record_to(&mut self, file: Box<dyn Cut>) -> io::Result<()> {
        let attempt = &mut self.visit.attempt;
        attempt
            .outputs
            .start_recording(file, &attempt.timeline.now().player)
    }

    /// Writes each tick to `file` as a row of CSV. Call it before any time passes.
    pub fn trace_to(&mut self, file: Box<dyn Cut>) -> io::Result<()> {
        let attempt = &mut self.visit.attempt;
        attempt
            .outputs
            .start_trace(file, &attempt.timeline.now().player)
    }

    /// Writes out what the recording still holds.
    pub fn flush(&mut self) {
        self.visit.attempt.outputs.flush();
    }

    /// What has happened since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.notices.cues)
    }

    /// Whether the picture would stand still if no key were pressed.
    pub fn is_paused(&self) -> bool {
        !self.menus.is_empty() || self.visit.aids.has(Aid::Freeze)
    }

    /// Whether the level is only the title's backdrop.
    pub fn is_on_title(&self) -> bool {
        self.menus
            .first()
            .is_some_and(|menu| menu.page == Page::Title)
    }

    /// What is wrong with the level that was last asked for, or with this one's last save.
    pub fn errors(&self) -> Option<&Diagnostics> {
        let broken = self.broken.as_ref().map(|broken| &broken.errors);
        broken.or(self.visit.errors.as_ref())
    }

    /// The level that was last asked for. If that did not load, it is not the one that is open.
    pub fn asked_for(&self) -> &Origin {
        self.broken
            .as_ref()
            .map_or(&self.visit.origin, |broken| &broken.origin)
    }

    /// Leaves any menu for a level. If that does not load, the current one goes on under its errors.
    pub fn go_to(&mut self, origin: Origin, controller: Option<Kind>) {
        let kind = controller.unwrap_or(self.first_controller);
        self.broken = self.open(origin, kind).err();
        if let Some(broken) = &mut self.broken {
            broken.is_being_edited = true;
            self.visit.attempt.order(Order::Switch(kind));
        }
        self.menus.clear();
    }

    /// Opens the title, from which each level starts with `controller`.
    pub fn go_to_title(&mut self, controller: Kind) {
        self.first_controller = controller;
        if !self.is_on_title() {
            self.pick(Choice::Title);
        }
    }

    /// Leaves any menu, and takes the level at `origin` for an edit of the one that was last asked for.
    pub fn take_edit(&mut self, origin: Origin) {
        if self.broken.is_some() {
            let kind = self.visit.attempt.game().kind();
            return self.go_to(origin, Some(kind));
        }
        let save = self.saves.store().open(&origin).level;
        self.visit.origin = origin;
        self.visit.take_save(save, &self.saves, &mut self.notices);
        self.menus.clear();
    }

    /// Opens the pause menu, unless a menu is open.
    pub fn pause(&mut self) {
        if self.menus.is_empty() {
            self.open_menu(Page::Pause);
        }
    }

    /// The text that Enter would copy now.
    pub fn text_to_copy(&self) -> Option<String> {
        let has_panel = self.menus.is_empty() && self.visit.aids.has(Aid::Panel);
        let tuning = &self.visit.tuning;
        let is_on_copy = has_panel && tuning.knobs()[tuning.chosen] == Knob::Copy;
        is_on_copy.then(|| self.visit.attempt.game().player().to_toml())
    }

    /// The place of the open level in the list.
    pub fn place_on_shelf(&self) -> Option<usize> {
        self.shelf.place_of(&self.visit.origin)
    }

    /// The best run, if it is to be raced.
    pub fn rival(&self) -> Option<&Record> {
        self.visit
            .best
            .as_ref()
            .filter(|_| self.preferences.race_best)
    }

    /// The rows of a menu.
    pub fn rows(&self, page: Page) -> Vec<Row> {
        page.rows(&self.facts())
    }

    /// Takes note of all the keys that are down now.
    pub fn hold(&mut self, keys: Vec<Key>) {
        self.spent_key.take_if(|key| !keys.contains(key));
        self.keys_down = keys;
    }

    /// Pauses a run for the record when the player turns to another window. All else goes on, for an author's sake.
    pub fn lose_focus(&mut self) {
        if self.visit.attempt.is_racing() {
            self.pause();
        }
    }

    /// Acts on a key that went down.
    pub fn press(&mut self, press: Press) {
        if let Some(mut menu) = self.menus.pop() {
            let reply = menu.press(press, &self.facts());
            self.menus.push(menu);
            if matches!(reply, Reply::Picked(_)) {
                self.spent_key = Some(press.key);
            }
            if matches!(reply, Reply::Picked(Choice::Play(_))) {
                self.double_tap = Some((press.key, DOUBLE_TAP));
            }
            return self.answer(reply);
        }
        if self.double_tap.is_some_and(|(key, _)| key == press.key) {
            return;
        }
        self.spent_key
            .take_if(|key| *key == press.key && !press.repeat);
        if self.visit.aids.has(Aid::Panel) && Tuning::takes(press.key) {
            if let Some(toml) = self.visit.tuning.press(press.key, &mut self.visit.attempt) {
                self.notices.cues.push(Cue::Copied(toml));
                if let Some(place) = self.machine.copies_to {
                    self.notices.show(format!("Copied [player] to {place}"));
                }
            }
            return;
        }
        let action = self.preferences.keys.action(press.key);
        if press.repeat && action != Some(Action::OneTick) {
            return;
        }
        match action {
            None if press.key == Key::ESCAPE => self.open_menu(Page::Pause),
            None => {}
            Some(Action::Help) => self.open_menu(Page::Help),
            Some(Action::NextLevel) => self.step_level(true),
            Some(Action::PreviousLevel) => self.step_level(false),
            Some(action) => {
                let held = self.held();
                self.visit.press(action, held, &mut self.notices);
            }
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f64) {
        self.notices.advance(seconds);
        if let Some((_, seconds_left)) = &mut self.double_tap {
            *seconds_left -= seconds;
        }
        self.double_tap
            .take_if(|(_, seconds_left)| *seconds_left < 0.0);
        self.visit.poll_files(&self.saves, &mut self.notices);
        self.poll_broken();
        if self.menus.is_empty() {
            let held = self.held();
            self.visit.advance(
                seconds,
                held,
                &self.preferences,
                &self.saves,
                &mut self.notices,
            );
            if self.visit.take_results() {
                self.shelf.refresh(&self.saves, &mut self.notices);
                self.open_menu(Page::Results);
            }
        }
        for complaint in self.visit.attempt.outputs.complaints.drain(..) {
            self.notices.warn(complaint);
        }
    }

    fn facts(&self) -> Facts<'_> {
        Facts {
            preferences: &self.preferences,
            shelf: &self.shelf,
            machine: self.machine,
            current: self.place_on_shelf(),
        }
    }

    fn held(&self) -> Held {
        let has_panel = self.visit.aids.has(Aid::Panel);
        let mut held = Held::default();
        for &key in &self.keys_down {
            if let Some(action) = self.preferences.keys.action(key)
                && self.spent_key != Some(key)
                && !(has_panel && Tuning::takes(key))
            {
                held.add(action);
            }
        }
        held
    }

    fn answer(&mut self, reply: Reply) {
        match reply {
            Reply::Nothing => return,
            // The level under the cursor is the title's backdrop.
            Reply::Moved(Choice::Play(index)) if self.is_on_title() => {
                self.open_listed(index);
            }
            Reply::Moved(_) => {}
            Reply::Picked(choice) => self.pick(choice),
            Reply::Turned(setting, notches) => {
                self.change(|preferences| setting.turn(preferences, notches))
            }
            Reply::Bound(action, key) => self.rebind(action, key),
        }
        self.notices.cues.push(Cue::Clicked);
    }

    fn pick(&mut self, choice: Choice) {
        match choice {
            Choice::Play(index) => {
                if self.open_listed(index) {
                    self.menus.clear();
                }
            }
            Choice::Open(page) => self.open_menu(page),
            Choice::Back => {
                self.menus.pop();
                self.forget_broken();
            }
            Choice::Respawn => self.resume_with(Order::Respawn),
            Choice::Restart => self.resume_with(Order::Restart),
            Choice::Title => self.open_title(Some(&self.asked_for().clone())),
            Choice::Quit => self.is_quitting = true,
            Choice::Change(setting) => self.change(|preferences| setting.turn(preferences, 1)),
            Choice::Reset(preset) => {
                let keys = match preset {
                    Preset::Qwerty => Bindings::default(),
                    Preset::Azerty => Bindings::azerty(),
                };
                self.change(|preferences| preferences.keys = keys);
                self.menus.pop();
            }
            Choice::Rebind(_) => {}
        }
    }

    fn open_menu(&mut self, page: Page) {
        self.flush();
        self.menus.push(Menu::new(page));
    }

    fn resume_with(&mut self, order: Order) {
        self.menus.clear();
        self.forget_broken();
        self.visit.attempt.order(order);
    }

    fn forget_broken(&mut self) {
        let is_on_title = self.is_on_title();
        self.broken
            .take_if(|broken| !broken.is_being_edited && !is_on_title);
    }

    fn change(&mut self, edit: impl FnOnce(&mut Preferences)) {
        self.saves
            .change_preferences(&mut self.preferences, edit, &mut self.notices);
    }

    fn rebind(&mut self, action: Action, key: Key) {
        if key == Key::OTHER || self.machine.reserved_keys.contains(&key.name()) {
            return self.notices.show("That key cannot be bound.");
        }
        let mut displaced = None;
        self.change(|preferences| displaced = preferences.keys.bind(action, key));
        if let Some(other) = displaced {
            let notice = format!(
                "\"{}\" had {}, and is now on {}.",
                other.label(),
                key.label(),
                self.preferences.keys.label(other)
            );
            self.notices.show(notice);
        }
    }

    /// Opens the title at the level that was `just_played`, or else at the first that has no record.
    fn open_title(&mut self, just_played: Option<&Origin>) {
        self.shelf.refresh(&self.saves, &mut self.notices);
        let index = just_played.and_then(|origin| self.shelf.place_of(origin));
        let index = index.unwrap_or(self.shelf.first_unplayed());
        let mut title = Menu::new(Page::Title);
        title.choose(Choice::Play(index), &self.facts());
        self.menus = vec![title];
        self.open_listed(index);
    }

    /// Opens an entry of the shelf. If it does not load, the current level goes on under its errors.
    fn open_listed(&mut self, index: usize) -> bool {
        let origin = self.shelf.listings[index].origin.clone();
        self.broken = self.open(origin, self.first_controller).err();
        self.broken.is_none()
    }

    /// Goes to the next level that loads, or the one before, with the same controller.
    fn step_level(&mut self, forward: bool) {
        let kind = self.visit.attempt.game().kind();
        self.shelf.list(self.saves.store());
        for origin in self.shelf.round_from(self.asked_for(), forward) {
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

    fn open(&mut self, origin: Origin, kind: Kind) -> Result<(), Broken> {
        let opened = self.saves.store().open(&origin);
        let level = match opened.level {
            Ok(level) => level,
            Err(errors) => {
                return Err(Broken {
                    origin,
                    errors,
                    watch: opened.watch,
                    is_being_edited: false,
                });
            }
        };
        let best = self.saves.record(&level, &mut self.notices);
        let mut game = Game::new(&level, kind, DEFAULT_RATE);
        game.tick = self.visit.attempt.game().tick;
        let mut attempt = Attempt::new(level, game, Vec::new());
        std::mem::swap(&mut attempt.outputs, &mut self.visit.attempt.outputs);
        attempt.outputs.end_recording();
        self.visit = Visit::new(origin, attempt, opened.watch, best);
        self.broken = None;
        self.show_first_aids();
        self.notices.cues.push(Cue::LevelOpened);
        Ok(())
    }

    fn poll_broken(&mut self) {
        let Some(broken) = &mut self.broken else {
            return;
        };
        match broken.watch.poll() {
            None => {}
            Some(Err(errors)) => broken.errors = errors,
            Some(Ok(level)) => {
                self.broken = None;
                self.shelf.reread(&self.saves, &mut self.notices);
                self.notices.show(format!("{} is mended", level.name));
            }
        }
    }

    fn show_first_aids(&mut self) {
        for &aid in &self.first_aids {
            self.visit.set_aid(aid, true);
        }
    }
}
