//! Seeded random numbers.

use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use nalgebra::Vector3;

pub struct Dice(ChaCha20Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let bytes = seed.to_le_bytes().repeat(4);
        Self(ChaCha20Rng::from_seed(bytes.try_into().unwrap()))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / 2.0_f64.powi(32)
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }

    /// A vector within `reach` of zero along each axis.
    pub fn within(&mut self, reach: [f64; 3]) -> Vector3<f64> {
        reach.map(|reach| self.between(-reach, reach)).into()
    }

    /// A horizontal direction.
    pub fn heading(&mut self) -> Vector3<f64> {
        let (sin, cos) = self.between(0.0, std::f64::consts::TAU).sin_cos();
        Vector3::new(cos, 0.0, sin)
    }
}
