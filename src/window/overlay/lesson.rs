//! A lesson: the offer to play it, the captions of its three lanes, and its conclusion.

use macroquad::prelude::*;

use super::hud::{controller_name, controller_summary};
use super::lab::{DebugDraw, draw_trail};
use super::layout::{COLUMN, Layout};
use super::ui::{ACCENT, ALARM, FAINT, INK, MARGIN, PAPER, Style, Ui, tint};
use crate::collision::heading;
use crate::controller::Kind;
use crate::game::{GameState, Metrics};
use crate::play::{Action, App, Demonstration, Lane};
use crate::window::render::View;

const BACKGROUND: Color = Color { a: 1.0, ..PAPER };
/// The heights of what is above the lanes, of their captions, and of the conclusion under those.
const HEADER: f32 = 52.0;
const CAPTIONS: f32 = 104.0;
const CONCLUSION: f32 = 104.0;
const GUTTER: f32 = 6.0;
/// The least seconds, or metres, that a lane's result mentions.
const NOTICEABLE: f64 = 0.05;

/// Where the three lanes are drawn on a screen of this `size`.
pub fn lane_areas(size: Vec2) -> [Rect; 3] {
    let width = (size.x - 2.0 * GUTTER) / 3.0;
    let height = (size.y - HEADER - CAPTIONS - CONCLUSION).max(1.0);
    [0.0, 1.0, 2.0].map(|lane| Rect::new(lane * (width + GUTTER), HEADER, width, height))
}

pub fn demonstration(ui: &mut Ui, app: &App, demonstration: &Demonstration, views: &[View]) {
    let areas = lane_areas(ui.size);
    for (lane, view) in demonstration.lanes.iter().zip(views) {
        let history = demonstration.history(lane);
        let draw = DebugDraw { ui, view };
        draw_trail(&draw, history.iter(), 5.0, 0);
        if demonstration.is_over() && lane.metrics.rise_after_stopping > NOTICEABLE {
            mark_peak(&draw, demonstration, history);
        }
    }
    let bottom = areas[0].bottom();
    ui.fill(Rect::new(0.0, 0.0, ui.size.x, HEADER), BACKGROUND);
    ui.fill(
        Rect::new(0.0, bottom, ui.size.x, ui.size.y - bottom),
        BACKGROUND,
    );
    for (lane, area) in demonstration.lanes.iter().zip(areas) {
        ui.fill(Rect::new(area.right(), area.y, GUTTER, area.h), BACKGROUND);
        caption(ui, demonstration, lane, area);
    }

    let keys = &app.preferences.keys;
    let lesson = &app.session.run.level.lessons[demonstration.lesson];
    let title = ui.fit(
        &keys.fill_in(&lesson.title),
        Style::Heading,
        ui.size.x / 2.0,
    );
    ui.text(&title, Vec2::splat(MARGIN), Style::Heading, INK);
    let (status, color) = if demonstration.is_over() {
        ("Now try it yourself: press any key", ACCENT)
    } else if demonstration.is_slow() {
        ("Slow motion", ACCENT)
    } else {
        ("The same keys, three controllers", FAINT)
    };
    ui.text_right(status, vec2(ui.size.x - MARGIN, 17.0), Style::Strong, color);

    let half = ui.size.x / 2.0;
    let top = bottom + CAPTIONS;
    ui.fill(
        Rect::new(MARGIN, top - 4.0, ui.size.x - 2.0 * MARGIN, 1.0),
        FAINT,
    );
    for (left, (heading, text, color)) in [MARGIN, half]
        .into_iter()
        .zip(conclusion(app, demonstration.lesson))
    {
        ui.text(heading, vec2(left, top + 2.0), Style::Strong, color);
        let lines = ui.wrap(&text, Style::Body, half - 3.0 * MARGIN);
        ui.lines(&lines, vec2(left, top + 26.0), Style::Body, INK);
    }
}

/// Marks the highest point that the feet reached, since a hop on the spot leaves no trail to see.
fn mark_peak(draw: &DebugDraw, demonstration: &Demonstration, history: &[GameState]) {
    let feet = history.iter().map(|game| game.body.feet());
    let Some(peak) = feet.max_by(|a, b| a.y.total_cmp(&b.y)) else {
        return;
    };
    let back = -heading(demonstration.yaw());
    draw.bold_line(peak, peak + back * 1.5, INK);
    draw.label(peak + back * 1.5, vec2(-45.0, -14.0), "peak", INK);
}

