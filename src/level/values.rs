//! The kinds of value in a level file, each with its range.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::color::NAMED;
use super::limits::{self, COORDINATE};
use super::validate::KEEPS_SPAN;
use crate::collision::{Point, Vector};
use crate::text::Problem;

/// The smallest size of anything, in metres.
pub const MIN_SIZE: f64 = 0.001;

/// A value that remembers its place, for messages that come after the reading.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "(usize, usize, T)")]
pub struct At<T> {
    span: Range<usize>,
    value: T,
}

impl<T> From<(usize, usize, T)> for At<T> {
    fn from((start, end, value): (usize, usize, T)) -> Self {
        Self {
            span: start..end,
            value,
        }
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = T::json_schema(generator);
        schema.insert(KEEPS_SPAN.into(), true.into());
        schema
    }
}

impl<T> At<T> {
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem::new(self.span(), cause)
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Metres along an axis.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Coordinate(#[schemars(range(min = -COORDINATE, max = COORDINATE))] pub f64);

/// A size in metres.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Length(#[schemars(range(min = MIN_SIZE, max = COORDINATE))] pub f64);

/// Metres, or seconds of waiting, where zero makes sense.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Amount(#[schemars(range(min = 0, max = COORDINATE))] pub f64);

/// A turn, or a turn each second.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Degrees(#[schemars(range(min = -36_000, max = 36_000))] pub f64);

/// Degrees above the horizontal.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Incline(#[schemars(range(min = 0.01, max = 89.99))] pub f64);

/// A stretch of time.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Seconds(#[schemars(range(min = 0.01, max = 100_000))] pub f64);

/// A part of a whole.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Share(#[schemars(range(min = 0, max = 1))] pub f64);

/// Metres to a unit of a mesh file.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Scale(#[schemars(range(min = 0.000_01, max = 10_000))] pub f64);

/// A whole number from `MIN` to `MAX`. It may be written with a decimal point.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Whole<const MIN: usize = 1, const MAX: usize = { limits::SOLIDS }>(
    #[schemars(with = "usize", range(min = MIN, max = MAX))] f64,
);

impl<const MIN: usize, const MAX: usize> Whole<MIN, MAX> {
    pub fn get(self) -> usize {
        self.0 as usize
    }
}

/// A place or an offset, as [x, y, z].
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Xyz([Coordinate; 3]);

impl Xyz {
    pub fn vector(self) -> Vector {
        self.0.map(|coordinate| coordinate.0).into()
    }

    pub fn point(self) -> Point {
        self.vector().into()
    }
}

/// Width, height and depth.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Size([Length; 3]);

impl Size {
    pub fn vector(self) -> Vector {
        self.0.map(|length| length.0).into()
    }
}

/// The corners of a hull.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Corners(#[schemars(length(min = 4, max = limits::HULL_POINTS))] pub Vec<Xyz>);

/// One row of a terrain.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct HeightRow(#[schemars(length(min = 2))] pub Vec<Coordinate>);

/// A name, a sign's text or a path.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Words(#[schemars(length(max = limits::TEXT))] pub String);

impl Words {
    pub fn on_one_line(&self) -> String {
        self.0.replace('\n', " ")
    }
}

/// A colour's name or `#rrggbb`, to be looked up once the palette is known.
#[derive(Clone, Debug, Deserialize)]
pub struct Paint(pub String);

impl JsonSchema for Paint {
    fn schema_name() -> Cow<'static, str> {
        "Paint".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "maxLength": limits::TEXT, "examples": NAMED.map(|(name, _)| name) })
    }
}

/// A colour as "#rrggbb" or "#rgb".
#[derive(Debug, Deserialize, JsonSchema)]
pub struct HexColor(#[schemars(pattern("^#([0-9a-fA-F]{3}){1,2}$"))] pub String);

/// What a flight of stairs is to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Collider {
    Steps,
    Hull,
}

/// The axis that points up in a mesh file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Up {
    Y,
    Z,
}
