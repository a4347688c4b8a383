//! The `play` command: all that can go wrong with its files is found before any window opens.

use std::fs::File;
use std::io;
use std::path::Path;

use super::args::PlayArguments;
use super::disk::Disk;
use super::overwrite;
use crate::game::{Cut, Script};
use crate::level::Origin;
use crate::play::{Launch, Machine, Play, Shelf, Store};
use crate::text::Diagnostics;
use crate::window::desktop::{self, Mode};

pub fn play(arguments: PlayArguments) -> Result<(), Diagnostics> {
    check_outputs(&arguments)?;
    let PlayArguments {
        levels,
        controller,
        script,
        record,
        trace,
        show,
        size,
        capture,
        every,
        bench,
    } = arguments;
    let disk = Disk::usual();
    let needs_level = script.is_some() || record.is_some() || trace.is_some();
    let mut origins = Vec::new();
    for level in &levels {
        origins.extend(Origin::find_all(level)?);
    }
    if origins.is_empty() && needs_level {
        origins.push(disk.listed(Shelf::LAB));
    }
    let script = script
        .as_deref()
        .map(Script::read)
        .transpose()?
        .unwrap_or_default();
    let play = Play::new(
        Box::new(disk),
        Launch {
            origins,
            controller,
            script,
            show,
            machine: Machine::desktop(std::env::consts::OS),
        },
    )?;
    let mode = match capture {
        Some(folder) => Mode::Capture { folder, every },
        None if bench => Mode::Bench,
        None => Mode::Live,
    };
    // An earlier output is not emptied until there is a window to play in.
    desktop::open(play, mode, size, move |play| {
        write_to(record.as_deref(), |file| play.record_to(file))?;
        write_to(trace.as_deref(), |file| play.trace_to(file))
    })
}

fn check_outputs(arguments: &PlayArguments) -> Result<(), Diagnostics> {
    if let Some(record) = &arguments.record {
        overwrite::spare_levels("--record", record)?;
    }
    let Some(trace) = &arguments.trace else {
        return Ok(());
    };
    overwrite::spare_levels("--trace", trace)?;
    if let Some(script) = &arguments.script {
        overwrite::spare("--trace", trace, script, "the script")?;
    }
    if let Some(record) = &arguments.record {
        overwrite::spare("--trace", trace, record, "the recording")?;
    }
    Ok(())
}

fn write_to(
    path: Option<&Path>,
    start: impl FnOnce(Box<dyn Cut>) -> io::Result<()>,
) -> Result<(), Diagnostics> {
    let Some(path) = path else { return Ok(()) };
    let started = File::create(path).and_then(|file| start(Box::new(file)));
    started.map_err(|error| Diagnostics::unwritable(path, &error))
}
