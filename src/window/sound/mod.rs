//! Sound effects are synthesised at start-up. The [`Speaker`] sends requests to play them, which
//! the [`Mixer`] serves on a desktop.

mod synth;

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use arrayvec::ArrayVec;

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

/// How long a change of volume takes, in seconds. A sudden one would click.
const VOLUME_LAG: f32 = 0.02;

struct Voice {
    effect: Effect,
    position: f32,
    pitch: f32,
    loudness: f32,
}

pub struct Mixer {
    sounds: Vec<Vec<f32>>,
    voices: ArrayVec<Voice, 24>,
    volume: f32,
    wanted_volume: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            sounds: Effect::all_samples(),
            voices: ArrayVec::new(),
            volume: 0.0,
            wanted_volume: 0.0,
        }
    }
}

impl Mixer {
    /// Starts a sound. If too many are playing it is left out, since cutting one short would click.
    pub fn play(&mut self, effect: Effect, pitch: f32, loudness: f32) {
        self.voices
            .try_push(Voice {
                effect,
                position: 0.0,
                pitch,
                loudness,
            })
            .ok();
    }

    /// Glides to a volume from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.wanted_volume = volume;
    }

    /// Writes the next samples, all between -1 and 1.
    pub fn fill(&mut self, out: &mut [f32]) {
        for sample in out {
            let mut sum = 0.0;
            self.voices.retain(|voice| {
                let index = voice.position as usize;
                let Some(&[this, next]) = self.sounds[voice.effect as usize].get(index..index + 2)
                else {
                    return false;
                };
                sum += (this + (next - this) * voice.position.fract()) * voice.loudness;
                voice.position += voice.pitch;
                true
            });
            self.volume += (self.wanted_volume - self.volume) / (VOLUME_LAG * SAMPLE_RATE);
            // Many sounds at once are squeezed, where clipping them would crackle.
            *sample = sum.tanh() * self.volume;
        }
    }
}
