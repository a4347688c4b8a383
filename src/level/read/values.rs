//! The kinds of value in a level file, each with its range.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::{At, Item, Reader, Value};
use crate::collision::{Point, Vector};
use crate::level::color::NAMED;
use crate::level::{Color, Problem, limits, printable, suggestion};

/// The smallest size of anything, in metres.
pub const MIN_SIZE: f64 = 0.001;
/// The most characters in a name or a sign.
const MAX_TEXT: usize = 1000;

impl Reader<'_> {
    /// Reads a number from `min` to `max`, written with or without a decimal point.
    pub fn number(&mut self, item: &Item, min: f64, max: f64) -> Option<f64> {
        let value = match item.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::MAX, |n| n as f64)
            }
            DeValue::Float(float) => float.as_str().parse().unwrap_or(f64::NAN),
            DeValue::String(_) => return self.refuse(item, "a number, without quotes or a unit"),
            _ => return self.refuse(item, "a number"),
        };
        if (min..=max).contains(&value) {
            Some(value)
        } else {
            self.refuse(item, &format!("from {min} to {max}"))
        }
    }

    fn triple(&mut self, item: &Item, min: f64) -> Option<Vector> {
        let Some(items) = item.get_ref().as_array() else {
            return self.refuse(item, "three numbers, [x, y, z]");
        };
        let [x, y, z] = &items[..] else {
            let cause = format!(
                "\"{}\" needs three numbers, [x, y, z], not {}",
                self.key,
                items.len()
            );
            let mut problem = Problem::new(item.span(), cause);
            if items.len() > 3
                && super::syntax::has_decimal_comma(self.text.get(item.span()).unwrap_or_default())
            {
                problem =
                    problem.help("a decimal comma makes two numbers of one; write 2.5, not 2,5");
            }
            self.problems.push(problem);
            return None;
        };
        let [x, y, z] = [x, y, z].map(|item| self.number(item, min, limits::COORDINATE));
        Some(Vector::new(x?, y?, z?))
    }

    fn word<T: Copy>(&mut self, item: &Item, words: &[(&str, T)]) -> Option<T> {
        let Some(text) = item.get_ref().as_str() else {
            return self.refuse(item, "a word in quotes");
        };
        let found = words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        if found.is_none() {
            let names: Vec<_> = words.iter().map(|&(word, _)| word).collect();
            let cause = format!(
                "unknown {} \"{text}\"; {}",
                self.key,
                suggestion(text, &names)
            );
            self.problems.push(Problem::new(item.span(), cause));
        }
        found.map(|&(_, value)| value)
    }
}

macro_rules! numbers {
    ($($(#[$meta:meta])* $name:ident = $min:expr, $max:expr;)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name(pub f64);

        impl Value for $name {
            fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
                reader.number(item, $min, $max).map(Self)
            }

            fn schema() -> Json {
                json!({ "type": "number", "minimum": $min, "maximum": $max })
            }
        }
    )+};
}

numbers! {
    /// Metres along an axis.
    Coordinate = -limits::COORDINATE, limits::COORDINATE;
    /// A size in metres.
    Length = MIN_SIZE, limits::COORDINATE;
    /// Metres, or seconds of waiting, where zero makes sense.
    Amount = 0.0, limits::COORDINATE;
    /// A turn, or a turn each second.
    Degrees = -36_000.0, 36_000.0;
    /// Degrees above the horizontal.
    Incline = 0.01, 89.99;
    /// A stretch of time.
    Seconds = 0.01, 100_000.0;
    /// A part of a whole.
    Share = 0.0, 1.0;
    /// Metres to a unit of a mesh file.
    Scale = 0.000_01, 10_000.0;
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Count<const MIN: usize = 1, const MAX: usize = { limits::SOLIDS }>(pub usize);

impl<const MIN: usize, const MAX: usize> Value for Count<MIN, MAX> {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        let value = reader.number(item, MIN as f64, MAX as f64)?;
        if value.fract() == 0.0 {
            Some(Self(value as usize))
        } else {
            reader.refuse(item, "a whole number")
        }
    }

    fn schema() -> Json {
        json!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

fn list_schema(items: Json, min: usize, max: usize) -> Json {
    json!({ "type": "array", "items": items, "minItems": min, "maxItems": max })
}

impl Value for Vector {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        reader.triple(item, -limits::COORDINATE)
    }

    fn schema() -> Json {
        list_schema(Coordinate::schema(), 3, 3)
    }
}

impl Value for Point {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        Vector::read(item, reader).map(Self::from)
    }

    fn schema() -> Json {
        Vector::schema()
    }
}