/// The controller's name and method, what it decided, and at the end what came of that.
fn caption(ui: &mut Ui, demonstration: &Demonstration, lane: &Lane, area: Rect) {
    let about = controller_summary(lane.kind);
    let top = vec2(area.center().x, area.y + 8.0);
    ui.pill(about, top, Style::Small, INK);

    let mut at = vec2(area.x + MARGIN, area.bottom() + 6.0);
    ui.badge(lane.kind, at + vec2(9.0, 15.0), 9.0);
    let name = controller_name(lane.kind);
    let width = ui.text(name, at + Vec2::X * 26.0, Style::Heading, tint(lane.kind));
    if demonstration.is_over() {
        let (result, color) = result(&lane.metrics);
        let result = ui.fit(&result, Style::Strong, area.w - width - 64.0);
        ui.text(&result, at + vec2(width + 40.0, 8.0), Style::Strong, color);
    }
    at.y += 36.0;
    let is_airborne = demonstration
        .history(lane)
        .iter()
        .any(|game| !game.body.is_grounded());
    let remark = match demonstration.remark(lane) {
        Some(decision) => decision.to_string(),
        None if is_airborne => "left the ground: only gravity pulls it down".to_owned(),
        None => String::new(),
    };
    let lines = ui.wrap(&remark, Style::Body, area.w - 2.0 * MARGIN);
    ui.lines(&lines, at, Style::Body, INK);
}

/// The worst that was measured in a lane.
fn result(metrics: &Metrics) -> (String, Color) {
    if metrics.blocked > 4.0 * NOTICEABLE {
        (format!("stuck for {:.1} s", metrics.blocked), ALARM)
    } else if metrics.rise_after_stopping > NOTICEABLE {
        (
            format!("thrown {:.2} m up", metrics.rise_after_stopping),
            ALARM,
        )
    } else if metrics.airborne > NOTICEABLE {
        (format!("{:.2} s in the air", metrics.airborne), ALARM)
    } else {
        ("stays on the ground".to_owned(), INK)
    }
}

/// The cause and the fix, each with its heading and that heading's colour.
fn conclusion(app: &App, lesson: usize) -> [(&'static str, String, Color); 2] {
    let lesson = &app.session.run.level.lessons[lesson];
    let keys = &app.preferences.keys;
    [
        (
            "Why naive fails",
            keys.fill_in(&lesson.cause),
            tint(Kind::Naive),
        ),
        ("The fix", keys.fill_in(&lesson.fix), tint(Kind::Corrected)),
    ]
}

/// In the right column: the key that plays the lesson nearby, and the conclusion of the last one.
pub fn reminders(ui: &mut Ui, layout: &mut Layout, app: &App) {
    let session = &app.session;
    let keys = &app.preferences.keys;
    if let Some(index) = session.lesson_nearby() {
        let title = keys.fill_in(&session.run.level.lessons[index].title);
        let offer = format!("{} plays {title}", keys.label(Action::Lesson));
        let offer = ui.fit(&offer, Style::Strong, ui.size.x / 2.0);
        let rect = layout.right(ui, ui.width(&offer, Style::Strong) + 24.0, 34.0);
        ui.panel(rect);
        ui.rounded(rect, ACCENT);
        ui.text(
            &offer,
            rect.point() + vec2(12.0, 6.0),
            Style::Strong,
            BACKGROUND,
        );
    }
    let Some(index) = session.last_lesson else {
        return;
    };
    // The debug views need the column more, and under another lesson's offer this would mislead.
    let is_at_another = session.lesson_nearby().is_some_and(|other| other != index);
    if session.aids.has_panels() || is_at_another {
        return;
    }
    if session.lesson_nearby().is_none() {
        let title = keys.fill_in(&session.run.level.lessons[index].title);
        let title = ui.fit(&title, Style::Small, COLUMN - 24.0);
        layout.right_pill(ui, &title, ACCENT);
    }
    for (heading, text, color) in conclusion(app, index) {
        let lines = ui.wrap(&text, Style::Small, COLUMN - 24.0);
        let height = (lines.len() + 1) as f32 * Style::Small.line() + 18.0;
        let at = ui.panel(layout.right(ui, COLUMN, height));
        ui.text(heading, at, Style::Strong, color);
        ui.lines(&lines, at + Vec2::Y * 22.0, Style::Small, INK);
    }
}
