//! Parses and plays input scripts, which have one input or command on each line.

use std::ops::RangeInclusive;
use std::path::Path;

use strum::VariantArray;

use super::command::{Command, PlayerInput};
use super::fields::Fields;
use super::fix::Fix;
use super::state::{DEFAULT_RATE, GameState};
use crate::collision::Point;
use crate::controller::Kind;
use crate::level::limits::{COORDINATE, SCRIPT_BYTES, SCRIPT_LINES, SCRIPT_TICKS};
use crate::level::{Lesson, Level, TUNABLES};
use crate::text::{Diagnostics, Problem, Source};

pub const RATES: RangeInclusive<u32> = 1..=10_000;
/// After this many bad lines, the file is probably not a script at all.
const MAX_PROBLEMS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    /// Holds an input for this many ticks.
    Hold(u64, PlayerInput),
    Command(Command),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// The rate that it was made for, if it says.
    pub rate: Option<u32>,
    /// The controller that it starts with, if it says.
    pub start: Option<Kind>,
    pub lines: Vec<Line>,
}

enum Statement {
    Rate(u32),
    Start(Kind),
    Line(Line),
}

type Read = fn(&Fields) -> Result<Statement, Problem>;

/// The form of each line that starts with a word, and how it is read.
const VERBS: [(&str, Read); 9] = [
    ("rate HZ", read_rate),
    ("start NAME", |it| Ok(Statement::Start(controller(it)?))),
    ("controller NAME", |it| {
        command(Command::Switch(controller(it)?))
    }),
    ("respawn", |_| command(Command::Respawn)),
    ("restart", |_| command(Command::Restart)),
    ("wait_for_key", |_| command(Command::WaitForKey)),
    ("place X Y Z", read_place),
    ("set KEY NUMBER", read_set),
    ("fix NAME on|off", read_fix),
];

