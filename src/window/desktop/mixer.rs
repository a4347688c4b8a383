//! Mixes the sound effects that are playing into one stream of samples.
//!
//! maudio has an engine that mixes, but it has no limiter, so many sounds at once would clip.

use arrayvec::ArrayVec;

use crate::window::sound::{Effect, SAMPLE_RATE};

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

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    fn mixer() -> Mixer {
        let mut mixer = Mixer::default();
        mixer.set_volume(1.0);
        assert!(render(&mut mixer, 0.5).iter().all(|&sample| sample == 0.0));
        mixer
    }

    fn render(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
        let mut samples = vec![f32::NAN; (seconds * SAMPLE_RATE) as usize];
        for block in samples.chunks_mut(333) {
            mixer.fill(block);
        }
        samples
    }

    fn peak(samples: &[f32]) -> f32 {
        samples
            .iter()
            .map(|sample| sample.abs())
            .fold(0.0, f32::max)
    }

    /// The sharpest corner in the wave, which is what is heard as a click.
    fn sharpest(samples: &[f32]) -> f32 {
        samples
            .windows(3)
            .map(|it| (it[0] - 2.0 * it[1] + it[2]).abs())
            .fold(0.0, f32::max)
    }

    #[test]
    fn each_sound_is_audible_and_swells_from_silence_and_dies_back_to_it() {
        for &effect in Effect::VARIANTS {
            let mut mixer = mixer();
            mixer.play(effect, 1.0, 1.0);
            let samples = render(&mut mixer, 3.0);
            let end = samples.iter().rposition(|&sample| sample != 0.0).unwrap();
            assert!(
                (0.1..0.9).contains(&peak(&samples)),
                "{effect:?} peaks at {}",
                peak(&samples)
            );
            assert!(
                peak(&samples[..4]) < 0.005
                    && peak(&samples[end - 50..]) < 0.001
                    && end < 2 * 44_100,
                "{effect:?}"
            );
        }
    }

    #[test]
    fn sounds_that_overlap_and_a_change_of_volume_make_no_click() {
        let mut mixer = mixer();
        let mut samples = Vec::new();
        for (index, effect) in [
            Effect::Goal,
            Effect::Coin,
            Effect::Jump,
            Effect::Coin,
            Effect::Checkpoint,
            Effect::Fall,
        ]
        .into_iter()
        .enumerate()
        {
            mixer.play(effect, 1.0, 1.0);
            mixer.set_volume(if index == 3 { 0.0 } else { 1.0 });
            samples.extend(render(&mut mixer, 0.037));
        }
        assert!(
            peak(&samples) > 0.3 && sharpest(&samples) < 0.04,
            "{}",
            sharpest(&samples)
        );
    }

    #[test]
    fn a_hundred_sounds_at_once_stay_in_range_and_zero_volume_is_silence() {
        let mut mixer = mixer();
        for _ in 0..100 {
            mixer.play(Effect::Goal, 1.3, 1.0);
        }
        assert!(
            render(&mut mixer, 0.3)
                .iter()
                .all(|sample| sample.abs() <= 1.0)
        );
        mixer.set_volume(0.0);
        assert!(peak(&render(&mut mixer, 0.4)[15_000..]) < 1e-5);
    }
}
