//! The `play` command. It checks all of its files before the window opens.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use super::args::PlayArguments;
use super::disk::Disk;
use super::overwrite::Output;
use crate::game::{GameState, Recording, Script, Trace};
use crate::level::LevelOrigin;
use crate::play::{App, LaunchOptions, LevelList, Platform, Store};
use crate::text::Diagnostics;
use crate::window::desktop::{self, Mode};

pub fn play(arguments: PlayArguments) -> Result<(), Diagnostics> {
    check_outputs(&arguments)?;
    let disk = Disk::usual();
    let mut origins = Vec::new();
    for level in &arguments.levels {
        origins.extend(LevelOrigin::find_all(level)?);
    }
    let files = [&arguments.script, &arguments.record, &arguments.trace];
    if origins.is_empty() && files.iter().any(|file| file.is_some()) {
        origins.push(disk.listed(LevelList::LAB));
    }
    let script = arguments.script.as_deref().map(Script::read).transpose()?;
    let launch = LaunchOptions {
        origins,
        controller: arguments.controller,
        script: script.unwrap_or_default(),
        show: arguments.show,
        platform: Platform::desktop(std::env::consts::OS),
    };
    let app = App::new(Box::new(disk), launch)?;
    let every = arguments.every;
    let mode = match arguments.capture {
        Some(folder) => Mode::Capture { folder, every },
        None if arguments.bench => Mode::Bench,
        None => Mode::Live,
    };
    // An earlier output is not emptied until there is a window to play in.
    desktop::open(app, mode, arguments.size, move |app| {
        let run = &mut app.session.run;
        run.outputs.recording = create(arguments.record, run.game(), Recording::new)?;
        run.outputs.trace = create(arguments.trace, run.game(), Trace::new)?;
        Ok(())
    })
}

fn check_outputs(arguments: &PlayArguments) -> Result<(), Diagnostics> {
    let outputs = [
        (Output::Recording, &arguments.record),
        (Output::Trace, &arguments.trace),
    ];
    for (output, path) in outputs {
        let Some(path) = path else { continue };
        if let Some(script) = &arguments.script {
            output.check_apart(path, script, "the script")?;
        }
        output.check(path)?;
    }
    if let (Some(trace), Some(record)) = (&arguments.trace, &arguments.record) {
        Output::Trace.check_apart(trace, record, "the recording")?;
    }
    Ok(())
}

fn create<T>(
    path: Option<PathBuf>,
    game: &GameState,
    start: fn(File, &GameState) -> io::Result<T>,
) -> Result<Option<T>, Diagnostics> {
    let Some(path) = path else { return Ok(None) };
    let output = File::create(&path).and_then(|file| start(file, game));
    let output = output.map_err(|error| Diagnostics::unwritable(&path, &error))?;
    Ok(Some(output))
}
