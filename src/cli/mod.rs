//! The command line and the desktop's file access. This file runs the chosen command. Only `play`
//! needs a window.

mod args;
mod chart;
mod disk;
mod launch;
mod overwrite;
mod solving;
mod starter;
mod watch;

pub use disk::Disk;

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::controller::Kind;
use crate::game::{Metrics, Script, write_trace};
use crate::level::{self, BUILT_IN, Level, LevelOrigin};
use crate::text::{Diagnostics, MAX_SHOWN, counted, printable};
use args::{Arguments, Replay, Task};
use overwrite::Output;

const UNSOLVED: u8 = 3;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] Diagnostics),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// `solve` has already said what it did not find.
    #[error("no route found")]
    Unsolved,
}

pub fn main() -> ExitCode {
    let arguments = Arguments::read();
    let mut out = BufWriter::new(io::stdout());
    let result = match arguments.task.unwrap_or(Task::Play(arguments.play)) {
        Task::Play(arguments) => launch::play(arguments).map_err(Failure::from),
        Task::Simulate {
            replay,
            controller,
            camera,
        } => simulate(&mut out, &replay, controller, camera),
        Task::Compare { replay, svg } => compare(&mut out, &replay, svg.as_deref()),
        Task::Solve {
            level,
            controller,
            coins,
        } => solve(&mut out, &level, controller, coins),
        Task::Check { levels } => check(&mut out, &levels),
        Task::New { file } => new(&mut out, &file),
        Task::Export { name } => export(&mut out, &name),
        Task::Schema => write!(out, "{}", level::schema()).map_err(Failure::from),
    };
    let flushed = out.flush();
    match result.and(flushed.map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Failure::Unsolved) => ExitCode::from(UNSOLVED),
        Err(failure) => {
            complain(&failure);
            ExitCode::FAILURE
        }
    }
}

/// Writes to standard error, where a failure has nowhere left to be reported.
fn complain(message: &dyn Display) {
    writeln!(io::stderr(), "{message}").ok();
}

fn load_level(name: &Path) -> Result<Level, Diagnostics> {
    LevelOrigin::find(name)?.load()
}

fn load(replay: &Replay) -> Result<(Level, Script), Diagnostics> {
    match (load_level(&replay.level), Script::read(&replay.script)) {
        (Err(mut level), Err(script)) => {
            level.messages.extend(script.messages);
            Err(level)
        }
        (level, script) => Ok((level?, script?)),
    }
}

fn simulate(
    out: &mut impl Write,
    replay: &Replay,
    kind: Option<Kind>,
    has_camera: bool,
) -> Result<(), Failure> {
    let (level, script) = load(replay)?;
    let game = script.start(&level, kind, replay.rate);
    Ok(write_trace(out, &level, &script, game, has_camera)?)
}

fn compare(out: &mut impl Write, replay: &Replay, svg: Option<&Path>) -> Result<(), Failure> {
    if let Some(path) = svg {
        Output::Chart.check_apart(path, &replay.script, "the script")?;
        Output::Chart.check(path)?;
    }
    let (level, script) = load(replay)?;
    let runs = Kind::COMPARED.map(|kind| Metrics::measure(&level, &script, kind, replay.rate));
    if let Some(path) = svg {
        let drawn = chart::draw(&level, &runs).map_err(io::Error::other);
        let written = drawn.and_then(|text| fs::write(path, text));
        written.map_err(|error| Diagnostics::unwritable(path, &error))?;
    }
    writeln!(
        out,
        "controller    distance   airborne   rise after stopping    blocked     finish"
    )?;
    for metrics in runs {
        let name = metrics.kind.name();
        let distance = metrics.distance;
        let airborne = metrics.airborne;
        let rise = metrics.rise_after_stopping;
        let blocked = metrics.blocked;
        let finish = metrics.finish.map(|seconds| format!("{seconds:.2} s"));
        let finish = finish.as_deref().unwrap_or("-");
        writeln!(
            out,
            "{name:10} {distance:9.2} m {airborne:8.2} s {rise:19.3} m {blocked:8.2} s {finish:>10}"
        )?;
    }
    Ok(())
}

fn solve(
    out: &mut impl Write,
    name: &Path,
    kind: Option<Kind>,
    wants_coins: bool,
) -> Result<(), Failure> {
    let level = load_level(name)?;
    if level.goal.is_none() && !wants_coins {
        let cause = "the level has no goal to find a route to; add a [goal], or ask for --coins";
        return Err(Diagnostics::about_file(&level.source.name, cause).into());
    }
    for warning in level.play_warnings().messages {
        complain(&format!("{warning}\n"));
    }
    if solving::solve(out, &level, kind, wants_coins)? {
        Ok(())
    } else {
        Err(Failure::Unsolved)
    }
}

fn check(out: &mut impl Write, names: &[PathBuf]) -> Result<(), Failure> {
    let mut errors = Diagnostics::default();
    let mut summary = String::new();
    for name in names {
        if let Some(note) = LevelOrigin::passed_over(name) {
            complain(&format!("note: {note}\n"));
        }
        match load_level(name) {
            Ok(level) => match check_lessons(&level) {
                Ok(()) => summary += &warn_about(&level),
                Err(failure) => errors.messages.extend(failure.messages),
            },
            Err(failure) => errors.messages.extend(failure.messages),
        }
    }
    let written = out.write_all(summary.as_bytes());
    if !errors.messages.is_empty() {
        return Err(errors.into());
    }
    Ok(written?)
}

fn check_lessons(level: &Level) -> Result<(), Diagnostics> {
    for lesson in &level.lessons {
        Script::of_lesson(level, lesson)?;
    }
    Ok(())
}

/// Prints the warnings about a level that loads, and returns its line of the summary.
fn warn_about(level: &Level) -> String {
    let warnings = level.warnings().messages;
    for warning in &warnings {
        complain(&format!("{warning}\n"));
    }
    let name = printable(&level.source.name);
    let solids = counted(level.solids.len(), "solid");
    let coins = counted(level.coins.len(), "coin");
    // A long list is cut short, so its length is not the number of warnings.
    let warnings = if warnings.len() > MAX_SHOWN {
        format!("over {MAX_SHOWN} warnings")
    } else {
        counted(warnings.len(), "warning")
    };
    format!("{name}: ok ({solids}, {coins}, {warnings})\n")
}

fn new(out: &mut impl Write, path: &Path) -> Result<(), Failure> {
    starter::write(path)?;
    let name = printable(&path.display().to_string());
    writeln!(out, "Wrote {name}. Play it with: surefoot play \"{name}\"")?;
    Ok(())
}

fn export(out: &mut impl Write, name: &str) -> Result<(), Failure> {
    let index = LevelOrigin::index_of(name)?;
    out.write_all(BUILT_IN[index].text.as_bytes())?;
    Ok(())
}
