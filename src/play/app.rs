//! The whole application: the current level and the menus. It routes keys and elapsed time to them.

use super::action::{Action, ActionSet};
use super::aids::Aid;
use super::key::{Key, Press};
use super::level_list::LevelList;
use super::menu::{Choice, Click, Menu, MenuEvent, Page};
use super::notices::Notices;
use super::platform::{Graphics, Platform, Store, Watch};
use super::preferences::Preferences;
use super::run::Run;
use super::saves::Saves;
use super::session::LevelSession;
use super::tuning::Tuning;
use crate::controller::Kind;
use crate::game::{Command, Script};
use crate::level::LevelOrigin;
use crate::text::Diagnostics;

/// The most seconds between the two taps of a double tap.
const DOUBLE_TAP: f64 = 0.6;

#[derive(Default)]
pub struct LaunchOptions {
    /// The levels, in order; without any, the title.
    pub origins: Vec<LevelOrigin>,
    /// The controller, in the first level and in each that is picked from a menu.
    pub controller: Option<Kind>,
    /// Commands to play before the keyboard takes over.
    pub script: Script,
    /// The aids that each level opens with.
    pub show: Vec<Aid>,
    pub platform: Platform,
}

/// A level that was asked for and did not load. It is watched, so that its errors go when it is mended.
pub(super) struct Broken {
    pub origin: LevelOrigin,
    pub errors: Diagnostics,
    pub watch: Watch,
    /// Whether it is in an editor, and so stays the one that is asked for until another is.
    pub is_being_edited: bool,
}

pub struct App {
    pub session: LevelSession,
    /// The open menus, the one in front last. The level stands still while there are any.
    pub menus: Vec<Menu>,
    pub preferences: Preferences,
    pub levels: LevelList,
    pub notices: Notices,
    pub is_quitting: bool,
    pub(super) platform: Platform,
    pub(super) saves: Saves,
    pub(super) broken: Option<Broken>,
    keys_down: Vec<Key>,
    /// The key that last picked a menu's row, until it is let go. It does nothing in play.
    spent_key: Option<Key>,
    /// The digit that has just picked a level, and the seconds for which another tap of it is the same pick.
    double_tap: Option<(Key, f64)>,
    /// Whether the window has lost the focus and had no key or click since. The click that brings
    /// it back must not pick whatever row happens to be under the pointer.
    is_away: bool,
    /// The controller that the toggle swaps with corrected. It is minimal once that has been in
    /// use, since minimal has no key of its own.
    pub(super) toggled_with: Kind,
    pub(super) first_controller: Kind,
    pub(super) first_aids: Vec<Aid>,
}

impl App {
    /// Opens the first level, and the title over it if `launch` names none.
    pub fn new(store: Box<dyn Store>, launch: LaunchOptions) -> Result<Self, Diagnostics> {
        let wants_title = launch.origins.is_empty();
        let first = launch.origins.first().cloned();
        let origin = first.unwrap_or(LevelOrigin::BuiltIn(LevelList::LAB));
        let (loaded, watch) = store.open(&origin);
        let level = loaded?;
        let mut saves = Saves::new(store);
        let mut notices = Notices::default();
        let best = saves.record(&level, &mut notices);
        let game = launch.script.start(&level, launch.controller, None);
        let run = Run::new(level, game, launch.script.lines);
        let mut app = Self {
            levels: LevelList::new(&launch.origins, &*saves.store),
            session: LevelSession::new(origin, run, watch, best),
            menus: Vec::new(),
            preferences: saves.preferences(&mut notices),
            notices,
            is_quitting: false,
            platform: launch.platform,
            saves,
            broken: None,
            keys_down: Vec::new(),
            spent_key: None,
            double_tap: None,
            is_away: false,
            toggled_with: Kind::Naive,
            first_controller: launch.controller.unwrap_or_default(),
            first_aids: launch.show,
        };
        app.show_first_aids();
        if wants_title {
            app.open_title(None);
        } else {
            app.levels.refresh(&app.saves, &mut app.notices);
        }
        Ok(app)
    }

    /// Takes the default settings that suit `graphics`, which is known only once there is a window.
    /// What the settings file says stands.
    pub fn set_graphics(&mut self, graphics: Graphics) {
        self.saves.defaults = Preferences::defaults_for(graphics);
        self.preferences = self.saves.preferences(&mut self.notices);
    }

    pub fn is_paused(&self) -> bool {
        !self.menus.is_empty() || self.session.is_stopped()
    }

    /// Whether the level is only the title's backdrop.
    pub fn is_on_title(&self) -> bool {
        self.menus.first().is_some_and(|it| it.page == Page::Title)
    }

    pub fn pause(&mut self) {
        if self.menus.is_empty() {
            self.open_menu(Page::Pause);
        }
    }

    pub fn place_in_list(&self) -> Option<usize> {
        self.levels.place_of(&self.session.origin)
    }

    pub fn hold(&mut self, keys: Vec<Key>) {
        self.spent_key.take_if(|key| !keys.contains(key));
        self.keys_down = keys;
    }

    /// Pauses a run for the record when the player turns to another window. All else goes on, for an author's sake.
    pub fn lose_focus(&mut self) {
        self.is_away = true;
        if self.session.run.is_racing() && !self.session.is_waiting {
            self.pause();
        }
    }

