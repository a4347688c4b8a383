//! The command line, and the desktop's files.

mod args;
mod chart;
mod commands;
mod disk;
mod launch;
mod overwrite;
mod solving;
mod watch;

pub use commands::main;
pub use disk::Disk;
