//! The three main loops: real-time play, screenshot capture and the frame benchmark.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use macroquad::prelude::*;

use super::driver;
use super::pacing::Pacing;
use super::size::WindowSize;
use crate::play::{App, AppEvent, Graphics};
use crate::text::Diagnostics;
use crate::window::frontend::{Frontend, MAX_CATCH_UP};
use crate::window::keyboard::{KeyActivity, Keyboard};

/// The most seconds that pass in the frame that a key wakes, since the key was not down for all of the rest before it.
const MAX_WAKE_UP: f64 = 1.0 / 30.0;

pub async fn live(
    app: &mut App,
    frontend: &mut Frontend,
    mut window_size: WindowSize,
    graphics: Graphics,
) {
    let mut was_idle = false;
    let mut keyboard = Keyboard::new();
    let mut last_frame = Instant::now();
    let mut last_key = last_frame;
    prevent_quit();
    while !app.is_quitting && !is_quit_requested() {
        let started = Instant::now();
        let mut seconds = (started - last_frame).as_secs_f64().min(MAX_CATCH_UP);
        last_frame = started;

        let wanted_full_screen = app.preferences.full_screen;
        let activity = keyboard.feed(app, frontend);
        if activity == KeyActivity::Pressed && was_idle {
            seconds = seconds.min(MAX_WAKE_UP);
        }
        let is_script_running = app.session.run.is_scripted() && !app.is_paused();
        if activity != KeyActivity::Idle || is_script_running || app.session.is_animating() {
            last_key = started;
        }
        if app.preferences.full_screen != wanted_full_screen {
            window_size.set_full_screen(app.preferences.full_screen);
        }
        advance(app, frontend, seconds);
        frontend.draw(app);

        let pacing = Pacing {
            graphics,
            is_paused: app.is_paused(),
            since_key: last_key.elapsed(),
        };
        was_idle = pacing.is_idle();
        if was_idle {
            driver::finish();
        }
        // Keys are gathered between frames, so the sleep comes before that and not after it.
        std::thread::sleep(pacing.sleep_after(started.elapsed()));
        next_frame().await;
        window_size.after_frame();
    }
}

fn advance(app: &mut App, frontend: &mut Frontend, seconds: f64) {
    for event in frontend.advance(app, seconds) {
        match event {
            AppEvent::Copied(text) => {
                miniquad::window::clipboard_set(&text);
                writeln!(io::stdout(), "{}", text.trim_end()).ok();
            }
            AppEvent::Warned(text) => {
                writeln!(io::stderr(), "warning: {text}").ok();
            }
            _ => {}
        }
    }
}

fn tick_length(app: &App) -> f64 {
    1.0 / f64::from(app.session.run.game().rate)
}

/// Plays the script one tick at a time, and saves a picture named for its tick after each `every` of them.
pub async fn capture(
    app: &mut App,
    frontend: &mut Frontend,
    folder: &Path,
    every: u32,
) -> Result<(), Diagnostics> {
    std::fs::create_dir_all(folder).map_err(|error| Diagnostics::unwritable(folder, &error))?;
    let tick = |app: &App| app.session.run.game().tick;
    while app.session.run.is_scripted() {
        let due = tick(app) + u64::from(every);
        while tick(app) < due && app.session.run.is_scripted() {
            advance(app, frontend, tick_length(app));
        }
        frontend.draw(app);
        let path = folder.join(format!("{:06}.png", tick(app)));
        save_screen(&path).map_err(|error| Diagnostics::unwritable(&path, &error))?;
        next_frame().await;
    }
    Ok(())
}

fn save_screen(path: &Path) -> io::Result<()> {
    let ([width, height], bytes) = driver::read_pixels();
    let rows = bytes.chunks_exact(width as usize * 4).rev();
    let pixels = rows.flat_map(|row| row.chunks_exact(4));
    let opaque: Vec<u8> = pixels.flat_map(|pixel| &pixel[..3]).copied().collect();
    let file = BufWriter::new(File::create(path)?);
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&opaque)?;
    Ok(writer.finish()?)
}

/// Plays the script one tick to a frame, with runs of empty frames in between, and prints what both kinds cost.
pub async fn bench(app: &mut App, frontend: &mut Frontend) {
    /// Frames drawn first and not timed, while shaders compile and glyphs are cached.
    const WARM_UP: usize = 10;
    /// Frames of one kind in a row. A lone empty frame would pay for the caches that a full one has just cleared.
    const RUN: usize = 30;
    for _ in 0..WARM_UP {
        advance(app, frontend, 0.0);
        frontend.draw(app);
        next_frame().await;
    }
    let mut full = Vec::new();
    let mut empty = Vec::new();
    while app.session.run.is_scripted() || full.is_empty() {
        let started = Instant::now();
        advance(app, frontend, tick_length(app));
        frontend.draw(app);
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
    let nothing = percentile(&mut empty, 50);
    let median = percentile(&mut full, 50);
    let worst = percentile(&mut full, 99);
    let quality = app.preferences.quality.label();
    let size = format!("{}x{}", screen_width(), screen_height());
    let mut report = format!("{} frames at {size}, quality {quality}\n", full.len());
    let in_empty = median / nothing;
    let in_medians = worst / median;
    report += &format!("empty frame      {nothing:6.2} ms\n");
    report += &format!("median           {median:6.2} ms  {in_empty:.1} empty frames\n");
    report += &format!("99th percentile  {worst:6.2} ms  {in_medians:.2} medians\n");
    io::stdout().write_all(report.as_bytes()).ok();
}

/// In milliseconds.
fn percentile(times: &mut [Duration], share: usize) -> f64 {
    times.sort();
    times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3
}
