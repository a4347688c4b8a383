//! Validates parsed TOML against the format's schema, before serde reads it.
//!
//! serde stops at the first error and is case-sensitive. So this pass reports every bad value, with
//! its location and a likely fix, and removes it. It also converts keys and words to the case that
//! serde expects.
//!
//! The result is a JSON value. serde could read TOML values too, but the code that it generates for
//! them is several times as large, and slow to compile.

mod letter_case;
mod rule;
mod unknown_keys;

pub use rule::{KEEPS_SPAN, Rule, SHARED_KEYS, schema_of};

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use toml::de::{DeArray, DeTable, DeValue};

use crate::text::{
    Item, MAX_SHOWN, Problem, Source, closest, has_decimal_comma, number, printable, suggestion,
};
use letter_case::in_lower_case;
use rule::{Bounds, ListRule, TableRule, ValueRule};
use unknown_keys::unknown_key;

/// Reads `table`, which was parsed from `source`, by the `rule` of `T`. It gives all that could be read and what is wrong
/// with the rest: a bad key has its default, and a bad table in a list is left out.
pub fn deserialize<T: DeserializeOwned + Default>(
    source: &Source,
    table: DeTable,
    rule: &Rule,
) -> (T, Vec<Problem>) {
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
    let value = T::deserialize(split_shared(table, root)).unwrap_or_else(|error| {
        checker.problems.push(Problem::new(0..0, error.to_string()));
        T::default()
    });
    (value, checker.problems)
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
    fn value(&mut self, key: &str, item: Item, rule: &ValueRule) -> Option<Value> {
        let Range { start, end } = item.span();
        let value = match &rule.kind {
            Rule::Number(bounds) => self.number(key, &item, bounds)?.into(),
            Rule::Integer(bounds) => self.whole_number(key, &item, bounds)?.into(),
            Rule::Boolean => self.boolean(key, &item)?.into(),
            Rule::String { words, .. } if !words.is_empty() => self.word(key, &item, words)?.into(),
            Rule::String { max_length, .. } => self.text(key, &item, *max_length)?.into(),
            Rule::Array(list) if list.holds_tables() => self.tables(key, item, &list.items)?.into(),
            Rule::Array(list) => self.list(key, item, list)?.into(),
            Rule::Object(table) => self.table(key, item, table)?,
        };
        if rule.keeps_span {
            return Some(Value::Array(vec![start.into(), end.into(), value]));
        }
        Some(value)
    }

    fn boolean(&mut self, key: &str, item: &Item) -> Option<bool> {
        match item.get_ref() {
            DeValue::Boolean(value) => Some(*value),
            _ => self.refuse(key, item, "true or false"),
        }
    }

    fn whole_number(&mut self, key: &str, item: &Item, bounds: &Bounds) -> Option<f64> {
        let value = self.number(key, item, bounds)?;
        if value.fract() != 0.0 {
            return self.refuse(key, item, "a whole number");
        }
        Some(value)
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
    fn text(&mut self, key: &str, item: &Item, limit: Option<usize>) -> Option<String> {
        let Some(text) = item.get_ref().as_str() else {
            return self.refuse(key, item, "text in quotes");
        };
        if let Some(most) = limit.filter(|&most| text.chars().count() > most) {
            return self.refuse(key, item, &format!("at most {most} characters"));
        }
        let lines = text.trim().lines();
        let lines: Vec<String> = lines.map(|line| printable(line.trim_end())).collect();
        Some(lines.join("\n"))
    }

    fn word(&mut self, key: &str, item: &Item, words: &[String]) -> Option<String> {
        let Some(text) = item.get_ref().as_str() else {
            return self.refuse(key, item, "a word in quotes");
        };
        let known: Vec<&str> = words.iter().map(String::as_str).collect();
        let word = text.trim().to_ascii_lowercase();
        if known.contains(&word.as_str()) {
            return Some(word);
        }
        let cause = format!("unknown {key} \"{text}\"; {}", suggestion(text, &known));
        self.report(Problem::new(item.span(), cause))
    }

    fn list(&mut self, key: &str, item: Item, rule: &ListRule) -> Option<Vec<Value>> {
        let least = rule.min_items;
        let most = rule.max_items.unwrap_or(usize::MAX);
        let holds_numbers = matches!(rule.items.kind, Rule::Number(_));
        let expected = || match (holds_numbers, rule.max_items) {
            (true, Some(_)) => "three numbers, [x, y, z]".to_owned(),
            (true, None) => format!("rows of {least} or more numbers, each in brackets"),
            (false, Some(_)) => format!("from {least} to {most} points, each [x, y, z]"),
            (false, None) => format!("{least} or more rows, such as [[0, 1], [1, 2]]"),
        };
        let Some(count) = item.get_ref().as_array().map(|items| items.len()) else {
            return self.refuse(key, &item, &expected());
        };
        if !(least..=most).contains(&count) {
            let cause = format!("\"{key}\" needs {}, not {count}", expected());
            let mut problem = Problem::new(item.span(), cause);
            if holds_numbers && count > most && has_decimal_comma(self.written(item.span())) {
                problem =
                    problem.help("a decimal comma makes two numbers of one; write 2.5, not 2,5");
            }
            return self.report(problem);
        }
        let items: Vec<Value> = elements(item)
            .filter_map(|item| self.value(key, item, &rule.items))
            .collect();
        (items.len() == count).then_some(items)
    }

    /// The tables written as `[[key]]`. Those with problems are left out, so that the rest can still be checked.
    fn tables(&mut self, key: &str, item: Item, rule: &ValueRule) -> Option<Vec<Value>> {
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
        let mut sound = Vec::new();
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
        Some(sound)
    }

    fn table(&mut self, key: &str, item: Item, rule: &TableRule) -> Option<Value> {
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
            let names = rule.properties.keys().take(3);
            let keys: Vec<String> = names.map(|name| format!("{name} = …")).collect();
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
        let table = self.entries(span, table, rule);
        let is_given = |name: &String| table.contains_key(name.as_str());
        let is_whole = rule.required.iter().all(is_given);
        is_whole.then(|| split_shared(table, rule))
    }

    /// The sound entries of the table in hand, under their keys in lower case.
    fn entries(
        &mut self,
        span: Range<usize>,
        table: DeTable,
        rule: &TableRule,
    ) -> Map<String, Value> {
        let mut sound = Map::new();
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
                    .push(unknown_key(&key, &item, &self.path, rule, self.root));
                continue;
            };
            let problems_before = self.problems.len();
            self.path.push(key.get_ref().to_string());
            let value = self.value(key.get_ref(), item, key_rule);
            self.path.pop();
            for problem in &mut self.problems[problems_before..] {
                problem.tables.insert(0, key.get_ref().to_string());
            }
            let key = key.into_inner().into_owned();
            if let Some(value) = value {
                sound.insert(key, value);
            } else {
                attempted.push(key);
            }
        }
        for name in &rule.required {
            if !sound.contains_key(name.as_str()) && !attempted.contains(name) {
                let owner = self.path.last().map(|owner| format!("\"{owner}\""));
                let owner = owner.as_deref().unwrap_or("the level");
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
        let cause = format!("\"{key}\" must be {expected}, not {found}");
        self.report(Problem::new(item.span(), cause))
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
fn split_shared(table: Map<String, Value>, rule: &TableRule) -> Value {
    if rule.shared_keys.is_empty() {
        return table.into();
    }
    let entries = table.into_iter();
    let (shared, own) = entries.partition(|(key, _)| rule.shared_keys.contains(key));
    Value::Array(vec![Value::Object(own), Value::Object(shared)])
}
