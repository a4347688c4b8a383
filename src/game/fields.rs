//! The fields of one line of a script, however they are separated.

use crate::text::{Problem, Source, suggestion};

/// The fields of one line.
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

    pub fn problem(&self, index: usize, cause: String) -> Problem {
        Problem::new(self.source.span_of(self.words[index]), cause)
    }

    pub fn number(&self, index: usize, min: f64, max: f64) -> Result<f64, Problem> {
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

    pub fn whole(&self, index: usize, what: &str, min: u64, max: u64) -> Result<u64, Problem> {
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
    pub fn choose<'c, T>(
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
