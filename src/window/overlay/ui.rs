//! Draws text, panels and lines, in UI units that scale with the window.

use std::cell::RefCell;
use std::collections::HashSet;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::RangeInclusive;

use macroquad::prelude::*;

use crate::controller::Kind;
use crate::play::Click;
use crate::window::render::{fill_convex, flush};
use crate::window::scene::controller_color;

pub const INK: Color = Color::new(0.97, 0.97, 0.98, 1.0);
pub const FAINT: Color = Color::new(0.72, 0.76, 0.83, 1.0);
pub const ACCENT: Color = Color::new(1.0, 0.82, 0.3, 1.0);
pub const ALARM: Color = Color::new(1.0, 0.55, 0.48, 1.0);
pub const PAPER: Color = Color::new(0.07, 0.09, 0.14, 0.85);
/// Between a panel and the edge of the window, or the next panel.
pub const MARGIN: f32 = 12.0;
/// The space in which everything fits at once.
pub const ROOMY: Vec2 = vec2(1024.0, 720.0);
/// Text is no smaller than this share of its size, for as long as what is on the screen still fits.
const READABLE: f32 = 0.75;
const PRINTABLE_ASCII: RangeInclusive<char> = ' '..='~';

pub fn tint(kind: Kind) -> Color {
    let [red, green, blue] = controller_color(kind).0;
    Color::from_rgba(red, green, blue, 255)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Title,
    Heading,
    Strong,
    Body,
    Small,
    Code,
}

impl Style {
    fn size(self) -> f32 {
        match self {
            Self::Title => 54.0,
            Self::Heading => 24.0,
            Self::Body => 17.0,
            Self::Strong => 16.0,
            Self::Small | Self::Code => 15.0,
        }
    }

    /// From one line to the next.
    pub fn line(self) -> f32 {
        (self.size() * 1.35).round()
    }
}

#[derive(Clone, Copy)]
pub struct Fonts<'a> {
    pub regular: &'a [u8],
    pub bold: &'a [u8],
    pub fixed: &'a [u8],
}

/// How much larger than designed the text is in a `window` whose content `needs` so much space. It is one of few values,
/// since macroquad keeps the glyphs of every size that it has ever drawn, and those of a large one take megabytes.
pub fn text_scale(window: [f32; 2], needs: [f32; 2]) -> f32 {
    const SCALES: [f32; 14] = [
        0.125, 0.25, 0.375, 0.5, 0.625, 0.6875, 0.75, 0.875, 0.9375, 1.0, 1.1875, 1.375, 1.875,
        2.75,
    ];
    let fitting = |space: Vec2| (Vec2::from(window) / space).min_element();
    let room = fitting(ROOMY).max(fitting(needs.into()).min(READABLE));
    SCALES
        .into_iter()
        .rfind(|&scale| scale <= room)
        .unwrap_or(SCALES[0])
}

pub struct Ui {
    regular: Font,
    bold: Font,
    fixed: Font,
    scale: f32,
    /// Of the window, in this space.
    pub size: Vec2,
    panels: Vec<Rect>,
    /// What a click means in each part of the last frame. A later one lies over an earlier.
    targets: Vec<(Rect, Click)>,
    /// The glyphs that macroquad has put in its atlases, by style and size in pixels of the screen.
    /// A space stands for all of printable ASCII.
    cached: RefCell<HashSet<(Style, u32, char)>>,
}

impl Ui {
    pub fn new(fonts: Fonts) -> Result<Self, macroquad::Error> {
        Ok(Self {
            regular: load_ttf_font_from_bytes(fonts.regular)?,
            bold: load_ttf_font_from_bytes(fonts.bold)?,
            fixed: load_ttf_font_from_bytes(fonts.fixed)?,
            scale: 1.0,
            size: ROOMY,
            panels: Vec::new(),
            targets: Vec::new(),
            cached: RefCell::default(),
        })
    }

    pub fn begin(&mut self, needs: [f32; 2]) {
        let window = vec2(screen_width(), screen_height()).max(Vec2::ONE);
        self.scale = text_scale(window.into(), needs);
        self.size = window / self.scale;
        self.panels.clear();
        self.targets.clear();
    }