impl Script {
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(&Source::read(path, SCRIPT_BYTES)?)
    }

    /// The script of one of a `level`'s lessons.
    pub fn of_lesson(level: &Level, lesson: &Lesson) -> Result<Self, Diagnostics> {
        let name = format!("{}:{}, script", level.source.name, lesson.line);
        Self::parse(&Source::new(&name, lesson.script.clone()))
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let mut script = Self::default();
        let mut problems = Vec::new();
        let mut ticks = 0_u64;
        for line in source.text.lines() {
            let code = line.split('#').next().unwrap_or_default().trim();
            match script.add(source, code) {
                Ok(added) => ticks = ticks.saturating_add(added),
                Err(problem) => problems.push(problem),
            }
            if ticks > SCRIPT_TICKS || script.lines.len() > SCRIPT_LINES {
                let limit = format!("{SCRIPT_TICKS} ticks or {SCRIPT_LINES} commands");
                let cause = format!("this takes the script over the limit of {limit}");
                problems.push(Problem::new(source.span_of(code), cause));
                break;
            }
            if problems.len() >= MAX_PROBLEMS {
                break;
            }
        }
        if !problems.is_empty() {
            return Err(Diagnostics::errors(source, problems));
        }
        Ok(script)
    }

    /// The game that the script starts from. A `kind` or a `rate` given here overrides the script's own.
    pub fn start(&self, level: &Level, kind: Option<Kind>, rate: Option<u32>) -> GameState {
        let kind = kind.or(self.start).unwrap_or_default();
        GameState::new(level, kind, rate.or(self.rate).unwrap_or(DEFAULT_RATE))
    }

    /// Plays the script, calling `each` with the starting state and after every tick, until it fails.
    pub fn play<E>(
        &self,
        level: &Level,
        game: &mut GameState,
        mut each: impl FnMut(&GameState) -> Result<(), E>,
    ) -> Result<(), E> {
        each(game)?;
        for line in &self.lines {
            match *line {
                Line::Command(command) => game.apply(level, command),
                Line::Hold(ticks, input) => {
                    for _ in 0..ticks {
                        game.step(level, input, None);
                        each(game)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds one line of `source`, and returns its ticks.
    fn add(&mut self, source: &Source, code: &str) -> Result<u64, Problem> {
        let fields = Fields::split(source, code)?;
        let Some(&first) = fields.words.first() else {
            return Ok(0);
        };
        let is_verb = first.starts_with(char::is_alphabetic);
        let statement = if is_verb {
            read_verb(&fields)?
        } else {
            read_hold(&fields)?
        };
        match statement {
            Statement::Line(line) => {
                self.lines.push(line);
                if let Line::Hold(ticks, _) = line {
                    return Ok(ticks);
                }
            }
            _ if !self.lines.is_empty() => {
                return Err(
                    fields.problem(0, format!("\"{first}\" must come before the first command"))
                );
            }
            Statement::Rate(rate) => self.rate = Some(rate),
            Statement::Start(kind) => self.start = Some(kind),
        }
        Ok(0)
    }
}

fn read_verb(fields: &Fields) -> Result<Statement, Problem> {
    let (form, read) = fields.choose(0, "command", &VERBS, |(form, _)| {
        form.split(' ').next().unwrap_or(form)
    })?;
    if fields.words.len() != form.split(' ').count() {
        return Err(fields.problem(0, format!("expected \"{form}\"")));
    }
    read(fields)
}

/// `TICKS X Z`, and perhaps `jump`.
fn read_hold(fields: &Fields) -> Result<Statement, Problem> {
    let count = fields.words.len();
    let miscounted = || {
        let cause = format!("expected \"TICKS X Z\" and perhaps \"jump\", not {count} fields");
        fields.problem(0, cause)
    };
    if count < 3 {
        return Err(miscounted());
    }
    let jump = count == 4;
    if count > 4 || (jump && fields.words[3].parse::<f64>().is_ok()) {
        return Err(miscounted().help("a decimal comma makes two numbers of one; write 0.5"));
    }
    let ticks = fields.whole(0, "the count of ticks", 0, u64::MAX)?;
    let x = fields.number(1, -1e300, 1e300)?;
    let z = fields.number(2, -1e300, 1e300)?;
    if jump {
        fields.choose(3, "word", &["jump"], |word| word)?;
    }
    Ok(Statement::Line(Line::Hold(
        ticks,
        PlayerInput { x, z, jump },
    )))
}

fn read_rate(fields: &Fields) -> Result<Statement, Problem> {
    let [least, most] = [*RATES.start(), *RATES.end()].map(u64::from);
    let rate = fields.whole(1, "the rate", least, most)?;
    Ok(Statement::Rate(rate as u32))
}

fn read_place(fields: &Fields) -> Result<Statement, Problem> {
    let coordinate = |index| fields.number(index, -COORDINATE, COORDINATE);
    let at = Point::new(coordinate(1)?, coordinate(2)?, coordinate(3)?);
    command(Command::Place(at))
}

fn read_set(fields: &Fields) -> Result<Statement, Problem> {
    let tunable = fields.choose(1, "setting", TUNABLES, |tunable| tunable.name)?;
    let value = fields.number(2, tunable.min, tunable.max)?;
    command(Command::Set(tunable, value))
}

fn read_fix(fields: &Fields) -> Result<Statement, Problem> {
    let fix = *fields.choose(1, "correction", Fix::VARIANTS, |fix| fix.name())?;
    let switch = *fields.choose(2, "switch", &["on", "off"], |word| word)?;
    command(Command::Fix(fix, switch == "on"))
}

fn controller(fields: &Fields) -> Result<Kind, Problem> {
    fields
        .choose(1, "controller", &Kind::ALL, |kind| kind.name())
        .copied()
}

fn command(command: Command) -> Result<Statement, Problem> {
    Ok(Statement::Line(Line::Command(command)))
}
