//! Synthesises each sound effect from a few tone sweeps and noise bursts.

use std::f32::consts::TAU;

use strum::VariantArray;

/// Samples a second.
pub const SAMPLE_RATE: f32 = 44_100.0;
/// Each note swells over this many seconds. Starting at full strength would click.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Effect {
    Step,
    Jump,
    Land,
    Coin,
    Checkpoint,
    Goal,
    Fall,
    Blip,
    Switch,
}

impl Effect {
    /// The samples of every effect, in the order of the variants.
    pub fn all_samples() -> Vec<Vec<f32>> {
        Self::VARIANTS.iter().map(|it| it.samples()).collect()
    }

    pub fn samples(self) -> Vec<f32> {
        let mut track = Track::default();
        match self {
            Self::Step => track
                .noise(0.07, 0.12, 0.5)
                .glide(0.0, 0.06, [170.0, 110.0], 0.14),
            Self::Jump => track.glide(0.0, 0.18, [290.0, 620.0], 0.3),
            Self::Land => track
                .noise(0.16, 0.06, 0.9)
                .glide(0.0, 0.15, [130.0, 55.0], 0.5),
            Self::Coin => track.tune(&[14, 19], 0.06, 0.3),
            Self::Checkpoint => track.tune(&[3, 7, 10, 15], 0.07, 0.45),
            Self::Goal => track.tune(&[-2, 3, 7, 10, 7, 10, 15, 19], 0.1, 1.1),
            Self::Fall => track.glide(0.0, 0.4, [480.0, 110.0], 0.35),
            Self::Blip => track.glide(0.0, 0.06, [620.0, 660.0], 0.18),
            Self::Switch => track
                .noise(0.1, 0.35, 0.25)
                .glide(0.0, 0.1, [440.0, 880.0], 0.22)
                .glide(0.06, 0.2, [1320.0, 1320.0], 0.14),
        };
        track.0
    }
}

#[derive(Default)]
struct Track(Vec<f32>);

impl Track {
    /// Adds `wave`, which is given the share of the note that has passed, swelling from silence and dying to it.
    fn note(&mut self, start: f32, seconds: f32, mut wave: impl FnMut(f32) -> f32) -> &mut Self {
        let first = (start * SAMPLE_RATE) as usize;
        let count = (seconds * SAMPLE_RATE) as usize;
        self.0.resize(self.0.len().max(first + count + 1), 0.0);
        for (index, sample) in self.0[first..=first + count].iter_mut().enumerate() {
            let share = index as f32 / count as f32;
            *sample += wave(share) * (share * seconds / ATTACK).min(1.0) * (1.0 - share).powi(3);
        }
        self
    }

    fn glide(&mut self, start: f32, seconds: f32, hertz: [f32; 2], loudness: f32) -> &mut Self {
        let [from, to] = hertz;
        let mut angle = 0.0_f32;
        self.note(start, seconds, |share| {
            angle = (angle + TAU * from * (to / from).powf(share) / SAMPLE_RATE) % TAU;
            loudness * (angle.sin() + 0.25 * (2.0 * angle).sin() * (1.0 - share))
        })
    }

    /// Notes given in semitones above concert A, `gap` seconds apart.
    fn tune(&mut self, notes: &[i8], gap: f32, seconds: f32) -> &mut Self {
        for (index, &note) in notes.iter().enumerate() {
            let hertz = 440.0 * (f32::from(note) / 12.0).exp2();
            self.glide(gap * index as f32, seconds, [hertz; 2], 0.2);
        }
        self
    }

    /// White noise through a low-pass filter that lets `brightness` of each change through.
    fn noise(&mut self, seconds: f32, brightness: f32, loudness: f32) -> &mut Self {
        let mut seed = 1_u32;
        let mut level = 0.0;
        self.note(0.0, seconds, |_| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            level += (seed as f32 / u32::MAX as f32 * 2.0 - 1.0 - level) * brightness;
            level * loudness
        })
    }
}