    pub fn add_target(&mut self, rect: Rect, click: Click) {
        self.targets.push((rect, click));
    }

    /// What a click at this `point` of the window means.
    pub fn target_at(&self, point: Vec2) -> Option<Click> {
        let mut targets = self.targets.iter();
        let (_, click) = targets.rfind(|(rect, _)| rect.contains(point / self.scale))?;
        Some(*click)
    }

    fn font(&self, text: &str, style: Style) -> (&Font, u16) {
        let font = match style {
            Style::Body | Style::Small => &self.regular,
            Style::Title | Style::Heading | Style::Strong => &self.bold,
            Style::Code => &self.fixed,
        };
        let size = (style.size() * self.scale).round().max(1.0) as u16;
        let pixels = (f32::from(size) * screen_dpi_scale()).ceil() as u32;
        let unusual = text
            .chars()
            .filter(|glyph| !PRINTABLE_ASCII.contains(glyph));
        for glyph in unusual.chain([' ']) {
            if self.cached.borrow_mut().insert((style, pixels, glyph)) {
                // A new glyph can make macroquad replace the font's atlas texture. The old one must
                // then be neither bound nor needed by text that is still queued.
                flush();
                let glyphs: String = PRINTABLE_ASCII.chain([glyph]).collect();
                measure_text(glyphs, Some(font), size, 1.0);
            }
        }
        (font, size)
    }

    pub fn width(&self, text: &str, style: Style) -> f32 {
        let (font, size) = self.font(text, style);
        measure_text(text, Some(font), size, 1.0).width / self.scale
    }

    pub fn widest(&self, lines: &[String], style: Style) -> f32 {
        lines
            .iter()
            .map(|line| self.width(line, style))
            .fold(0.0, f32::max)
    }

    /// Writes one line with its top left corner `at`, and returns its width.
    pub fn text(&self, text: &str, at: Vec2, style: Style, color: Color) -> f32 {
        let (font, font_size) = self.font(text, style);
        let at = ((at + Vec2::Y * style.size()) * self.scale).round();
        let params = TextParams {
            font: Some(font),
            font_size,
            color,
            ..Default::default()
        };
        draw_text_ex(text, at.x, at.y, params).width / self.scale
    }

    pub fn text_right(&self, text: &str, at: Vec2, style: Style, color: Color) {
        self.text(text, at - Vec2::X * self.width(text, style), style, color);
    }

    pub fn text_centred(&self, text: &str, at: Vec2, style: Style, color: Color) {
        let half = self.width(text, style) / 2.0;
        self.text(text, at - Vec2::X * half, style, color);
    }

    pub fn lines(&self, lines: &[String], mut at: Vec2, style: Style, color: Color) {
        for line in lines {
            self.text(line, at, style, color);
            at.y += style.line();
        }
    }

