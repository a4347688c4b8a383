//! TOML to typed tables, with a place and a likely fix for everything that does not fit.
//!
//! A type that implements [`Value`] both reads itself and describes itself, so the JSON Schema cannot drift from what
//! loads.

mod syntax;
mod table;
mod values;

use std::ops::{Deref, Range};

use serde_json::Value as Json;
pub use syntax::parse;
pub(super) use table::table;
pub use table::{Key, Many, Table};
use toml::Spanned;
use toml::de::DeValue;
pub use values::*;

use super::Problem;

/// A TOML value and its place.
pub type Item<'a> = Spanned<DeValue<'a>>;

/// The text being read, and what is wrong with it so far.
pub struct Reader<'a> {
    pub text: &'a str,
    /// The key whose value is being read.
    pub key: String,
    pub problems: Vec<Problem>,
}

impl Reader<'_> {
    /// Notes that `item` is not what its key takes.
    pub fn refuse<T>(&mut self, item: &Item, expected: &str) -> Option<T> {
        let found = match item.get_ref() {
            DeValue::Table(_) => "a table",
            DeValue::Array(_) => "a list",
            _ => self.text.get(item.span()).unwrap_or_default(),
        };
        self.problems.push(Problem::new(
            item.span(),
            format!("\"{}\" must be {expected}, not {found}", self.key),
        ));
        None
    }
}

/// Something that a key can hold.
pub trait Value: Sized {
    /// Whether a table must have the key.
    const REQUIRED: bool = true;
    /// Whether the key may stand twice, in different letter cases.
    const MERGES: bool = false;

    /// Reads `item`, or adds to the reader's problems.
    fn read(item: &Item, reader: &mut Reader) -> Option<Self>;

    /// The JSON Schema of what `read` accepts.
    fn schema() -> Json;

    /// Takes in a value read for the same key.
    fn absorb(&mut self, other: Self) {
        *self = other;
    }
}

impl<T: Value> Value for Option<T> {
    const REQUIRED: bool = false;

    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        T::read(item, reader).map(Some)
    }

    fn schema() -> Json {
        T::schema()
    }
}

/// A value that remembers its place, for messages that come after the reading.
#[derive(Clone, Debug, Default)]
pub struct At<T> {
    pub value: T,
    pub span: Range<usize>,
}

impl<T> At<T> {
    pub fn problem(&self, cause: impl Into<String>) -> Problem {
        Problem::new(self.span.clone(), cause)
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Value> Value for At<T> {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        T::read(item, reader).map(|value| Self {
            value,
            span: item.span(),
        })
    }

    fn schema() -> Json {
        T::schema()
    }
}
