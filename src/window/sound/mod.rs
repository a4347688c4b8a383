//! Sound effects are synthesised at start-up. The [`Speaker`] sends requests to play them, which
//! the mixer serves on a desktop, and the page's script in a browser.

mod synth;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

pub use synth::{Effect, SAMPLE_RATE};

pub enum Request {
    /// Starts an effect, with its pitch and its loudness multiplied by these.
    Play(Effect, f32, f32),
    /// From 0 to 1.
    Volume(f32),
}

/// Sends requests to the audio output. If there is no output, the requests are dropped.
pub struct Speaker {
    requests: SyncSender<Request>,
}

impl Speaker {
    pub fn new() -> (Self, Receiver<Request>) {
        let (requests, inbox) = sync_channel(64);
        (Self { requests }, inbox)
    }

    pub fn play(&self, effect: Effect, pitch: f32, loudness: f32) {
        let request = Request::Play(effect, pitch, loudness);
        self.requests.try_send(request).ok();
    }

    /// From 0 to 100.
    pub fn set_volume(&self, volume: u32) {
        let gain = (volume as f32 / 100.0).powi(2);
        self.requests.try_send(Request::Volume(gain)).ok();
    }
}