/// Width, height and depth.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub Vector);

impl Value for Size {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        reader.triple(item, MIN_SIZE).map(Self)
    }

    fn schema() -> Json {
        list_schema(Length::schema(), 3, 3)
    }
}

impl Value for Vec<Point> {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        let Some(items) = item.get_ref().as_array() else {
            return reader.refuse(item, "a list of [x, y, z] points");
        };
        if !(4..=limits::HULL_POINTS).contains(&items.len()) {
            let cause = format!(
                "a hull needs from 4 to {} points, not {}",
                limits::HULL_POINTS,
                items.len()
            );
            reader.problems.push(Problem::new(item.span(), cause));
            return None;
        }
        let points: Vec<_> = items.iter().map(|item| Point::read(item, reader)).collect();
        points.into_iter().collect()
    }

    fn schema() -> Json {
        list_schema(Point::schema(), 4, limits::HULL_POINTS)
    }
}

impl Value for bool {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        item.get_ref()
            .as_bool()
            .or_else(|| reader.refuse(item, "true or false"))
    }

    fn schema() -> Json {
        json!({ "type": "boolean" })
    }
}

/// Text, with any control character but a line break made harmless.
impl Value for String {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        let Some(text) = item.get_ref().as_str() else {
            return reader.refuse(item, "text in quotes");
        };
        if text.chars().count() > MAX_TEXT {
            return reader.refuse(item, &format!("at most {MAX_TEXT} characters"));
        }
        Some(
            text.trim()
                .lines()
                .map(|line| printable(line.trim_end()))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    fn schema() -> Json {
        json!({ "type": "string", "maxLength": MAX_TEXT })
    }
}

/// A colour's name or `#rrggbb`, to be looked up once the palette is known.
#[derive(Clone, Debug)]
pub struct Paint(pub String);

impl Value for Paint {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        String::read(item, reader).map(|text| Self(text.to_lowercase()))
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": NAMED.map(|(name, _)| name) })
    }
}

/// A level's own names for colours.
#[derive(Default)]
pub struct Palette(BTreeMap<String, Color>);

impl Palette {
    pub fn find(&self, paint: &At<Paint>) -> Result<Color, Problem> {
        let name = paint.0.as_str();
        let built_in = || {
            NAMED
                .iter()
                .find(|(known, _)| *known == name)
                .map(|&(_, color)| color)
        };
        self.0
            .get(name)
            .copied()
            .or_else(built_in)
            .or_else(|| Color::parse(name))
            .ok_or_else(|| {
                let own = self.0.keys().take(100).map(String::as_str);
                let names: Vec<_> = own.chain(NAMED.map(|(name, _)| name)).collect();
                let problem = paint.problem(format!(
                    "unknown colour \"{name}\"; {}",
                    suggestion(name, &names)
                ));
                problem.help("a colour is a name or \"#rrggbb\"")
            })
    }
}

impl Value for Palette {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        let Some(entries) = item.get_ref().as_table() else {
            return reader.refuse(item, "a table, [palette]");
        };
        let mut palette = BTreeMap::new();
        for (name, value) in entries {
            reader.key = name.get_ref().to_lowercase();
            let color = value.get_ref().as_str().and_then(Color::parse);
            let color = color.or_else(|| reader.refuse(value, "a colour such as \"#e6d2a4\""));
            if palette
                .insert(reader.key.clone(), color.unwrap_or(Color::STONE))
                .is_some()
            {
                reader.problems.push(Problem::new(
                    name.span(),
                    format!("\"{}\" is given twice", reader.key),
                ));
            }
        }
        Some(Self(palette))
    }

    fn schema() -> Json {
        json!({ "type": "object", "additionalProperties": { "type": "string", "pattern": "^#([0-9a-fA-F]{3}){1,2}$" } })
    }
}

macro_rules! words {
    ($($(#[$meta:meta])* $name:ident { $($variant:ident = $word:literal),+ })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant),+
        }

        impl Value for $name {
            fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
                reader.word(item, &[$(($word, Self::$variant)),+])
            }

            fn schema() -> Json {
                json!({ "type": "string", "enum": [$($word),+] })
            }
        }
    )+};
}

words! {
    /// What a flight of stairs is to a body.
    Collider { Steps = "steps", Hull = "hull" }
    /// The axis that points up in a mesh file.
    Up { Y = "y", Z = "z" }
}
