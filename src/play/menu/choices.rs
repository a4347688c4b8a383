//! Carries out the player's choice in a menu.

use super::pages::{Choice, MenuContext, Page, Preset, Row};
use super::{Menu, MenuEvent};
use crate::controller::Kind;
use crate::game::Command;
use crate::level::LevelOrigin;
use crate::play::action::Action;
use crate::play::app::App;
use crate::play::bindings::Bindings;
use crate::play::key::Key;
use crate::play::notices::AppEvent;
use crate::play::preferences::Preferences;

impl App {
    pub fn rows(&self, page: Page) -> Vec<Row> {
        page.rows(&self.context())
    }

    /// Opens the title, from which each level starts with `controller`.
    pub fn go_to_title(&mut self, controller: Kind) {
        self.first_controller = controller;
        self.toggled_with = Kind::Naive;
        if !self.is_on_title() {
            self.pick(Choice::Title);
        }
    }

    pub(in crate::play) fn context(&self) -> MenuContext<'_> {
        MenuContext {
            preferences: &self.preferences,
            levels: &self.levels,
            platform: self.platform,
            current: self.place_in_list(),
        }
    }

    pub(in crate::play) fn handle(&mut self, event: MenuEvent) {
        match event {
            MenuEvent::Nothing => return,
            // The level under the cursor is the title's backdrop.
            MenuEvent::Moved(Choice::Play(index)) if self.is_on_title() => {
                self.open_listed(index);
            }
            MenuEvent::Moved(_) => {}
            MenuEvent::Picked(choice) => self.pick(choice),
            MenuEvent::Turned(setting, notches) => {
                self.change(|preferences| setting.turn(preferences, notches))
            }
            MenuEvent::Bound(action, key) => self.rebind(action, key),
        }
        self.notices.events.push(AppEvent::Clicked);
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
            Choice::Respawn => {
                self.resume();
                self.session.run.command(Command::Respawn);
            }
            Choice::Restart => {
                self.resume();
                self.restart();
            }
            Choice::StepLevel { forward } => {
                self.resume();
                self.step_level(forward);
            }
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

    pub(in crate::play) fn open_menu(&mut self, page: Page) {
        self.session.run.outputs.flush();
        self.menus.push(Menu::new(page));
    }

    fn resume(&mut self) {
        self.menus.clear();
        self.forget_broken();
    }

    fn change(&mut self, edit: impl FnOnce(&mut Preferences)) {
        self.saves
            .change_preferences(&mut self.preferences, edit, &mut self.notices);
    }

    fn rebind(&mut self, action: Action, key: Key) {
        if key == Key::Other || self.platform.reserved_keys.contains(&key) {
            return self.notices.show("That key cannot be bound.");
        }
        let mut displaced = None;
        self.change(|preferences| displaced = preferences.keys.bind(action, key));
        if let Some(other) = displaced {
            let had = format!("\"{}\" had {}", other.label(), key.label());
            let notice = format!(
                "{had}, and is now on {}.",
                self.preferences.keys.label(other)
            );
            self.notices.show(notice);
        }
    }

    /// Opens the title at the level that was `just_played`, or else at the first that has no record.
    pub(in crate::play) fn open_title(&mut self, just_played: Option<&LevelOrigin>) {
        self.levels.refresh(&self.saves, &mut self.notices);
        let index = just_played.and_then(|origin| self.levels.place_of(origin));
        let index = index.unwrap_or(self.levels.first_unplayed());
        let mut title = Menu::new(Page::Title);
        title.choose(Choice::Play(index), &self.context());
        self.menus = vec![title];
        self.open_listed(index);
    }
}
