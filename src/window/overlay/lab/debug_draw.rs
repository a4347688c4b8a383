//! Debug lines and markers at world positions, drawn on top of the scene.

use std::f64::consts::TAU;

use macroquad::prelude::*;

use crate::collision::{Capsule, Point, Vector, flat, up};
use crate::controller::Kind;
use crate::window::overlay::ui::{PAPER, Style, Ui};
use crate::window::render::View;

/// Drawn under a bright line, so that it shows against any ground.
const OUTLINE: Color = Color::new(0.05, 0.06, 0.1, 0.7);

pub struct DebugDraw<'a> {
    pub ui: &'a Ui,
    pub view: &'a View,
}

impl DebugDraw<'_> {
    pub fn line(&self, from: Point, to: Point, width: f32, color: Color) {
        if let Some([from, to]) = self.view.project_line(from, to) {
            self.ui.line(from, to, width, color);
        }
    }

    pub fn bold_line(&self, from: Point, to: Point, color: Color) {
        self.line(from, to, 5.0, OUTLINE);
        self.line(from, to, 3.0, color);
    }

    pub fn arrow(&self, from: Point, by: Vector, color: Color) {
        let ends = self.view.project_line(from, from + by);
        let Some([tail, tip]) = ends.filter(|[a, b]| a.distance(*b) > 2.0) else {
            return;
        };
        self.bold_line(from, from + by, color);
        for (radius, color) in [(9.0, OUTLINE), (7.0, color)] {
            self.ui
                .polygon(tip, 3, radius, (tip - tail).to_angle().to_degrees(), color);
        }
    }

    pub fn dot(&self, at: Point, color: Color) {
        if let Some(at) = self.view.project(at) {
            self.ui.polygon(at, 12, 6.5, 0.0, OUTLINE);
            self.ui.polygon(at, 12, 4.5, 0.0, color);
        }
    }

    /// Writes `text` at an `offset` on the screen from a place, with a line to that place.
    pub fn label(&self, at: Point, offset: Vec2, text: &str, color: Color) {
        let Some(at) = self.view.project(at) else {
            return;
        };
        let rect = self.ui.pill_rect(text, at + offset, Style::Strong);
        self.ui.line(at, rect.center(), 1.5, color);
        self.ui.rounded(rect, Color { a: 1.0, ..PAPER });
        let top = vec2(rect.center().x, rect.y + 3.0);
        self.ui.text_centred(text, top, Style::Strong, color);
    }

    pub fn badge(&self, kind: Kind, at: Point, radius: f32) {
        if let Some(at) = self.view.project(at) {
            self.ui.badge(kind, at, radius);
        }
    }

    /// The capsule's outline as the eye sees it, or only its round bottom.
    pub fn capsule(&self, capsule: Capsule, feet: Point, whole: bool, color: Color) {
        let right = flat(self.view.forward)
            .cross(&Vector::y())
            .try_normalize(1e-6)
            .unwrap_or(Vector::x());
        let half_circle = |centre: f64, turn: f64| {
            (0..=12).map(move |step| {
                let angle = (turn + f64::from(step) / 24.0) * TAU;
                let rise = centre - angle.sin() * capsule.radius;
                feet + up(rise) + right * angle.cos() * capsule.radius
            })
        };
        let mut rim: Vec<Point> = half_circle(capsule.radius, 0.0).collect();
        if whole {
            rim.extend(half_circle(capsule.height - capsule.radius, 0.5));
            rim.push(rim[0]);
        }
        for pair in rim.windows(2) {
            self.line(pair[0], pair[1], 2.0, color);
        }
    }
}
