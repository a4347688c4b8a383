//! Text files, and errors with a source location. Levels, scripts and saves all use this.

mod decode;
mod diagnostic;
mod source;
mod syntax;
mod syntax_hints;
mod tokens;
mod unclosed;
mod words;

pub use decode::{read_file, read_up_to, within_limit};
pub use diagnostic::{Diagnostics, MAX_SHOWN, Mark, Problem};
pub use source::{Site, Source, hash_bytes};
pub use syntax::{
    Item, MAX_NESTING, MAX_TABLES, MAX_TOKENS, MAX_VALUES, entry, number, parse_toml,
};
pub use syntax_hints::has_decimal_comma;
pub use tokens::{Statement, statements};
pub use words::{MAX_OFFERED, closest, counted, printable, suggestion};