    /// Breaks `text` into lines no wider than `width`: between words where it can, and inside one where it must.
    pub fn wrap(&self, text: &str, style: Style, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while self.width(rest, style) > width && rest.chars().nth(1).is_some() {
                let ends: Vec<usize> = rest.char_indices().map(|(at, _)| at).skip(1).collect();
                let fits = ends[ends
                    .partition_point(|&end| self.width(&rest[..end], style) <= width)
                    .saturating_sub(1)];
                let end = if rest[fits..].starts_with(' ') {
                    fits
                } else {
                    rest[..fits].rfind(' ').filter(|&at| at > 0).unwrap_or(fits)
                };
                lines.push(rest[..end].to_owned());
                rest = rest[end..].trim_start();
            }
            lines.push(rest.to_owned());
        }
        lines
    }

    /// `text`, cut short if it is wider than `width`.
    pub fn fit(&self, text: &str, style: Style, width: f32) -> String {
        if self.width(text, style) <= width {
            return text.to_owned();
        }
        self.wrap(text, style, width - style.size()).swap_remove(0) + "…"
    }

    /// Whether `rect` is inside the window and clear of every panel so far.
    pub fn is_free(&self, rect: Rect) -> bool {
        rect.point().min_element() >= 0.0
            && (rect.point() + rect.size()).cmple(self.size).all()
            && !self.panels.iter().any(|it| it.overlaps(&rect))
    }

    /// Draws a dark backing for text, and returns the corner at which its content starts.
    pub fn panel(&mut self, rect: Rect) -> Vec2 {
        self.rounded(rect, PAPER);
        self.panels.push(rect);
        rect.point() + vec2(12.0, 8.0)
    }

    /// A line of text on a panel of its own, with the middle of its top `at`.
    pub fn pill(&mut self, text: &str, at: Vec2, style: Style, color: Color) {
        let corner = self.panel(self.pill_rect(text, at, style));
        self.text(text, corner - Vec2::Y * 4.0, style, color);
    }

    pub fn pill_rect(&self, text: &str, at: Vec2, style: Style) -> Rect {
        let width = self.width(text, style) + 24.0;
        Rect::new(at.x - width / 2.0, at.y, width, style.line() + 7.0)
    }

    pub fn rounded(&self, rect: Rect, color: Color) {
        let radius = 8.0_f32.min(rect.size().min_element() / 2.0);
        let inner = rect.size() / 2.0 - radius;
        let mut outline = Vec::new();
        for quarter in 0..4_u8 {
            let turn = Vec2::from_angle(f32::from(quarter) * FRAC_PI_2);
            let centre = rect.center() + turn.rotate(Vec2::ONE) * inner;
            for step in 0..=3_u8 {
                let along_arc = Vec2::from_angle(f32::from(step) / 3.0 * FRAC_PI_2);
                outline.push((centre + turn.rotate(along_arc) * radius) * self.scale);
            }
        }
        fill_convex(outline, color);
    }

    pub fn fill(&self, rect: Rect, color: Color) {
        let corner = rect.point() * self.scale;
        let size = rect.size() * self.scale;
        draw_rectangle(corner.x, corner.y, size.x, size.y, color);
    }

    pub fn line(&self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let from = from * self.scale;
        let to = to * self.scale;
        let width = (width * self.scale).max(1.0);
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        fill_convex(vec![from - side, to - side, to + side, from + side], color);
    }

    /// A regular polygon, with its first corner `degrees` clockwise from the right.
    pub fn polygon(&self, at: Vec2, sides: u8, radius: f32, degrees: f32, color: Color) {
        let corner = |index: u8| {
            let angle = degrees.to_radians() + TAU * f32::from(index) / f32::from(sides);
            (at + Vec2::from_angle(angle) * radius) * self.scale
        };
        fill_convex((0..sides).map(corner).collect(), color);
    }

    /// A star with five points.
    pub fn star(&self, at: Vec2, radius: f32, color: Color) {
        let corner = |tenth: u8, share: f32| {
            let angle = TAU * f32::from(tenth) / 10.0 - FRAC_PI_2;
            (at + Vec2::from_angle(angle) * radius * share) * self.scale
        };
        for point in [2, 4, 6, 8, 10] {
            let ray = [
                corner(point - 1, 0.42),
                corner(point, 1.0),
                corner(point + 1, 0.42),
            ];
            fill_convex([&ray[..], &[corner(point + 5, 0.2)]].concat(), color);
        }
    }

    /// A controller's badge, which tells it apart without colour: a triangle, a square, a hexagon or a disc.
    pub fn badge(&self, kind: Kind, at: Vec2, radius: f32) {
        let lower = at + Vec2::Y * radius * 0.25;
        match kind {
            Kind::Naive => self.polygon(lower, 3, radius * 1.25, -90.0, tint(kind)),
            Kind::Raycast => self.polygon(at, 4, radius * 1.2, 45.0, tint(kind)),
            Kind::Minimal => self.polygon(at, 6, radius * 1.1, 0.0, tint(kind)),
            Kind::Corrected => self.polygon(at, 16, radius, 0.0, tint(kind)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dragging_the_window_to_4k_caches_about_twice_the_glyph_area_of_the_last_size() {
        let mut scales: Vec<f32> = (720..=2160)
            .map(|height| text_scale([3840.0, height as f32], [840.0, 420.0]))
            .collect();
        scales.dedup();
        let areas: Vec<f32> = scales.iter().map(|scale| scale * scale).collect();
        assert!(areas.iter().sum::<f32>() < 2.1 * areas.last().unwrap());
        assert_eq!(scales[0], 1.0);
    }
}
