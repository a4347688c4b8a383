//! Stacking panels down each side of the window, and up from its bottom.

use macroquad::prelude::*;

use super::ui::{MARGIN, Style, Ui};

pub const COLUMN: f32 = 300.0;
const GAP: f32 = MARGIN / 2.0;

/// Where the next panel goes on each side.
pub struct Layout {
    left: f32,
    right: f32,
    /// The top of what has been stacked up from the bottom.
    pub bottom: f32,
}

impl Layout {
    pub fn new(ui: &Ui) -> Self {
        Self {
            left: MARGIN,
            right: MARGIN,
            bottom: ui.size.y - GAP,
        }
    }

    pub fn left(&mut self, height: f32) -> Rect {
        let rect = Rect::new(MARGIN, self.left, COLUMN, height);
        self.left += height + GAP;
        rect
    }

    pub fn right(&mut self, ui: &Ui, width: f32, height: f32) -> Rect {
        let rect = Rect::new(ui.size.x - MARGIN - width, self.right, width, height);
        self.right += height + GAP;
        rect
    }

    pub fn right_pill(&mut self, ui: &mut Ui, text: &str, color: Color) {
        let rect = self.right(ui, ui.width(text, Style::Small) + 24.0, 27.0);
        ui.pill(text, vec2(rect.center().x, rect.y), Style::Small, color);
    }

    pub fn under_columns(&self) -> f32 {
        self.left.max(self.right)
    }

    /// Stacks a line of text on what is at the bottom.
    pub fn pill(&mut self, ui: &mut Ui, text: &str, style: Style, color: Color) {
        self.bottom -= style.line() + 7.0 + GAP;
        ui.pill(text, vec2(ui.size.x / 2.0, self.bottom), style, color);
    }
}

/// The width that the two columns leave free, or in a narrow window enough to read in.
pub fn between_columns(ui: &Ui) -> f32 {
    (ui.size.x - 2.0 * (COLUMN + 2.0 * MARGIN)).max(376.0)
}
