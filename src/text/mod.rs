//! A file's text, and errors with a place in it. Levels, scripts and saves all use it.

mod check;
mod decode;
mod diagnostic;
mod letter_case;
mod rule;
mod site;
mod slips;
mod source;
mod strays;
mod syntax;
mod unclosed;
mod words;

pub use check::{Checked, read_checked};
pub use decode::{read_up_to, within_limit};
pub use diagnostic::{Diagnostics, MAX_SHOWN, Mark, Problem};
pub use rule::{Rule, SHARED_KEYS, schema_of};
pub use site::Site;
pub use source::Source;
pub use syntax::{Item, MAX_NESTING, MAX_TABLES, MAX_TOKENS, MAX_VALUES, number, parse_toml};
pub use words::{MAX_OFFERED, counted, printable, suggestion};
