//! Sound: synthesised at start-up, and played by whatever takes the [`Speaker`]'s requests.

mod mixer;
mod synth;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

pub use mixer::Mixer;
pub use synth::{Effect, SAMPLE_RATE};

/// What the game asks of the speakers.
pub enum Request {
    /// Starts a sound.
    Play {
        /// Which.
        effect: Effect,
        /// Times its own speed.
        pitch: f32,
        /// Times its own strength.
        loudness: f32,
    },
    /// Sets the strength of all, from 0 to 1.
    Volume(f32),
}

/// The way to the speakers. With none, it takes requests and does nothing.
pub struct Speaker {
    requests: SyncSender<Request>,
}

impl Speaker {
    /// A speaker, and where its requests arrive.
    pub fn new() -> (Self, Receiver<Request>) {
        let (requests, inbox) = sync_channel(64);
        (Self { requests }, inbox)
    }

    /// Plays `effect`, with its pitch and its loudness multiplied by these.
    pub fn play(&self, effect: Effect, pitch: f32, loudness: f32) {
        self.requests
            .try_send(Request::Play {
                effect,
                pitch,
                loudness,
            })
            .ok();
    }

    /// Sets the volume, from 0 to 100.
    pub fn set_volume(&self, volume: u32) {
        self.requests
            .try_send(Request::Volume((volume as f32 / 100.0).powi(2)))
            .ok();
    }
}
