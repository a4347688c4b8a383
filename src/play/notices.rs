//! Messages that show for about as long as they take to read.

use super::cue::Cue;

/// The most that are shown at once.
const MAX_NOTICES: usize = 3;
/// Characters read in a second.
const READING_SPEED: f64 = 15.0;

struct Notice {
    text: String,
    seconds_left: f64,
}

/// All that is on its way to the player: notices for the screen, and cues for the window.
#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    pub(super) cues: Vec<Cue>,
}

impl Notices {
    /// The texts on the screen, the oldest first.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|notice| notice.text.as_str())
    }

    pub(super) fn show(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.shown.retain(|notice| notice.text != text);
        if self.shown.len() == MAX_NOTICES {
            self.shown.remove(0);
        }
        let seconds_left = reading_time(&text);
        self.shown.push(Notice { text, seconds_left });
    }

    /// Shows trouble with a file, on the screen and in the terminal.
    pub(super) fn warn(&mut self, text: String) {
        self.cues.push(Cue::Warned(text.clone()));
        self.show(text);
    }

    /// Takes down the notices that begin with `start`.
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

pub(super) fn reading_time(text: &str) -> f64 {
    1.0 + text.len() as f64 / READING_SPEED
}
