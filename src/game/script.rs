//! Scripts: commands as text, one to a line.

use std::ops::RangeInclusive;
use std::path::Path;

use super::{Command, DEFAULT_RATE, Fix, Game, Order};
use crate::collision::Point;
use crate::controller::Kind;
use crate::level::{Diagnostics, Level, Problem, Source, TUNABLES, limits, suggestion};

/// The tick rates that a game can run at.
pub const RATES: RangeInclusive<u32> = 1..=10_000;
/// After this many bad lines, the file is probably not a script at all.
const MAX_PROBLEMS: usize = 20;

/// One line of a script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    /// Holds a command for this many ticks.
    Hold(u64, Command),
    /// Gives an order.
    Order(Order),
}

/// A script or a recording.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// The rate that it was made for, if it says.
    pub rate: Option<u32>,
    /// The controller that it starts with, if it says.
    pub start: Option<Kind>,
    /// What it does.
    pub lines: Vec<Line>,
}

impl Script {
    /// Reads a script file.
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(&Source::read(path, limits::SCRIPT_BYTES)?)
    }

    /// Reads the text of a script.
    pub fn parse(source: &Source) -> Result<Self, Diagnostics> {
        let mut script = Self::default();
        let mut problems = Vec::new();
        let mut ticks = 0_u64;
        for line in source.text.lines() {
            let code = line.split('#').next().unwrap_or_default().trim();
            match Fields::split(source, code).and_then(|fields| script.add(&fields)) {
                Ok(added) => ticks = ticks.saturating_add(added),
                Err(problem) => problems.push(problem),
            }
            let most_ticks = limits::SCRIPT_TICKS;
            let most_lines = limits::SCRIPT_LINES;
            let too_long = ticks > most_ticks || script.lines.len() > most_lines;
            if too_long {
                let cause = format!(
                    "this takes the script over the limit of {most_ticks} ticks or {most_lines} commands"
                );
                problems.push(Problem::new(source.span_of(code), cause));
            }
            if too_long || problems.len() >= MAX_PROBLEMS {
                break;
            }
        }
        if problems.is_empty() {
            Ok(script)
        } else {
            Err(Diagnostics::errors(source, problems))
        }
    }

    /// The game that the script starts from. A `kind` or a `rate` given here overrides the script's own.
    pub fn start(&self, level: &Level, kind: Option<Kind>, rate: Option<u32>) -> Game {
        Game::new(
            level,
            kind.or(self.start).unwrap_or_default(),
            rate.or(self.rate).unwrap_or(DEFAULT_RATE),
        )
    }

    /// Plays the script, calling `each` with the starting state and after every tick, until it fails.
    pub fn play<E>(
        &self,
        level: &Level,
        game: &mut Game,
        mut each: impl FnMut(&Game) -> Result<(), E>,
    ) -> Result<(), E> {
        each(game)?;
        for line in &self.lines {
            match *line {
                Line::Order(order) => game.apply(level, order),
                Line::Hold(ticks, command) => {
                    for _ in 0..ticks {
                        game.step(level, command, None);
                        each(game)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds one line, and returns its ticks.
    fn add(&mut self, fields: &Fields) -> Result<u64, Problem> {
        let Some(first) = fields.words.first() else {
            return Ok(0);
        };
        if !first.starts_with(char::is_alphabetic) {
            let (ticks, command) = fields.hold()?;
            self.lines.push(Line::Hold(ticks, command));
            return Ok(ticks);
        }
        let forms = [
            "rate HZ",
            "start NAME",
            "controller NAME",
            "respawn",
            "restart",
            "place X Y Z",
            "set KEY NUMBER",
            "fix NAME on|off",
        ];
        let form = fields.choose(0, "command", &forms, |form| {
            form.split(' ').next().unwrap_or_default()
        })?;
        if fields.words.len() != form.split(' ').count() {
            return Err(fields.problem(0, format!("expected \"{form}\"")));
        }
        let kind = || {
            fields
                .choose(1, "controller", &Kind::ALL, |kind| kind.name())
                .copied()
        };
        let order = match &*first.to_ascii_lowercase() {
            word @ ("rate" | "start") if !self.lines.is_empty() => {
                return Err(
                    fields.problem(0, format!("\"{word}\" must come before the first command"))
                );
            }
            "rate" => {
                self.rate = Some(fields.whole(
                    1,
                    "the rate",
                    u64::from(*RATES.start()),
                    u64::from(*RATES.end()),
                )? as u32);
                return Ok(0);
            }
            "start" => {
                self.start = Some(kind()?);
                return Ok(0);
            }
            "controller" => Order::Switch(kind()?),
            "respawn" => Order::Respawn,
            "restart" => Order::Restart,
            "place" => {
                let [x, y, z] =
                    [1, 2, 3].map(|i| fields.number(i, -limits::COORDINATE, limits::COORDINATE));
                Order::Place(Point::new(x?, y?, z?))
            }
            "set" => {
                let tunable = fields.choose(1, "setting", TUNABLES, |tunable| tunable.name)?;
                Order::Set(tunable, fields.number(2, tunable.min, tunable.max)?)
            }
            _ => {
                let fix = *fields.choose(1, "correction", &Fix::ALL, |fix| fix.name())?;
                Order::Fix(
                    fix,
                    *fields.choose(2, "switch", &["on", "off"], |word| word)? == "on",
                )
            }
        };
        self.lines.push(Line::Order(order));
        Ok(0)
    }
}

/// The fields of one line.
struct Fields<'a> {
    source: &'a Source,
    words: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    /// More fields than any line has.
    const MAX: usize = 8;

    fn split(source: &'a Source, code: &'a str) -> Result<Self, Problem> {
        // A spreadsheet pads short rows with separators.
        let code = code.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let words: Vec<&str> = match [';', ',']
            .into_iter()
            .find(|&separator| code.contains(separator))
        {
            Some(separator) => code
                .split(separator)
                .take(Self::MAX)
                .map(|word| word.trim().trim_matches('"'))
                .collect(),
            None => code
                .split_whitespace()
                .take(Self::MAX)
                .map(|word| word.trim_matches('"'))
                .collect(),
        };
        if words
            .iter()
            .any(|word| word.contains(|c: char| c == ',' || c.is_whitespace()))
        {
            let problem = Problem::new(
                source.span_of(code),
                "this line has a decimal comma, or two kinds of separator",
            );
            return Err(
                problem.help("write 0.5, not 0,5, and use only spaces, only commas or only semicolons between fields")
            );
        }
        Ok(Self { source, words })
    }

    fn problem(&self, index: usize, cause: String) -> Problem {
        Problem::new(self.source.span_of(self.words[index]), cause)
    }

    fn hold(&self) -> Result<(u64, Command), Problem> {
        let count = self.words.len();
        if !(3..=4).contains(&count)
            || self
                .words
                .get(3)
                .is_some_and(|word| word.parse::<f64>().is_ok())
        {
            let problem = self.problem(
                0,
                format!("expected \"TICKS X Z\" and perhaps \"jump\", not {count} fields"),
            );
            return Err(if count > 3 {
                problem.help("a decimal comma makes two numbers of one; write 0.5")
            } else {
                problem
            });
        }
        let ticks = self.whole(0, "the count of ticks", 0, u64::MAX)?;
        let x = self.number(1, -1e300, 1e300)?;
        let z = self.number(2, -1e300, 1e300)?;
        let jump = count == 4
            && self
                .choose(3, "word", &["jump"], |word| word)
                .map(|_| true)?;
        Ok((ticks, Command { x, z, jump }))
    }

    fn number(&self, index: usize, min: f64, max: f64) -> Result<f64, Problem> {
        let word = self.words[index];
        match word.replace('−', "-").parse::<f64>() {
            Ok(value) if (min..=max).contains(&value) => Ok(value),
            Ok(value) if value.is_finite() => Err(self.problem(
                index,
                format!("this must be from {min:?} to {max:?}, not {word}"),
            )),
            _ => Err(self.problem(
                index,
                format!("expected a finite number without a unit, not \"{word}\""),
            )),
        }
    }

    fn whole(&self, index: usize, what: &str, min: u64, max: u64) -> Result<u64, Problem> {
        let word = self.words[index];
        // "30.0" is thirty, but "1.000" is a thousand in half the world.
        let digits = word
            .strip_suffix(".0")
            .or_else(|| word.strip_suffix(".00"))
            .unwrap_or(word);
        digits
            .parse()
            .ok()
            .filter(|value| (min..=max).contains(value))
            .ok_or_else(|| {
                let range = if max == u64::MAX {
                    format!("of {min} or more")
                } else {
                    format!("from {min} to {max}")
                };
                self.problem(
                    index,
                    format!("{what} must be a whole number {range}, not \"{word}\""),
                )
            })
    }

    /// The one of `choices` that a field names, in any letter case.
    fn choose<'c, T>(
        &self,
        index: usize,
        what: &str,
        choices: &'c [T],
        name: fn(&T) -> &str,
    ) -> Result<&'c T, Problem> {
        let word = self.words[index];
        choices
            .iter()
            .find(|choice| name(choice).eq_ignore_ascii_case(word))
            .ok_or_else(|| {
                let names: Vec<&str> = choices.iter().map(name).collect();
                self.problem(
                    index,
                    format!("unknown {what} \"{word}\"; {}", suggestion(word, &names)),
                )
            })
    }
}
