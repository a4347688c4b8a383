//! Holding parsed TOML against its rule, before serde reads it.
//!
//! serde stops at the first error and minds the letter case. So all that it would refuse is reported and taken out first,
//! each with its place and a likely fix, and keys and words are put in the case that it expects.

use std::ops::Range;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::diagnostic::{MAX_SHOWN, Problem};
use super::letter_case::in_lower_case;
use super::rule::{Bounds, ListRule, Rule, TableRule};
use super::slips::has_decimal_comma;
use super::source::Source;
use super::strays::stray_key;
use super::syntax::{Item, number};
use super::words::{closest, printable, suggestion};

/// All of a file that could be read, and what is wrong with the rest.
pub struct Checked<T> {
    /// What was read. A bad key has its default, and a bad table in a list is left out.
    pub value: T,
    /// What was not.
    pub problems: Vec<Problem>,
}

/// Reads `table`, which was parsed from `source`, by `rule`, which must be that of `T`.
pub fn read_checked<T: DeserializeOwned + Default>(
    source: &Source,
    table: DeTable,
    rule: &Rule,
) -> Checked<T> {
    let Rule::Object(root) = rule else {
        unreachable!("a file is read into a struct");
    };
    let mut checker = Checker {
        text: &source.text,
        root,
        path: Vec::new(),
        problems: Vec::new(),
    };
    let table = checker.entries(0..0, table, root);
    let mut problems = checker.problems;
    let whole = split_shared(table, 0..0, root);
    let value =
        T::deserialize(Spanned::new(0..0, whole).into_deserializer()).unwrap_or_else(|error| {
            problems.push(Problem::new(
                error.span().unwrap_or_default(),
                error.message(),
            ));
            T::default()
        });
    Checked { value, problems }
}

struct Checker<'a> {
    text: &'a str,
    root: &'a TableRule,
    /// The keys that lead to the value in hand.
    path: Vec<String>,
    problems: Vec<Problem>,
}

