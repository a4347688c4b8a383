//! An imported model, and the conversion of its units and axes.

use crate::collision::{Convex, Point, Vector, area_normal, bounds};
use crate::level::color::Color;
use crate::level::limits::{self, Cost};
use crate::level::model::{Appearance, Spot};
use crate::level::values::Up;
use crate::text::{Problem, Source};

/// A mesh that is over this many metres in every direction is more likely a building in centimetres.
const HUGE: f64 = 150.0;
/// A mesh lies on its side if it has this many times more area facing along Z than along Y.
const LOPSIDED: f64 = 1.5;
/// The help for a warning about textures.
pub(super) const PLAIN_COLORS: &str =
    "give each material a plain base colour, or give its [[mesh]] a color";

/// From a file's coordinates to the game's.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub scale: f64,
    pub up: Up,
}

impl Units {
    /// Reads a point from the three `words` of `source` that hold its coordinates.
    pub fn point(self, source: &Source, [x, y, z]: [&str; 3]) -> Result<Point, Problem> {
        let x = self.metres(source, x)?;
        let y = self.metres(source, y)?;
        let z = self.metres(source, z)?;
        Ok(self.upright(Point::new(x, y, z)))
    }

    pub fn convert(self, point: Point) -> Point {
        self.upright(point * self.scale)
    }

    fn upright(self, point: Point) -> Point {
        match self.up {
            Up::Y => point,
            Up::Z => Point::new(point.x, point.z, -point.y),
        }
    }

    fn metres(self, source: &Source, word: &str) -> Result<f64, Problem> {
        let refuse = |cause: String| Problem::new(source.span_of(word), cause);
        match word.parse::<f64>().map(|value| value * self.scale) {
            Ok(value) if value.abs() <= limits::COORDINATE => Ok(value),
            Ok(_) => Err(refuse(format!(
                "{word} is not within the limit of {} m from the origin",
                limits::COORDINATE
            ))),
            Err(_) if word.replacen(',', ".", 1).parse::<f64>().is_ok() => {
                Err(refuse(format!("\"{word}\" has a decimal comma"))
                    .help("export with a decimal point"))
            }
            Err(_) => Err(refuse(format!("expected a number, not \"{word}\""))),
        }
    }
}

/// What a file holds, in metres with Y up.
#[derive(Default)]
pub struct Model {
    pub(super) seen: Vec<Convex>,
    /// The colour of each of those, if the format has colours.
    colors: Vec<Option<Color>>,
    /// Solid but not drawn: a map's sky and clip brushes.
    pub(super) unseen: Vec<Convex>,
    pub start: Option<Spot>,
    /// The class that was taken for that player start, if it is not one of Quake's.
    pub guessed_class: Option<String>,
    pub warnings: Vec<Problem>,
    /// Those that do not matter if the level gives it a colour.
    pub color_warnings: Vec<Problem>,
}

impl Model {
    /// Gives `color` to each piece that was added since the last call.
    pub(super) fn color_new_pieces(&mut self, color: Option<Color>) {
        self.colors.resize(self.seen.len(), color);
    }

    /// How it is drawn when the level gives it no colour.
    pub fn appearance(&self) -> Appearance {
        if self.colors.iter().all(Option::is_none) {
            return Appearance::Plain;
        }
        let colors = self.colors.iter().map(|it| it.unwrap_or(Color::STONE));
        Appearance::Colored(colors.collect())
    }

    /// A warning, if it looks too large to be in metres.
    pub(super) fn doubt_scale(&self) -> Option<Problem> {
        let size = self.size();
        let [x, y, z] = size.into();
        let cause =
            format!("this mesh is {x:.0} by {y:.0} by {z:.0} m, so it may be in centimetres");
        let help = "give its [[mesh]] scale = 0.01, or scale = 1 if it is right";
        (size.min() > HUGE).then(|| Problem::new(0..0, cause).help(help))
    }

    /// A warning, if it is taller than deep and what would be its floors stand upright.
    pub(super) fn doubt_up(&self) -> Option<Problem> {
        let size = self.size();
        let areas = self.seen.iter().map(|it| area_normal(it.points()).abs());
        let facing: Vector = areas.sum();
        let is_on_side = size.z < size.y && facing.z > LOPSIDED * facing.y.max(facing.x);
        let cause = "this mesh seems to lie on its side, as one made with Z up would";
        let help = "give its [[mesh]] up = \"z\", or up = \"y\" if it is right";
        is_on_side.then(|| Problem::new(0..0, cause).help(help))
    }

    fn size(&self) -> Vector {
        let [low, high] = bounds(self.seen.iter().flat_map(Convex::points).copied());
        high - low
    }

    pub fn cost(&self) -> Cost {
        let mut cost = Cost::default();
        for piece in self.seen.iter().chain(&self.unseen) {
            if piece.is_triangle() {
                cost.triangles += 1;
            } else {
                cost.solids += 1;
                cost.corners += piece.points().len();
            }
        }
        // Even an empty model takes time to place.
        cost.solids = cost.solids.max(usize::from(cost.triangles == 0));
        cost
    }

    pub fn solid(&self) -> Vec<Convex> {
        [&self.seen[..], &self.unseen].concat()
    }

    /// What is drawn, if that is not all that is solid.
    pub fn drawn(&self) -> Option<Vec<Convex>> {
        (!self.unseen.is_empty()).then(|| self.seen.clone())
    }
}
