//! Carrying out what is chosen in a menu.

use super::cursor::{Menu, Reply};
use super::pages::{Choice, Facts, Page, Preset, Row};
use crate::controller::Kind;
use crate::game::Order;
use crate::level::Origin;
use crate::play::action::Action;
use crate::play::bindings::Bindings;
use crate::play::key::Key;
use crate::play::notices::Cue;
use crate::play::preferences::Preferences;
use crate::play::state::Play;

impl Play {
    pub fn rows(&self, page: Page) -> Vec<Row> {
        page.rows(&self.facts())
    }

    /// Opens the title, from which each level starts with `controller`.
    pub fn go_to_title(&mut self, controller: Kind) {
        self.first_controller = controller;
        if !self.is_on_title() {
            self.pick(Choice::Title);
        }
    }

    pub(in crate::play) fn facts(&self) -> Facts<'_> {
        Facts {
            preferences: &self.preferences,
            shelf: &self.shelf,
            machine: self.machine,
            current: self.place_on_shelf(),
        }
    }

    pub(in crate::play) fn answer(&mut self, reply: Reply) {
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

    pub(in crate::play) fn open_menu(&mut self, page: Page) {
        self.flush();
        self.menus.push(Menu::new(page));
    }

    fn resume_with(&mut self, order: Order) {
        self.menus.clear();
        self.forget_broken();
        self.visit.attempt.order(order);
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
            let had = format!("\"{}\" had {}", other.label(), key.label());
            let notice = format!(
                "{had}, and is now on {}.",
                self.preferences.keys.label(other)
            );
            self.notices.show(notice);
        }
    }

    /// Opens the title at the level that was `just_played`, or else at the first that has no record.
    pub(in crate::play) fn open_title(&mut self, just_played: Option<&Origin>) {
        self.shelf.refresh(&self.saves, &mut self.notices);
        let index = just_played.and_then(|origin| self.shelf.place_of(origin));
        let index = index.unwrap_or(self.shelf.first_unplayed());
        let mut title = Menu::new(Page::Title);
        title.choose(Choice::Play(index), &self.facts());
        self.menus = vec![title];
        self.open_listed(index);
    }
}
