//! Tables whose keys are all known.

use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::{At, Item, Reader, Value};
use crate::level::diagnostic::{MAX_SHOWN, closest};
use crate::level::format::Document;
use crate::level::{Player, Problem, TUNABLES, Tunable, suggestion};

/// One key that a table takes.
#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub doc: &'static str,
    pub required: bool,
    pub merges: bool,
}

/// A struct with one field for each key.
pub trait Table: Default {
    fn keys() -> impl Iterator<Item = Key>;

    /// The JSON Schema of the key `name`, if the table has it.
    fn schema_of(name: &str) -> Option<Json>;

    /// Reads `item` into the key `name`, if the table has it.
    fn set(&mut self, name: &str, item: &Item, reader: &mut Reader);
}

/// Declares a struct that is a [`Table`]. Its doc comments become the schema's descriptions.
macro_rules! table {
    ($(#[$meta:meta])* $name:ident { $($(#[doc = $doc:literal])+ $field:ident: $type:ty,)+ }) => {
        $(#[$meta])*
        #[derive(Default)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        impl Table for $name {
            fn keys() -> impl Iterator<Item = Key> {
                const KEYS: &[Key] = &[$(Key {
                    name: table!(@name $field),
                    doc: concat!($($doc),+),
                    required: <$type>::REQUIRED,
                    merges: <$type>::MERGES,
                },)+];
                KEYS.iter().copied()
            }

            fn schema_of(name: &str) -> Option<serde_json::Value> {
                $(if name == table!(@name $field) { return Some(<$type>::schema()); })+
                None
            }

            fn set(&mut self, name: &str, item: &Item, reader: &mut Reader) {
                $(if name == table!(@name $field) && let Some(value) = <$type>::read(item, reader) {
                    self.$field.absorb(value);
                })+
            }
        }
    };
    (@name r#box) => { "box" };
    (@name $field:ident) => { stringify!($field) };
}
pub(crate) use table;

/// One TOML table that holds the keys of two structs.
impl<A: Table, B: Table> Table for (A, B) {
    fn keys() -> impl Iterator<Item = Key> {
        A::keys().chain(B::keys())
    }

    fn schema_of(name: &str) -> Option<Json> {
        A::schema_of(name).or_else(|| B::schema_of(name))
    }

    fn set(&mut self, name: &str, item: &Item, reader: &mut Reader) {
        self.0.set(name, item, reader);
        self.1.set(name, item, reader);
    }
}

impl Table for Player {
    fn keys() -> impl Iterator<Item = Key> {
        TUNABLES.iter().map(|tunable| Key {
            name: tunable.name,
            doc: tunable.doc,
            required: false,
            merges: false,
        })
    }

    fn schema_of(name: &str) -> Option<Json> {
        let tunable = Tunable::named(name)?;
        let default = tunable.get(Self::default());
        Some(
            json!({ "type": "number", "minimum": tunable.min, "maximum": tunable.max, "default": default }),
        )
    }

    fn set(&mut self, name: &str, item: &Item, reader: &mut Reader) {
        if let Some(tunable) = Tunable::named(name)
            && let Some(value) = reader.number(item, tunable.min, tunable.max)
        {
            tunable.set(self, value);
        }
    }
}

impl Reader<'_> {
    /// Reads every key of `item` that can be read, and notes the rest.
    pub fn fill<T: Table>(&mut self, item: &Item) -> T {
        let mut table = T::default();
        let Some(entries) = item.get_ref().as_table() else {
            return table;
        };
        let mut given = Vec::new();
        let outer = std::mem::take(&mut self.key);
        let mut slips = Vec::new();
        for (written, value) in entries {
            if self.problems.len() > MAX_SHOWN {
                break;
            }
            self.key = written.get_ref().to_lowercase();
            let Some(key) = T::keys().find(|key| key.name == self.key) else {
                let names: Vec<_> = T::keys().map(|key| key.name).collect();
                slips.extend(closest(&self.key, names.iter().copied()));
                let cause = format!(
                    "unknown key \"{}\"; {}",
                    written.get_ref(),
                    suggestion(&self.key, &names)
                );
                let problem = Problem::new(written.span(), cause);
                let is_misplaced =
                    !outer.is_empty() && Document::keys().any(|key| key.name == self.key);
                let help = "this key is the level's own, so it goes at the top of the file, above every [header]";
                self.problems.push(if is_misplaced {
                    problem.help(help)
                } else {
                    problem
                });
                continue;
            };
            if given.contains(&key.name) && !key.merges {
                let problem =
                    Problem::new(written.span(), format!("\"{}\" is given twice", key.name));
                self.problems
                    .push(problem.help("keys are the same in any letter case; remove one"));
            }
            given.push(key.name);
            table.set(key.name, value, self);
        }
        // A key that is only misspelt is not also missing.
        for key in T::keys()
            .filter(|key| key.required && !given.contains(&key.name) && !slips.contains(&key.name))
        {
            let owner = if outer.is_empty() {
                "the level".to_owned()
            } else {
                format!("\"{outer}\"")
            };
            let problem = Problem::new(item.span(), format!("{owner} is missing \"{}\"", key.name));
            self.problems
                .push(problem.help(format!("{}:{}", key.name, key.doc)));
        }
        self.key = outer;
        table
    }
}

impl<T: Table> Value for T {
    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        match item.get_ref() {
            DeValue::Table(_) => {
                let before = reader.problems.len();
                Some(reader.fill(item)).filter(|_| reader.problems.len() == before)
            }
            DeValue::Array(_)
                if reader
                    .text
                    .get(item.span())
                    .is_some_and(|text| text.starts_with("[[")) =>
            {
                let key = &reader.key;
                let cause =
                    format!("there is only one \"{key}\"; write [{key}], with single brackets");
                reader.problems.push(Problem::new(item.span(), cause));
                None
            }
            _ => {
                let keys: Vec<_> = T::keys()
                    .take(3)
                    .map(|key| format!("{} = …", key.name))
                    .collect();
                reader.refuse(item, &format!("a table such as {{ {} }}", keys.join(", ")))
            }
        }
    }

    fn schema() -> Json {
        let describe = |key: Key| {
            let mut schema = T::schema_of(key.name).unwrap_or_default();
            schema["description"] = key.doc.trim().into();
            (key.name.to_owned(), schema)
        };
        let properties: serde_json::Map<_, _> = T::keys().map(describe).collect();
        let required: Vec<_> = T::keys()
            .filter(|key| key.required)
            .map(|key| key.name)
            .collect();
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    }
}

/// The tables written as `[[name]]`. Those with problems are left out, so that the rest can still be checked.
#[derive(Default)]
pub struct Many<T>(pub Vec<At<T>>);

impl<T: Table> Value for Many<T> {
    const REQUIRED: bool = false;
    const MERGES: bool = true;

    fn read(item: &Item, reader: &mut Reader) -> Option<Self> {
        let key = reader.key.clone();
        match item.get_ref() {
            DeValue::Array(items) => Some(Self(
                items
                    .iter()
                    .filter_map(|item| At::read(item, reader))
                    .collect(),
            )),
            DeValue::Table(_) => {
                let cause = format!(
                    "[{key}] needs double brackets, since a level can have many; write [[{key}]]"
                );
                reader.problems.push(Problem::new(item.span(), cause));
                T::read(item, reader).and(None)
            }
            _ => reader.refuse(item, &format!("written as [[{key}]] tables")),
        }
    }

    fn schema() -> Json {
        json!({ "type": "array", "items": T::schema() })
    }

    fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
        self.0.sort_by_key(|table| table.span.start);
    }
}
