//! The title, the pause menu, the results and the settings. Each is a list of rows, operated with
//! keys or clicks.

mod choices;
mod pages;

pub use pages::{Choice, Page, Preset, Row};

use crate::level::BUILT_IN;
use crate::play::action::Action;
use crate::play::bindings::Bindings;
use crate::play::key::{Key, Press};
use crate::play::level_list::LevelList;
use crate::play::preferences::Setting;
use pages::{LAB_KEY, MenuContext};

pub struct Menu {
    pub page: Page,
    pub chosen: usize,
    /// Whether the next key is to be bound to the chosen action.
    pub is_listening: bool,
}

/// A click on a row of the menu in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Click {
    pub row: usize,
    /// Whether it is on the arrow that turns a setting down.
    pub is_on_left_arrow: bool,
}

pub enum MenuEvent {
    Nothing,
    Moved(Choice),
    Picked(Choice),
    /// A setting is to go up or down by so many notches.
    Turned(&'static Setting, i32),
    Bound(Action, Key),
}

impl Menu {
    pub(super) fn new(page: Page) -> Self {
        Self {
            page,
            chosen: 0,
            is_listening: false,
        }
    }

    pub(super) fn choose(&mut self, choice: Choice, context: &MenuContext) {
        let rows = self.page.rows(context);
        let index = rows.iter().position(|row| row.choice == choice);
        self.chosen = index.unwrap_or(self.chosen);
    }

    pub(super) fn press(&mut self, press: Press, context: &MenuContext) -> MenuEvent {
        let rows = self.page.rows(context);
        let choice = rows[self.chosen].choice;
        if self.is_listening
            && let Choice::Rebind(action) = choice
        {
            return self.listen(action, press);
        }
        if let Some(index) = self.level_for(press) {
            return MenuEvent::Picked(Choice::Play(index));
        }
        let bindings = &context.preferences.keys;
        match (self.arrow(press, bindings), choice) {
            (Some(Key::Up), _) => self.chosen = (self.chosen + rows.len() - 1) % rows.len(),
            (Some(Key::Down), _) => self.chosen = (self.chosen + 1) % rows.len(),
            (Some(Key::Left), Choice::Change(setting)) => return MenuEvent::Turned(setting, -1),
            (Some(Key::Right), Choice::Change(setting)) => return MenuEvent::Turned(setting, 1),
            _ if press.repeat => return MenuEvent::Nothing,
            _ if self.is_select(press.key, bindings) => return self.pick(choice),
            _ if press.key == Key::Escape && self.page == Page::Title => {
                self.choose(Choice::Quit, context)
            }
            _ => {
                let choice = self.shortcut(press.key, bindings);
                return choice.map_or(MenuEvent::Nothing, MenuEvent::Picked);
            }
        }
        MenuEvent::Moved(rows[self.chosen].choice)
    }

    /// Moves the cursor to the clicked row, and picks it if `may_pick`.
    pub(super) fn click(
        &mut self,
        click: Click,
        may_pick: bool,
        context: &MenuContext,
    ) -> MenuEvent {
        let rows = self.page.rows(context);
        let Some(row) = rows.get(click.row) else {
            return MenuEvent::Nothing;
        };
        self.chosen = click.row;
        self.is_listening = false;
        match row.choice {
            choice if !may_pick => MenuEvent::Moved(choice),
            Choice::Change(setting) if click.is_on_left_arrow => MenuEvent::Turned(setting, -1),
            choice => self.pick(choice),
        }
    }

    fn pick(&mut self, choice: Choice) -> MenuEvent {
        self.is_listening = matches!(choice, Choice::Rebind(_));
        MenuEvent::Picked(choice)
    }

    /// The level that a key opens from the title, which shows these keys beside their rows.
    fn level_for(&self, press: Press) -> Option<usize> {
        if self.page != Page::Title || press.repeat {
            return None;
        }
        if press.key == LAB_KEY {
            return Some(LevelList::LAB);
        }
        let digit = press.key.label().parse().ok();
        digit.filter(|digit| (1..BUILT_IN.len()).contains(digit))
    }

    fn listen(&mut self, action: Action, press: Press) -> MenuEvent {
        if press.repeat {
            return MenuEvent::Nothing;
        }
        self.is_listening = false;
        if press.key == Key::Escape {
            MenuEvent::Nothing
        } else {
            MenuEvent::Bound(action, press.key)
        }
    }

    /// The arrow that a key stands for. The arrows and Enter work whatever they are bound to, so that no binding can lock
    /// the player out.
    fn arrow(&self, press: Press, bindings: &Bindings) -> Option<Key> {
        // A player who is still running when the results appear must not move the cursor by accident.
        let may_be_steering = press.repeat || !press.key.is_arrow();
        if (self.page == Page::Results && may_be_steering) || press.key == Key::Enter {
            return None;
        }
        if press.key.is_arrow() {
            return Some(press.key);
        }
        match bindings.action(press.key)? {
            Action::Forward => Some(Key::Up),
            Action::Back => Some(Key::Down),
            Action::Left => Some(Key::Left),
            Action::Right => Some(Key::Right),
            _ => None,
        }
    }

    fn is_select(&self, key: Key, bindings: &Bindings) -> bool {
        // A jump for joy at the goal must not skip the results.
        let may_be_jump = self.page == Page::Results && bindings.action(key) == Some(Action::Jump);
        [Key::Enter, Key::KpEnter, Key::Space].contains(&key) && !may_be_jump
    }

    pub fn select_key(&self, bindings: &Bindings) -> Key {
        if self.is_select(Key::Enter, bindings) {
            Key::Enter
        } else {
            Key::Space
        }
    }

    /// What a key does wherever the cursor is.
    fn shortcut(&self, key: Key, bindings: &Bindings) -> Option<Choice> {
        match (self.page, bindings.action(key)) {
            _ if key == Key::Escape => Some(Choice::Back),
            (Page::Help, Some(Action::Help)) => Some(Choice::Back),
            (_, Some(Action::Help)) => Some(Choice::Open(Page::Help)),
            (Page::Pause | Page::Results, Some(Action::Restart)) => Some(Choice::Restart),
            _ => None,
        }
    }
}
