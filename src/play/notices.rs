//! Queues the events for the window, and the notices and signs that stay on screen long enough to
//! be read.

use crate::collision::Point;
use crate::controller::Kind;
use crate::game::Event;
use crate::level::Sign;

const MAX_NOTICES: usize = 3;
const READING_SPEED: f64 = 15.0;
const READING_DISTANCE: f64 = 3.2;
/// The most seconds for which a sign that was run past stays on the screen.
const MAX_LINGER: f64 = 8.0;

struct Notice {
    text: String,
    seconds_left: f64,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    pub events: Vec<AppEvent>,
}

impl Notices {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|notice| notice.text.as_str())
    }

    pub fn show(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.shown.retain(|notice| notice.text != text);
        if self.shown.len() == MAX_NOTICES {
            self.shown.remove(0);
        }
        let seconds_left = reading_time(&text);
        self.shown.push(Notice { text, seconds_left });
    }

    /// Shows trouble with a file, on the screen and in the terminal. While it is on the screen, the
    /// terminal is not told again.
    pub(super) fn warn(&mut self, text: String) {
        if !self.texts().any(|shown| shown == text) {
            self.events.push(AppEvent::Warned(text.clone()));
        }
        self.show(text);
    }

    pub(super) fn withdraw(&mut self, start: &str) {
        self.shown.retain(|notice| !notice.text.starts_with(start));
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        for notice in &mut self.shown {
            notice.seconds_left -= seconds;
        }
        self.shown.retain(|notice| notice.seconds_left > 0.0);
    }
}

fn reading_time(text: &str) -> f64 {
    1.0 + text.len() as f64 / READING_SPEED
}

#[derive(Clone, Debug, PartialEq)]
pub enum AppEvent {
    Game(Event),
    Clicked,
    Switched(Kind),
    LevelOpened,
    LevelEdited,
    /// This text is for the clipboard, and for the terminal if there is one.
    Copied(String),
    /// This notice is about a file, so the terminal should have it too.
    Warned(String),
}

/// The nearest sign, or the last one until there has been time to read it.
#[derive(Default)]
pub struct SignReader {
    pub sign: Option<usize>,
    seconds_left: f64,
}

impl SignReader {
    pub(super) fn update(&mut self, signs: &[Sign], feet: Point, seconds: f64) {
        let distance = |index: usize| (signs[index].spot.at - feet).norm();
        let nearest = (0..signs.len())
            .filter(|&index| distance(index) < READING_DISTANCE)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        self.seconds_left -= seconds;
        match nearest {
            Some(index) if nearest != self.sign => {
                self.sign = nearest;
                self.seconds_left = reading_time(&signs[index].text).min(MAX_LINGER);
            }
            None if self.seconds_left <= 0.0 => self.sign = None,
            _ => {}
        }
    }
}
