//! What both readers make, and the change of units on the way.

use crate::collision::{Convex, Point};
use crate::level::limits::{self, Cost};
use crate::level::model::Spot;
use crate::level::values::Up;
use crate::text::{Problem, Source};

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
        Ok(match self.up {
            Up::Y => Point::new(x, y, z),
            Up::Z => Point::new(x, z, -y),
        })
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
    /// Solid but not drawn: a map's sky and clip brushes.
    pub(super) unseen: Vec<Convex>,
    pub start: Option<Spot>,
    /// The class that was taken for that player start, if it is not one of Quake's.
    pub guessed_class: Option<String>,
    pub warnings: Vec<Problem>,
}

impl Model {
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
