//! tmp
#![allow(missing_docs)]
use std::path::PathBuf;
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Aid {
    Ghosts,
}
pub enum Purpose {
    Play,
    Bench,
    Capture { folder: PathBuf, every: u32 },
}
pub struct Options {
    pub origin: Option<crate::level::Origin>,
    pub controller: Option<crate::controller::Kind>,
    pub script: Option<crate::game::Script>,
    pub record: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub show: Vec<Aid>,
    pub size: Option<[u16; 2]>,
    pub purpose: Purpose,
}
pub fn play(_: Options) -> Result<(), crate::level::Diagnostics> {
    Ok(())
}
pub fn controller_color(_: crate::controller::Kind) -> crate::level::Color {
    crate::level::Color::STONE
}
