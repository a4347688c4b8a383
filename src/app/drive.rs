//! The three ways to drive the game's frames: by the clock, for pictures, and for timing.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use macroquad::prelude::*;

use super::gfx;
use super::keys::Keyboard;
use super::shell::Shell;
use crate::level::Diagnostics;

/// The most real time that one frame makes up for, in seconds. After a longer stall the game just goes on.
const MAX_CATCH_UP: f64 = 0.25;
/// The shortest frame, for when the driver does not wait for the display.
const MIN_FRAME: Duration = Duration::from_micros(4200);
/// With no key for this long, the game is idle: in a menu, and in play.
const IDLE_AFTER: [Duration; 2] = [Duration::from_millis(400), Duration::from_secs(5)];
/// An idle game rests for this many times as long as a frame takes to draw.
const IDLE_REST: u32 = 10;
/// But no longer than this, or the first key after it would feel late.
const MAX_REST: Duration = Duration::from_millis(140);

/// Plays by the clock until the player quits.
pub async fn play(shell: &mut Shell) {
    let mut keyboard = Keyboard::new();
    let mut last_frame = Instant::now();
    let mut last_key = Instant::now();
    prevent_quit();
    while !shell.quitting && !is_quit_requested() {
        let started = Instant::now();
        let mut seconds = (started - std::mem::replace(&mut last_frame, started))
            .as_secs_f64()
            .min(MAX_CATCH_UP);
        let presses = keyboard.presses();
        let was_idle = is_idle(shell, last_key);
        if !presses.is_empty()
            || keyboard.is_busy()
            || (shell.session.run.is_scripted() && !shell.is_paused())
        {
            last_key = started;
        }
        if was_idle && !presses.is_empty() {
            // The key was not down for the whole of the rest that has just ended.
            seconds = seconds.min(1.0 / 30.0);
        }
        presses.into_iter().for_each(|press| shell.press(press));
        shell.advance(seconds);
        shell.draw();

        // Resting in proportion to the work leaves a fast machine smooth, and a slow one cool.
        let mut rest = Duration::ZERO;
        if is_idle(shell, last_key) {
            gfx::finish();
            rest = (started.elapsed() * IDLE_REST).clamp(
                Duration::from_millis(if shell.is_paused() { 40 } else { 12 }),
                MAX_REST,
            );
        }
        // Keys are gathered between frames, so the rest comes before that and not after it.
        std::thread::sleep(rest.max(MIN_FRAME.saturating_sub(started.elapsed())));
        next_frame().await;
    }
}

fn is_idle(shell: &Shell, last_key: Instant) -> bool {
    last_key.elapsed() > IDLE_AFTER[usize::from(!shell.is_paused())]
}

/// Plays the script one tick at a time, and saves a picture named for its tick after each `every` of them.
pub async fn capture(shell: &mut Shell, folder: &Path, every: u32) -> Result<(), Diagnostics> {
    std::fs::create_dir_all(folder).map_err(|error| Diagnostics::unwritable(folder, &error))?;
    let tick = 1.0 / f64::from(shell.session.run.game().rate);
    while shell.session.run.is_scripted() {
        let due = shell.session.run.game().tick + u64::from(every);
        while shell.session.run.game().tick < due && shell.session.run.is_scripted() {
            shell.advance(tick);
        }
        shell.draw();
        let path = folder.join(format!("{:06}.png", shell.session.run.game().tick));
        save_screen(&path).map_err(|error| Diagnostics::unwritable(&path, &error))?;
        next_frame().await;
    }
    Ok(())
}

fn save_screen(path: &Path) -> io::Result<()> {
    let screen = get_screen_data();
    let rows = screen
        .bytes
        .chunks_exact(usize::from(screen.width) * 4)
        .rev();
    let pixels: Vec<u8> = rows
        .flat_map(|row| row.chunks_exact(4))
        .flat_map(|pixel| &pixel[..3])
        .copied()
        .collect();
    let mut encoder = png::Encoder::new(
        BufWriter::new(File::create(path)?),
        screen.width.into(),
        screen.height.into(),
    );
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}

/// Plays the script one tick to a frame, with runs of empty frames in between, and prints what both kinds cost.
pub async fn bench(shell: &mut Shell) {
    /// Frames drawn first and not timed, while shaders compile and glyphs are cached.
    const WARM_UP: usize = 10;
    /// Frames of one kind in a row. A lone empty frame would pay for the caches that a full one has just cleared.
    const RUN: usize = 30;
    for _ in 0..WARM_UP {
        shell.advance(0.0);
        shell.draw();
        next_frame().await;
    }
    let tick = 1.0 / f64::from(shell.session.run.game().rate);
    let mut full = Vec::new();
    let mut empty = Vec::new();
    while shell.session.run.is_scripted() || full.is_empty() {
        let started = Instant::now();
        shell.advance(tick);
        shell.draw();
        next_frame().await;
        full.push(started.elapsed());

        if full.len() % RUN == 1 {
            for _ in 0..RUN {
                let started = Instant::now();
                clear_background(BLACK);
                next_frame().await;
                empty.push(started.elapsed());
            }
        }
    }
    let percentile = |times: &mut Vec<Duration>, share: usize| {
        times.sort();
        times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3
    };
    let nothing = percentile(&mut empty, 50);
    let median = percentile(&mut full, 50);
    let worst = percentile(&mut full, 99);
    let report = format!(
        "{} frames at {}x{}, quality {:?}\nempty frame      {nothing:6.2} ms\nmedian           {median:6.2} ms  {:.1} empty frames\n99th percentile  {worst:6.2} ms  {:.2} medians\n",
        full.len(),
        screen_width(),
        screen_height(),
        shell.settings.quality,
        median / nothing,
        worst / median,
    );
    io::stdout().write_all(report.as_bytes()).ok();
}
