//! Strip charts of the last few seconds, with one line for each controller in the run.

use macroquad::prelude::*;

use crate::controller::{Footing, Kind};
use crate::game::GameState;
use crate::play::Run;
use crate::window::overlay::layout::Layout;
use crate::window::overlay::ui::{FAINT, INK, Style, Ui, tint};

/// How much of the past the charts show, in seconds: enough for one try with each of two controllers.
const HISTORY: u32 = 8;
const PLOT_HEIGHT: f32 = 48.0;
const BACKING: Color = Color::new(1.0, 1.0, 1.0, 0.07);

pub fn draw(ui: &mut Ui, layout: &mut Layout, run: &Run) {
    let rect = layout.left(226.0);
    let at = ui.panel(rect);
    let strip = |row: f32, height: f32| {
        let top = at.y + 20.0 + row * (PLOT_HEIGHT + 25.0);
        Rect::new(at.x, top, rect.w - 24.0, height)
    };
    let chart = |row, title, value| plot(ui, run, strip(row, PLOT_HEIGHT), title, value);
    chart(0.0, "height, m", |game| game.body.feet().y);
    chart(1.0, "vertical speed, m/s", |game| game.body.velocity().y);

    let area = strip(2.0, 44.0);
    let span = format!("last {HISTORY} s");
    backdrop(ui, area, "footing (thin: airborne)", &span);
    let has_run = |kind: &Kind| run.ticks_with(*kind, HISTORY).next().is_some();
    let kinds: Vec<Kind> = Kind::ALL.into_iter().filter(has_run).collect();
    for (row, &kind) in kinds.iter().enumerate() {
        let y = area.y + area.h * (row as f32 + 0.5) / kinds.len() as f32;
        for (age, game) in run.ticks_with(kind, HISTORY) {
            let thickness = match game.body.footing() {
                Footing::Grounded(_) => 9.0,
                Footing::Sliding(_) => 4.5,
                _ => 1.0,
            };
            let [from, to] = [age, age + 1].map(|age| vec2(x_of(run, area, age), y));
            ui.line(from, to, thickness, tint(kind));
        }
        ui.badge(kind, vec2(area.x + 7.0, y), 4.5);
    }
}

fn backdrop(ui: &Ui, area: Rect, title: &str, range: &str) {
    let top = area.y - 21.0;
    ui.text(title, vec2(area.x, top), Style::Small, INK);
    ui.text_right(range, vec2(area.right(), top), Style::Small, FAINT);
    ui.fill(area, BACKING);
}

/// Where a tick that is `age` ticks old goes. The left end is kept for a badge.
fn x_of(run: &Run, area: Rect, age: usize) -> f32 {
    area.right() - (area.w - 16.0) * age as f32 / (HISTORY * run.game().rate) as f32
}

fn plot(ui: &Ui, run: &Run, area: Rect, title: &str, value: fn(&GameState) -> f64) {
    let values: Vec<f64> = Kind::ALL
        .into_iter()
        .flat_map(|kind| run.ticks_with(kind, HISTORY))
        .map(|(_, game)| value(game))
        .collect();
    let least = values.iter().copied().fold(f64::MAX, f64::min);
    let most = values.iter().copied().fold(f64::MIN, f64::max);
    // Whole numbers, which the skin under the feet does not push outward. Adding zero turns -0 into 0.
    let low = (least + 0.02).floor();
    let high = (most - 0.02).ceil().max(low + 1.0) + 0.0;
    backdrop(ui, area, title, &format!("{low} to {high}"));
    for kind in Kind::ALL {
        let y_of = |game: &GameState| {
            area.bottom() - 3.0 - ((value(game) - low) / (high - low)) as f32 * (area.h - 6.0)
        };
        let point = |(age, game): (usize, &GameState)| vec2(x_of(run, area, age), y_of(game));
        let width = 3.5 - 0.7 * f32::from(kind as u8);
        let ticks: Vec<(usize, &GameState)> = run.ticks_with(kind, HISTORY).collect();
        for pair in ticks.windows(2) {
            let [newer, older] = [pair[0], pair[1]];
            // There is a gap wherever another controller had its turn.
            if older.0 == newer.0 + 1 {
                ui.line(point(newer), point(older), width, tint(kind));
            }
        }
    }
}
