//! Timing two things against each other in one run.

use std::hint::black_box;
use std::time::Instant;

/// The median seconds that each of two jobs takes. They take turns, so a busy moment of the machine slows both.
pub fn race<A, B>(
    rounds: usize,
    mut first: impl FnMut() -> A,
    mut second: impl FnMut() -> B,
) -> [f64; 2] {
    fn time<T>(job: &mut impl FnMut() -> T) -> f64 {
        let started = Instant::now();
        let _result = black_box(job());
        started.elapsed().as_secs_f64()
    }
    let (a, b): (Vec<f64>, Vec<f64>) = (0..rounds)
        .map(|_| (time(&mut first), time(&mut second)))
        .unzip();
    [a, b].map(median)
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
