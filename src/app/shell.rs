//! The whole game: a session, the menus over it, and the way from one level to the next.

use std::io::Write;

use macroquad::prelude::*;

use super::gfx::{Lens, Renderer};
use super::hud;
use super::keys::{Action, Held, Press};
use super::lab::{Aid, Panel};
use super::menu::{self, Choice, Context, Listing, Menu, Outcome, Page};
use super::reload::Watcher;
use super::run::{Outputs, Run};
use super::saves::{Saves, Settings};
use super::session::{Session, first_warning};
use super::sound::{Effect, Speaker};
use super::ui::{INK, MARGIN, Type, Ui};
use crate::collision::up;
use crate::controller::Kind;
use crate::game::{DEFAULT_RATE, Game, heading};
use crate::level::{BUILT_IN, Level, Origin};

/// Seconds between reaching the goal and seeing the results.
const CELEBRATION: f64 = 1.2;

/// All that the window holds.
pub struct Shell {
    pub session: Session,
    pub settings: Settings,
    /// The open menus, the one in front last. Play stands still while there are any.
    menus: Vec<Menu>,
    listings: Vec<Listing>,
    /// The level that the game was started on, if that is not one of its own. It follows them in the round of levels.
    guest: Option<Origin>,
    /// Messages, each with the seconds that it has left.
    notices: Vec<(String, f64)>,
    saves: Saves,
    speaker: Speaker,
    renderer: Renderer,
    ui: Ui,
    pub quitting: bool,
}

impl Shell {
    pub fn new(
        session: Session,
        settings: Settings,
        saves: Saves,
        renderer: Renderer,
        ui: Ui,
    ) -> Self {
        let speaker = Speaker::open();
        speaker.set_volume(settings.volume);
        let menus = Vec::new();
        let listings = Vec::new();
        let notices = Vec::new();
        let mut shell = Self {
            session,
            settings,
            menus,
            listings,
            guest: None,
            notices,
            saves,
            speaker,
            renderer,
            ui,
            quitting: false,
        };
        shell.guest = shell
            .current()
            .is_none()
            .then(|| shell.session.origin.clone());
        first_warning(&shell.session.run.level)
            .into_iter()
            .for_each(|warning| shell.notify(warning));
        shell
    }

    /// Whether the picture would stand still if no key were pressed.
    pub fn is_paused(&self) -> bool {
        !self.menus.is_empty() || self.session.lab.has(Aid::Freeze)
    }

    /// Opens the title at the level being played, or else at the first that has no record.
    pub fn open_title(&mut self, at_current: bool) {
        self.list_levels();
        let unplayed = (1..BUILT_IN.len()).find(|&index| self.listings[index].best.is_none());
        let index = self
            .current()
            .filter(|_| at_current)
            .or(unplayed)
            .unwrap_or(1);
        self.menus = vec![Menu::title(index)];
        self.load(index, Kind::Corrected);
    }

    pub fn press(&mut self, Press { key, repeat }: Press) {
        let context = Context {
            settings: &self.settings,
            listings: &self.listings,
            current: self.current(),
        };
        if let Some(menu) = self.menus.last_mut() {
            match menu.press(key, repeat, &context) {
                Outcome::Nothing => return,
                Outcome::Moved => {
                    // The level under the cursor is the title's backdrop.
                    if let (Page::Title, Choice::Play(index)) = (menu.page, menu.choice(&context)) {
                        self.load(index, Kind::Corrected);
                    }
                }
                Outcome::Picked(choice, by) => self.pick(choice, by),
                Outcome::Bound(action, key) if self.settings.keys.bind(action, key) => {
                    self.saves.save_settings(&self.settings)
                }
                Outcome::Bound(..) => self.notify("That key cannot be bound.".to_owned()),
            }
            return self.speaker.play(Effect::Blip, 1.0, 1.0);
        }

        if self.session.lab.has(Aid::Panel) && Panel::KEYS.contains(&key) {
            if let Some(toml) = self.session.lab.panel.press(key, &mut self.session.run) {
                miniquad::window::clipboard_set(&toml);
                std::io::stdout().write_all(toml.as_bytes()).ok();
                self.notify("Copied [player] to the clipboard and the terminal".to_owned());
            }
            return;
        }

        match self.settings.keys.action(key) {
            _ if key == KeyCode::Escape && !repeat => self.pick(Choice::Open(Page::Pause), 1),
            Some(Action::Help | Action::NextLevel | Action::PreviousLevel) if repeat => {}
            Some(Action::Help) => self.pick(Choice::Open(Page::Help), 1),
            Some(Action::NextLevel) => self.step_level(1),
            Some(Action::PreviousLevel) => self.step_level(-1),
            Some(action) => self
                .session
                .press(action, repeat, self.held(), &self.speaker),
            None => {}
        }
    }

