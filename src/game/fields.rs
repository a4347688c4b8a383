//! Splits a line of a script into fields, at spaces, commas or semicolons.

use crate::text::{Problem, Source, suggestion};

pub(super) struct Fields<'a> {
    source: &'a Source,
    pub words: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    /// More fields than any line has.
    const MAX: usize = 8;

    pub fn split(source: &'a Source, code: &'a str) -> Result<Self, Problem> {
        // A spreadsheet pads short rows with separators.
        let code = code.trim_end_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let words: Vec<&str> = match [';', ','].into_iter().find(|&it| code.contains(it)) {
            Some(separator) => code.split(separator).take(Self::MAX).collect(),
            None => code.split_whitespace().take(Self::MAX).collect(),
        };
        let words: Vec<&str> = words.iter().map(|it| it.trim().trim_matches('"')).collect();
        let is_separator = |c: char| c == ',' || c.is_whitespace();
        if words.iter().any(|word| word.contains(is_separator)) {
            let cause = "this line has a decimal comma, or two kinds of separator";
            let help = "write 0.5, not 0,5, and use only spaces, only commas or only semicolons between fields";
            return Err(Problem::new(source.span_of(code), cause).help(help));
        }
        Ok(Self { source, words })
    }

    pub fn problem(&self, index: usize, cause: String) -> Problem {
        Problem::new(self.source.span_of(self.words[index]), cause)
    }

    pub fn number(&self, index: usize, min: f64, max: f64) -> Result<f64, Problem> {
        let word = self.words[index];
        let cause = match word.replace('−', "-").parse::<f64>() {
            Ok(value) if (min..=max).contains(&value) => return Ok(value),
            Ok(value) if value.is_finite() => {
                format!("this must be from {min:?} to {max:?}, not {word}")
            }
            _ => format!("expected a finite number without a unit, not \"{word}\""),
        };
        Err(self.problem(index, cause))
    }

    pub fn whole(&self, index: usize, what: &str, min: u64, max: u64) -> Result<u64, Problem> {
        let word = self.words[index];
        // "30.0" is thirty, but "1.000" is a thousand in half the world.
        let digits = word.strip_suffix(".0").or(word.strip_suffix(".00"));
        let range = match digits.unwrap_or(word).parse() {
            Ok(value) if (min..=max).contains(&value) => return Ok(value),
            _ if max == u64::MAX => format!("of {min} or more"),
            _ => format!("from {min} to {max}"),
        };
        let cause = format!("{what} must be a whole number {range}, not \"{word}\"");
        Err(self.problem(index, cause))
    }

    /// The one of `choices` that a field names, in any letter case.
    pub fn choose<'c, T>(
        &self,
        index: usize,
        what: &str,
        choices: &'c [T],
        name: fn(&T) -> &str,
    ) -> Result<&'c T, Problem> {
        let word = self.words[index];
        let names: Vec<&str> = choices.iter().map(name).collect();
        if let Some(chosen) = names.iter().position(|it| it.eq_ignore_ascii_case(word)) {
            return Ok(&choices[chosen]);
        }
        let cause = format!("unknown {what} \"{word}\"; {}", suggestion(word, &names));
        Err(self.problem(index, cause))
    }
}
