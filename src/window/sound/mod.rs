//! Sound: synthesised at start-up, and played by whatever takes the [`Speaker`]'s requests.

mod mixer;
mod synth;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

pub use mixer::Mixer;
pub use synth::{Effect, SAMPLE_RATE};

pub enum Request {
    /// Starts an effect, with its pitch and its loudness multiplied by these.
    Play(Effect, f32, f32),
    /// From 0 to 1.
    Volume(f32),
}

/// The way to the speakers. With none, it takes requests and does nothing.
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