    fn pick(&mut self, choice: Choice, by: i32) {
        let before = self.settings.clone();
        match choice {
            Choice::Play(index) => {
                if self.load(index, Kind::Corrected) {
                    self.menus.clear();
                }
            }
            Choice::Open(page) => {
                self.session.run.outputs.flush();
                self.menus.push(Menu::new(page));
            }
            Choice::Back => drop(self.menus.pop()),
            Choice::Respawn | Choice::Restart => {
                self.menus.clear();
                let action = if choice == Choice::Respawn {
                    Action::Respawn
                } else {
                    Action::Restart
                };
                self.session
                    .press(action, false, Held::default(), &self.speaker);
            }
            Choice::Title => self.open_title(true),
            Choice::Quit => self.quitting = true,
            Choice::Change(setting) => setting.turn(&mut self.settings, by),
            Choice::Layout { azerty } => self.settings.keys = menu::layout(azerty),
            Choice::Rebind(_) => {}
        }
        if self.settings != before {
            self.speaker.set_volume(self.settings.volume);
            self.saves.save_settings(&self.settings);
        }
        if self.settings.full_screen != before.full_screen {
            set_fullscreen(self.settings.full_screen);
        }
    }

    /// Lets `seconds` of real time pass.
    pub fn advance(&mut self, seconds: f64) {
        let reloaded = self.session.poll_files(&mut self.saves);
        if self.menus.is_empty() {
            self.session.advance(
                seconds,
                self.held(),
                &self.settings,
                &self.speaker,
                &mut self.saves,
            );
            let is_scripted = self.session.run.is_scripted();
            if let Some(finish) = self
                .session
                .finish
                .as_mut()
                .filter(|it| it.age > CELEBRATION && !it.shown && !is_scripted)
            {
                finish.shown = true;
                self.list_levels();
                self.pick(Choice::Open(Page::Results), 1);
            }
        }
        self.notices.retain_mut(|(_, left)| {
            *left -= seconds;
            *left > 0.0
        });
        for notice in [
            std::mem::take(&mut self.saves.notices),
            std::mem::take(&mut self.session.run.outputs.notices),
        ]
        .concat()
        {
            writeln!(std::io::stderr(), "warning: {notice}").ok();
            self.notify(notice);
        }
        // The errors of a later save take the place of an earlier one's notice.
        self.notices
            .retain(|(notice, _)| self.session.errors.is_none() || !notice.starts_with("Reloaded"));
        reloaded.into_iter().for_each(|notice| self.notify(notice));
    }

    pub fn draw(&mut self) {
        let current = self.current();
        let ui = &mut self.ui;
        let session = &mut self.session;
        ui.begin();
        let on_title = self
            .menus
            .first()
            .is_some_and(|menu| menu.page == Page::Title);
        let lens = if on_title {
            portrait(&session.run.level, ui.size)
        } else {
            session.view.lens(ui.size)
        };
        let rival = Session::rival(&session.best, &self.settings);
        session.view.draw(
            &mut self.renderer,
            &session.run,
            rival,
            lens,
            &self.settings,
            session.lab.has(Aid::Probes),
        );
        match self.menus.last() {
            Some(menu) => {
                menu.draw(
                    ui,
                    &Context {
                        settings: &self.settings,
                        listings: &self.listings,
                        current,
                    },
                    session,
                );
                session
                    .errors
                    .iter()
                    .for_each(|errors| hud::show_errors(ui, errors, MARGIN, ui.size.y / 3.0));
            }
            None => hud::draw(ui, session, &lens, &self.settings.keys),
        }

        // Between the columns, or on the title beside the list.
        let width = ui.size.x - 2.0 * (hud::COLUMN + 2.0 * MARGIN);
        let middle = ui.size.x / 2.0 + if on_title { 240.0 } else { 0.0 };
        let mut top = if self.menus.is_empty() { 80.0 } else { MARGIN };
        for (notice, _) in &self.notices {
            let lines = ui.wrap(notice, Type::Small, width - 24.0);
            let widest = lines
                .iter()
                .map(|line| ui.width(line, Type::Small))
                .fold(0.0, f32::max)
                + 24.0;
            let rect = Rect::new(
                middle - widest / 2.0,
                top,
                widest,
                lines.len() as f32 * Type::Small.line() + 14.0,
            );
            let at = ui.panel(rect);
            ui.lines(&lines, at, Type::Small, INK);
            top = rect.bottom() + MARGIN / 2.0;
        }
        self.renderer.close_frame();
    }

