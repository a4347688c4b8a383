//! Drives the whole game by key presses, without a window.

use std::fs::File;
use std::time::{Duration, Instant};

use surefoot::cli::Disk;
use surefoot::collision::Point;
use surefoot::game::{Recording, Trace};
use surefoot::level::LevelOrigin;
use surefoot::play::{App, Key, LaunchOptions, Page, Press};

use crate::support::files::Folder;

const FRAME: f64 = 1.0 / 60.0;
/// How long a saved file may take to be noticed before a test gives up. It is no measure of speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// A flight of stairs straight ahead, and a goal at the top.
pub fn short_level(name: &str) -> String {
    format!(
        "name = '{name}'
        spawn = {{ at = [0, 0, 0] }}
        goal = {{ at = [0, 2, -8], radius = 2 }}
        box = [{{ from = [-50, -1, 50], to = [50, 0, -50] }}]
        stairs = [{{ at = [0, 0, -2], width = 40, steps = 8, rise = 0.25, run = 0.4, landing = 900 }}]"
    )
}

pub struct Harness {
    pub app: App,
}

impl Harness {
    /// Starts a game that keeps its files in `folder`.
    pub fn launch(folder: &Folder, launch: LaunchOptions) -> Self {
        let disk = Disk::within(&folder.path(""));
        let app = App::new(Box::new(disk), launch).unwrap();
        let mut harness = Self { app };
        harness.await_the_list();
        harness
    }

    /// Waits for the list of levels to be read, if a menu is open. No time passes in the game.
    pub fn await_the_list(&mut self) {
        let started = Instant::now();
        while self.page().is_some() && self.app.levels.is_reading() {
            assert!(started.elapsed() < PATIENCE, "gave up waiting for the list");
            std::thread::sleep(Duration::from_millis(1));
            self.app.advance(0.0);
        }
    }

    pub fn at_title(folder: &Folder) -> Self {
        Self::launch(folder, LaunchOptions::default())
    }

    /// Starts on the file `level.toml`, which is given this `text`.
    pub fn in_level(folder: &Folder, text: &str) -> Self {
        Self::launch(folder, Self::level(folder, text))
    }

    pub fn level(folder: &Folder, text: &str) -> LaunchOptions {
        LaunchOptions {
            origins: vec![LevelOrigin::File(folder.write("level.toml", text))],
            ..LaunchOptions::default()
        }
    }

    /// Writes the files `recording` and `trace` from now on.
    pub fn record(&mut self, folder: &Folder) {
        let file = |name| File::create(folder.path(name)).unwrap();
        let run = &mut self.app.session.run;
        run.outputs.recording = Some(Recording::new(file("recording"), run.game()).unwrap());
        run.outputs.trace = Some(Trace::new(file("trace"), run.game()).unwrap());
    }

    /// Taps each of these keys, a frame apart.
    pub fn tap(&mut self, names: &str) {
        for key in keys(names) {
            self.app.press(Press { key, repeat: false });
            self.app.advance(FRAME);
        }
    }

    /// Holds these keys, and no others, from now on.
    pub fn hold(&mut self, names: &str) {
        self.app.hold(keys(names));
    }

    /// Holds these keys for so many frames, and lets go.
    pub fn run(&mut self, names: &str, frames: usize) {
        self.hold(names);
        self.wait(frames);
        self.hold("");
    }

    /// Saves `text` as `level.toml`, and waits until the game has taken it.
    #[track_caller]
    pub fn edit(&mut self, folder: &Folder, text: &str) {
        folder.write("level.toml", text);
        self.until("the edit", |it| {
            it.app.session.run.level.source.text == text
        });
    }

    pub fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            self.app.advance(FRAME);
        }
    }

    /// Moves the cursor of the open menu to the row whose label holds `label`.
    #[track_caller]
    pub fn point_at(&mut self, label: &str) {
        self.await_the_list();
        let rows = self.app.rows(self.page().expect("a menu is open"));
        let wanted = rows.iter().position(|row| row.label.contains(label));
        let wanted = wanted.expect("the menu has such a row");
        while self.app.menus.last().unwrap().chosen != wanted {
            self.tap("Down");
        }
    }

    #[track_caller]
    pub fn pick(&mut self, label: &str) {
        self.point_at(label);
        self.tap("Enter");
    }

    /// Runs straight ahead until the results are up.
    #[track_caller]
    pub fn run_to_results(&mut self) {
        self.hold("W");
        self.wait(600);
        self.hold("");
        assert_eq!(self.page(), Some(Page::Results));
    }

    /// Plays on until something that another thread finds has come true.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(5));
            self.wait(1);
        }
    }

    pub fn page(&self) -> Option<Page> {
        self.app.menus.last().map(|menu| menu.page)
    }

    pub fn level_name(&self) -> &str {
        &self.app.session.run.level.name
    }

    pub fn feet(&self) -> Point {
        self.app.session.run.game().body.feet()
    }

    pub fn notices(&self) -> String {
        self.app.notices.texts().collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn is_told(&self, text: &str) {
        assert!(self.notices().contains(text), "{}", self.notices());
    }
}

fn keys(names: &str) -> Vec<Key> {
    let key = |name| match name {
        "Escape" => Key::Escape,
        _ => Key::named(name).expect("there is such a key"),
    };
    names.split_whitespace().map(key).collect()
}
