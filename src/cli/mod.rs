//! The command line, and the commands that need no window.

mod args;
mod chart;

use std::fs::OpenOptions;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use args::{Action, Arguments, Run};

use crate::controller::Kind;
use crate::game::{Outcome, Script, TRACE_HEADER, write_row};
use crate::level::{self, BUILT_IN, Diagnostics, Level, Origin};

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Input(#[from] Diagnostics),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let arguments = Arguments::read();
    let mut out = BufWriter::new(io::stdout());
    let result = match arguments.action.unwrap_or(Action::Play(arguments.play)) {
        Action::Play(play) => play
            .options()
            .and_then(crate::app::play)
            .map_err(Failure::from),
        Action::Simulate { run, controller } => simulate(&mut out, &run, controller),
        Action::Compare { run, svg } => compare(&mut out, &run, svg.as_deref()),
        Action::Check { levels } => check(&mut out, &levels),
        Action::New { file } => new(&mut out, &file),
        Action::Export { name } => export(&mut out, &name),
        Action::Schema => out
            .write_all(level::schema().as_bytes())
            .map_err(Failure::from),
    };
    let flushed = out.flush();
    match result.and(flushed.map_err(Failure::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            complain(&failure);
            ExitCode::FAILURE
        }
    }
}

/// Writes to standard error, where a failure has nowhere left to be reported.
fn complain(message: &dyn std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

impl Run {
    fn load(&self) -> Result<(Level, Script), Diagnostics> {
        match (
            Origin::find(&self.level).and_then(|origin| origin.load()),
            Script::read(&self.script),
        ) {
            (Err(level), Err(script)) => Err(Diagnostics {
                messages: [level.messages, script.messages].concat(),
            }),
            (level, script) => Ok((level?, script?)),
        }
    }
}

fn simulate(out: &mut impl Write, run: &Run, kind: Option<Kind>) -> Result<(), Failure> {
    let (level, script) = run.load()?;
    out.write_all(TRACE_HEADER.as_bytes())?;
    Ok(
        script.play(&level, &mut script.start(&level, kind, run.rate), |game| {
            write_row(out, game)
        })?,
    )
}

fn compare(out: &mut impl Write, run: &Run, svg: Option<&Path>) -> Result<(), Failure> {
    let (level, script) = run.load()?;
    let outcomes = Kind::ALL.map(|kind| Outcome::measure(&level, &script, kind, run.rate));
    if let Some(path) = svg {
        let drawn = chart::draw(&level, &outcomes).map_err(io::Error::other);
        drawn
            .and_then(|text| std::fs::write(path, text))
            .map_err(|error| Diagnostics::unwritable(path, &error))?;
    }
    writeln!(
        out,
        "controller    distance   airborne   rise after stopping    blocked     finish"
    )?;
    for Outcome {
        kind,
        distance,
        airborne,
        rise_after_stopping: rise,
        blocked,
        finish,
        ..
    } in outcomes
    {
        let finish = finish.map_or("-".to_owned(), |seconds| format!("{seconds:.2} s"));
        writeln!(
            out,
            "{:10} {distance:9.2} m {airborne:8.2} s {rise:19.3} m {blocked:8.2} s {finish:>10}",
            kind.name()
        )?;
    }
    Ok(())
}

fn check(out: &mut impl Write, levels: &[std::path::PathBuf]) -> Result<(), Failure> {
    let mut errors = Diagnostics::default();
    let mut summary = String::new();
    for name in levels {
        match Origin::find(name).and_then(|origin| origin.load()) {
            Ok(level) => {
                let warnings = level.warnings().messages;
                warnings
                    .iter()
                    .for_each(|warning| complain(&format!("{warning}\n")));
                let counts = [
                    (level.solids.len(), "solid"),
                    (level.coins.len(), "coin"),
                    (warnings.len(), "warning"),
                ];
                let counts = counts.map(|(count, what)| {
                    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
                });
                summary += &format!(
                    "{}: ok ({})\n",
                    level::printable(&level.source.name),
                    counts.join(", ")
                );
            }
            Err(failure) => errors.messages.extend(failure.messages),
        }
    }
    let written = out.write_all(summary.as_bytes());
    if errors.messages.is_empty() {
        Ok(written?)
    } else {
        Err(errors.into())
    }
}

fn new(out: &mut impl Write, path: &Path) -> Result<(), Failure> {
    let name = level::printable(&path.display().to_string());
    let file = OpenOptions::new().write(true).create_new(true).open(path);
    file.and_then(|mut file| file.write_all(level::STARTER.as_bytes()))
        .map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => {
                Diagnostics::about_file(&name, "the file already exists, and was left as it is")
            }
            _ => Diagnostics::unwritable(path, &error),
        })?;
    Ok(writeln!(
        out,
        "Wrote {name}. Play it with: surefoot play \"{name}\""
    )?)
}

fn export(out: &mut impl Write, name: &str) -> Result<(), Failure> {
    Ok(out.write_all(BUILT_IN[Origin::index_of(name)?].1.as_bytes())?)
}