impl Checker<'_> {
    /// The value of `key` as serde is to see it, or `None` if it breaks `rule`.
    fn value<'i>(&mut self, key: &str, item: Item<'i>, rule: &Rule) -> Option<Item<'i>> {
        let span = item.span();
        let value = match rule {
            Rule::Number(bounds) => self.number(key, &item, bounds).map(|_| item.into_inner()),
            Rule::Integer(bounds) => match self.number(key, &item, bounds)?.fract() {
                0.0 => Some(item.into_inner()),
                _ => self.refuse(key, &item, "a whole number"),
            },
            Rule::Boolean if item.get_ref().is_bool() => Some(item.into_inner()),
            Rule::Boolean => self.refuse(key, &item, "true or false"),
            Rule::String { max_length, words } if words.is_empty() => {
                self.text(key, &item, *max_length)
            }
            Rule::String { words, .. } => self.word(key, &item, words),
            Rule::Array(list) if matches!(*list.items, Rule::Object(_)) => {
                self.tables(key, item, &list.items)
            }
            Rule::Array(list) => self.list(key, item, list),
            Rule::Object(table) => self.table(key, item, table),
        };
        Some(Spanned::new(span, value?))
    }

    fn number(&mut self, key: &str, item: &Item, bounds: &Bounds) -> Option<f64> {
        let Bounds { minimum, maximum } = *bounds;
        match number(item) {
            Some(value) if (minimum..=maximum).contains(&value) => Some(value),
            Some(_) => self.refuse(key, item, &format!("from {minimum} to {maximum}")),
            None if item.get_ref().is_str() => {
                self.refuse(key, item, "a number, without quotes or a unit")
            }
            None => self.refuse(key, item, "a number"),
        }
    }

    /// Text, with any control character but a line break made harmless.
    fn text<'i>(
        &mut self,
        key: &str,
        item: &Item,
        max_length: Option<usize>,
    ) -> Option<DeValue<'i>> {
        let Some(text) = item.get_ref().as_str() else {
            return self.refuse(key, item, "text in quotes");
        };
        if let Some(most) = max_length.filter(|&most| text.chars().count() > most) {
            return self.refuse(key, item, &format!("at most {most} characters"));
        }
        let lines: Vec<String> = text
            .trim()
            .lines()
            .map(|line| printable(line.trim_end()))
            .collect();
        Some(DeValue::String(lines.join("\n").into()))
    }

    fn word<'i>(&mut self, key: &str, item: &Item, words: &[String]) -> Option<DeValue<'i>> {
        let Some(text) = item.get_ref().as_str() else {
            return self.refuse(key, item, "a word in quotes");
        };
        if let Some(word) = words
            .iter()
            .find(|word| word.eq_ignore_ascii_case(text.trim()))
        {
            return Some(DeValue::String(word.clone().into()));
        }
        let known: Vec<&str> = words.iter().map(String::as_str).collect();
        self.report(Problem::new(
            item.span(),
            format!("unknown {key} \"{text}\"; {}", suggestion(text, &known)),
        ))
    }

    /// Three numbers, or a list of such points.
    fn list<'i>(&mut self, key: &str, item: Item<'i>, rule: &ListRule) -> Option<DeValue<'i>> {
        let most = rule.max_items.unwrap_or(usize::MAX);
        let is_point = matches!(*rule.items, Rule::Number(_));
        let expected = || {
            if is_point {
                "three numbers, [x, y, z]".to_owned()
            } else {
                format!("from {} to {most} points, each [x, y, z]", rule.min_items)
            }
        };
        let Some(count) = item.get_ref().as_array().map(|items| items.len()) else {
            return self.refuse(key, &item, &expected());
        };
        if !(rule.min_items..=most).contains(&count) {
            let mut problem = Problem::new(
                item.span(),
                format!("\"{key}\" needs {}, not {count}", expected()),
            );
            if is_point && count > most && has_decimal_comma(self.written(item.span())) {
                problem =
                    problem.help("a decimal comma makes two numbers of one; write 2.5, not 2,5");
            }
            return self.report(problem);
        }
        let items: DeArray = elements(item)
            .filter_map(|item| self.value(key, item, &rule.items))
            .collect();
        (items.len() == count).then_some(DeValue::Array(items))
    }

    /// The tables written as `[[key]]`. Those with problems are left out, so that the rest can still be checked.
    fn tables<'i>(&mut self, key: &str, item: Item<'i>, rule: &Rule) -> Option<DeValue<'i>> {
        if item.get_ref().is_table() {
            let path = self.path.join(".");
            let cause = format!(
                "[{path}] needs double brackets, since there can be many; write [[{path}]]"
            );
            self.problems.push(Problem::new(item.span(), cause));
            self.value(key, item, rule);
            return None;
        }
        if !item.get_ref().is_array() {
            return self.refuse(key, &item, &format!("written as [[{key}]] tables"));
        }
        let mut sound = DeArray::new();
        for item in elements(item) {
            let problems_before = self.problems.len();
            if problems_before > MAX_SHOWN {
                break;
            }
            if let Some(table) = self.value(key, item, rule)
                && self.problems.len() == problems_before
            {
                sound.push(table);
            }
        }
        Some(DeValue::Array(sound))
    }

    fn table<'i>(&mut self, key: &str, item: Item<'i>, rule: &TableRule) -> Option<DeValue<'i>> {
        let span = item.span();
        if item.get_ref().is_array() && self.written(item.span()).starts_with("[[") {
            let path = self.path.join(".");
            let cause =
                format!("there is only one \"{key}\"; write [{path}], with single brackets");
            let mut problem = Problem::new(span, cause);
            if rule.lists_tables() {
                problem = problem.help(
                    "what a part holds needs both its name and its kind, as in [[part.tower.box]]",
                );
            }
            return self.report(problem);
        }
        if !item.get_ref().is_table() {
            let keys: Vec<String> = rule
                .names()
                .iter()
                .take(3)
                .map(|name| format!("{name} = …"))
                .collect();
            let expected = if keys.is_empty() {
                format!("a table, [{key}]")
            } else {
                format!("a table such as {{ {} }}", keys.join(", "))
            };
            return self.refuse(key, &item, &expected);
        }
        let DeValue::Table(table) = item.into_inner() else {
            return None;
        };
        let table = self.entries(span.clone(), table, rule);
        let is_whole = rule
            .required
            .iter()
            .all(|name| table.contains_key(name.as_str()));
        is_whole.then(|| split_shared(table, span, rule))
    }

    /// The sound entries of the table in hand, under their keys in lower case.
    fn entries<'i>(
        &mut self,
        span: Range<usize>,
        table: DeTable<'i>,
        rule: &TableRule,
    ) -> DeTable<'i> {
        let mut sound = DeTable::new();
        // A key that is there but wrong, or only misspelt, is not also missing.
        let mut attempted = Vec::new();
        for (key, item) in in_lower_case(table, &mut self.problems) {
            // What has not been looked at is not missing.
            if self.problems.len() > MAX_SHOWN {
                return sound;
            }
            let Some(key_rule) = rule.rule_for(key.get_ref()) else {
                attempted.extend(closest(key.get_ref(), &rule.names()).map(str::to_owned));
                self.problems
                    .push(stray_key(&key, &item, &self.path, rule, self.root));
                continue;
            };
            let problems_before = self.problems.len();
            self.path.push(key.get_ref().to_string());
            let value = self.value(key.get_ref(), item, key_rule);
            self.path.pop();
            for problem in &mut self.problems[problems_before..] {
                problem.note_table(key.get_ref());
            }
            if let Some(item) = value {
                sound.insert(key, item);
            } else {
                attempted.push(key.into_inner().into_owned());
            }
        }
        for name in &rule.required {
            if !sound.contains_key(name.as_str()) && !attempted.contains(name) {
                let owner = self
                    .path
                    .last()
                    .map_or("the level".to_owned(), |owner| format!("\"{owner}\""));
                let problem = Problem::new(span.clone(), format!("{owner} is missing \"{name}\""));
                self.problems
                    .push(problem.help(format!("{name}: {}", rule.properties[name].description)));
            }
        }
        sound
    }

    fn refuse<T>(&mut self, key: &str, item: &Item, expected: &str) -> Option<T> {
        let found = match item.get_ref() {
            DeValue::Table(_) => "a table",
            DeValue::Array(_) => "a list",
            _ => self.written(item.span()),
        };
        self.report(Problem::new(
            item.span(),
            format!("\"{key}\" must be {expected}, not {found}"),
        ))
    }

    fn report<T>(&mut self, problem: Problem) -> Option<T> {
        self.problems.push(problem);
        None
    }

    fn written(&self, span: Range<usize>) -> &str {
        self.text.get(span).unwrap_or_default()
    }
}

fn elements(item: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    match item.into_inner() {
        DeValue::Array(items) => items.into_iter(),
        _ => DeArray::new().into_iter(),
    }
}

/// A table that is read into two structs, as the list of two that serde takes it from. Any other stays as it is.
fn split_shared<'i>(table: DeTable<'i>, span: Range<usize>, rule: &TableRule) -> DeValue<'i> {
    if rule.shared_keys.is_empty() {
        return DeValue::Table(table);
    }
    let mut own = DeTable::new();
    let mut shared = DeTable::new();
    for (key, item) in table {
        let is_shared = rule.shared_keys.iter().any(|name| name == key.get_ref());
        let half = if is_shared { &mut shared } else { &mut own };
        half.insert(key, item);
    }
    let halves = [own, shared].map(|half| Spanned::new(span.clone(), DeValue::Table(half)));
    DeValue::Array(halves.into_iter().collect())
}
