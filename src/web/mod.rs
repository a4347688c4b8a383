//! The game in a browser.
//!
//! `bridge` is the one way to the page, and `protocol` is all that goes over it. `storage` keeps files there, and `host`
//! carries out the page's orders between frames. The page's own script is in `page`, and `build` makes the site.

mod bridge;
mod host;
mod protocol;
mod storage;

pub use host::main;