    fn held(&self) -> Held {
        Held::now(&self.settings.keys, !self.session.lab.has(Aid::Panel))
    }

    /// Shows a message for about as long as it takes to read.
    fn notify(&mut self, notice: String) {
        self.notices.retain(|(known, _)| *known != notice);
        self.notices.drain(..self.notices.len().saturating_sub(2));
        let seconds = 1.0 + notice.len() as f64 / 15.0;
        self.notices.push((notice, seconds));
    }

    /// Which entry of [`BUILT_IN`] is being played, if any.
    fn current(&self) -> Option<usize> {
        match &self.session.origin {
            Origin::BuiltIn(index) => Some(*index),
            Origin::File(path) => BUILT_IN.iter().position(|(name, _)| {
                path.file_stem()
                    .is_some_and(|stem| stem.eq_ignore_ascii_case(name))
                    && path.parent().is_some_and(|it| it.ends_with("levels"))
            }),
        }
    }

    /// Goes this many places on in the list of levels, with the same controller.
    fn step_level(&mut self, by: isize) {
        let count = BUILT_IN.len() + usize::from(self.guest.is_some());
        let index =
            (self.current().unwrap_or(BUILT_IN.len()) + count).saturating_add_signed(by) % count;
        self.load(index, self.session.run.game().kind());
    }

    /// Starts an entry of [`BUILT_IN`], or the guest after them. If it does not load, the current level goes on under the errors.
    fn load(&mut self, index: usize, kind: Kind) -> bool {
        let origin = self
            .guest
            .clone()
            .filter(|_| index == BUILT_IN.len())
            .unwrap_or_else(|| Origin::listed(index));
        let loaded = Watcher::load(&origin).map_err(|errors| self.session.errors = Some(errors));
        let Ok((level, watcher)) = loaded else {
            return false;
        };
        let mut outputs: Outputs = std::mem::take(&mut self.session.run.outputs);
        outputs.end_recording();
        let mut game = Game::new(&level, kind, DEFAULT_RATE);
        game.tick = self.session.run.game().tick;
        let session = Session::new(
            origin,
            Run::new(level, game, Vec::new(), outputs),
            watcher,
            &mut self.saves,
        );
        std::mem::replace(&mut self.session, session).view.close();
        true
    }

    fn list_levels(&mut self) {
        let listing = |index: usize| match Origin::listed(index).load() {
            Ok(level) => {
                let best = self
                    .saves
                    .record(&level)
                    .map(|record| (record.seconds, record.coins));
                Listing {
                    name: level.name,
                    about: level.about,
                    par: level.par,
                    coins: level.coins.len(),
                    best,
                }
            }
            Err(_) => Listing {
                name: BUILT_IN[index].0.to_owned(),
                ..Listing::default()
            },
        };
        self.listings = (0..BUILT_IN.len()).map(listing).collect();
    }
}

/// A view of a whole level from behind its start, in the part of the window that the title's list leaves free.
fn portrait(level: &Level, screen: Vec2) -> Lens {
    let places = || {
        level
            .coins
            .iter()
            .chain(level.signs.iter().map(|sign| &sign.spot))
            .chain(level.goal.iter().map(|goal| &goal.spot))
    };
    let [low, high] = places().fold([level.spawn.at; 2], |[low, high], spot| {
        [low.inf(&spot.at), high.sup(&spot.at)]
    });
    let centre = nalgebra::center(&low, &high);
    let radius = ((high - low).norm() / 2.0).max(10.0);
    let yaw = crate::game::yaw_of(centre - level.spawn.at) + 35.0;
    let eye = centre - heading(yaw) * radius * 1.7 + up(radius * 0.7);
    Lens::new(eye, centre + heading(yaw + 90.0) * radius * 0.62, screen)
}