    /// Takes a click in the window, which is `on_row` of the menu in front or else on nothing.
    pub fn click(&mut self, on_row: Option<Click>) {
        let was_away = std::mem::take(&mut self.is_away);
        if let Some(click) = on_row
            && let Some(mut menu) = self.menus.pop()
        {
            let event = menu.click(click, !was_away, &self.context());
            self.menus.push(menu);
            self.handle(event);
        }
    }

    pub fn press(&mut self, press: Press) {
        self.is_away = false;
        self.session.is_waiting = false;
        if self.session.run.game().kind() == Kind::Minimal {
            self.toggled_with = Kind::Minimal;
        }
        if let Some(mut menu) = self.menus.pop() {
            let event = menu.press(press, &self.context());
            self.menus.push(menu);
            if matches!(event, MenuEvent::Picked(_)) {
                self.spent_key = Some(press.key);
            }
            if matches!(event, MenuEvent::Picked(Choice::Play(_))) {
                self.double_tap = Some((press.key, DOUBLE_TAP));
            }
            return self.handle(event);
        }
        if self.double_tap.is_some_and(|(key, _)| key == press.key) {
            return;
        }
        if !press.repeat {
            self.session.skip_opening();
        }
        if self.session.demonstration.is_some() {
            if !press.repeat {
                self.session.demonstration = None;
                self.spent_key = Some(press.key);
            }
            return;
        }
        self.spent_key
            .take_if(|key| *key == press.key && !press.repeat);
        if self.session.aids.has(Aid::Panel) && Tuning::takes(press.key) {
            if let Some(toml) = self.session.tuning.press(press.key, &mut self.session.run) {
                self.copy("[player]", toml);
            }
            return;
        }
        let action = self.preferences.keys.action(press.key);
        if press.repeat && action != Some(Action::OneTick) {
            return;
        }
        match action {
            None if press.key == Key::Escape => self.open_menu(Page::Pause),
            None => {}
            Some(Action::Help) => self.open_menu(Page::Help),
            Some(Action::NextLevel) => self.ask_to_step_level(true),
            Some(Action::PreviousLevel) => self.ask_to_step_level(false),
            Some(Action::CopyPosition) => self.copy_position(),
            Some(Action::Restart) => self.restart(),
            Some(Action::Toggle) => self.toggle_controller(),
            Some(action) => {
                let held = self.held();
                self.session.press(action, held, &mut self.notices);
            }
        }
    }

    fn ask_to_step_level(&mut self, forward: bool) {
        if self.session.run.is_under_way() {
            self.open_menu(Page::LeaveRun { forward });
        } else {
            self.step_level(forward);
        }
    }

    /// The controller that the toggle key would switch to.
    pub fn toggle_target(&self) -> Kind {
        match self.session.run.game().kind() {
            Kind::Corrected if self.session.run.level.switching => Kind::Naive,
            Kind::Corrected => self.toggled_with,
            _ => Kind::Corrected,
        }
    }

    fn toggle_controller(&mut self) {
        let kind = self.toggle_target();
        self.session.switch_to(kind, &mut self.notices);
    }

    /// Starts the run over. In a level with a goal it also undoes any switch of controller, which
    /// would cost the new run its record too.
    pub(super) fn restart(&mut self) {
        let run = &mut self.session.run;
        if run.level.goal.is_some() && run.game().kind() != self.first_controller {
            run.command(Command::Switch(self.first_controller));
        }
        run.command(Command::Restart);
    }

    /// Whether this run sets no record, and a restart is all that it takes to make one that does.
    pub fn needs_restart(&self) -> bool {
        self.first_controller == Kind::Corrected && self.session.run.is_mended_by_restart()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.notices.advance(seconds);
        self.saves.advance(seconds, &mut self.notices);
        if let Some((_, seconds_left)) = &mut self.double_tap {
            *seconds_left -= seconds;
        }
        self.double_tap
            .take_if(|(_, seconds_left)| *seconds_left < 0.0);
        if let Some(save) = self.session.watch.poll() {
            self.take_save(save);
        }
        self.poll_broken();
        self.levels.poll(&self.saves, &mut self.notices);
        if self.menus.is_empty() {
            let held = self.held();
            self.session.advance(
                seconds,
                held,
                &self.preferences,
                &mut self.saves,
                &mut self.notices,
            );
            if self.session.take_results() {
                self.update_listing();
                self.open_menu(Page::Results);
            }
        }
        self.advance_cinematic(seconds);
        for complaint in self.session.run.outputs.complaints.drain(..) {
            self.notices.warn(complaint);
        }
    }

    fn advance_cinematic(&mut self, seconds: f64) {
        if self.preferences.reduced_motion {
            self.session.skip_opening();
        }
        let are_results_shown = self
            .menus
            .first()
            .is_some_and(|it| it.page == Page::Results);
        if self.menus.is_empty() || are_results_shown {
            self.session.advance_cinematic(seconds, are_results_shown);
        }
    }

    fn held(&self) -> ActionSet {
        let has_panel = self.session.aids.has(Aid::Panel);
        let mut held = ActionSet::default();
        for &key in &self.keys_down {
            if let Some(action) = self.preferences.keys.action(key)
                && self.spent_key != Some(key)
                && !(has_panel && Tuning::takes(key))
            {
                held.insert(action);
            }
        }
        held
    }
}
