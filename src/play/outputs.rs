//! Writes the recording and the trace during play.

use std::io;

use crate::game::{Recording, Trace};

/// A failure ends a file with a complaint, and play goes on.
#[derive(Default)]
pub struct Outputs {
    pub recording: Option<Recording>,
    pub trace: Option<Trace>,
    pub complaints: Vec<String>,
}

impl Outputs {
    pub fn record(&mut self, write: impl FnOnce(&mut Recording) -> io::Result<()>) {
        if let Some(Err(error)) = self.recording.as_mut().map(write) {
            self.recording = None;
            self.complaints
                .push(format!("The recording has stopped: {error}"));
        }
    }

    pub fn trace(&mut self, write: impl FnOnce(&mut Trace) -> io::Result<()>) {
        if let Some(Err(error)) = self.trace.as_mut().map(write) {
            self.trace = None;
            self.complaints
                .push(format!("The trace has stopped: {error}"));
        }
    }

    pub fn flush(&mut self) {
        self.record(Recording::flush);
    }

    /// Ends the recording, which is only true of the level that it was made in. The trace goes on.
    pub fn end_recording(&mut self) {
        self.flush();
        if self.recording.take().is_some() {
            self.complaints
                .push("The recording ends here, since the level has changed.".to_owned());
        }
    }
}
