//! Reads `settings.toml`. Values are written as the menus show them, in any letter case. A bad
//! value resets only its own setting to the default.

use strum::VariantArray;
use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::lenient::Lenient;
use super::migration::{ADDED_ACTIONS, RETIRED_ACTIONS};
use crate::play::action::Action;
use crate::play::bindings::Bindings;
use crate::play::key::Key;
use crate::play::preferences::{Preferences, Quality, Setting, SettingValue};
use crate::text::{Item, Problem, Source, number, suggestion};

type Name<'a> = Spanned<DeString<'a>>;

pub(super) fn read(file: &Lenient, defaults: &Preferences) -> (Preferences, Vec<Problem>) {
    let mut reader = SettingsReader {
        source: &file.source,
        problems: file.problems(),
    };
    let mut preferences = defaults.clone();
    for (name, item) in &file.table() {
        let is = |known: &str| known.eq_ignore_ascii_case(name.get_ref());
        if let Some(setting) = Setting::ALL.iter().find(|setting| is(setting.name)) {
            reader.setting(name, item, (setting.field)(&mut preferences));
        } else if is("keys") {
            reader.keys(name, item, &mut preferences.keys);
        } else if !is("format") {
            let known = Setting::ALL.iter().map(|setting| setting.name);
            reader.unknown("setting", name, known.chain(["keys"]));
        }
    }
    reader.problems.sort_by_key(Problem::start);
    (preferences, reader.problems)
}

struct SettingsReader<'a> {
    source: &'a Source,
    problems: Vec<Problem>,
}

impl SettingsReader<'_> {
    fn setting(&mut self, name: &Name, item: &Item, field: SettingValue) {
        let word = self.word(item).to_lowercase();
        match field {
            SettingValue::Percent(value, range) => {
                let given = number(item).or_else(|| word.trim_end_matches('%').trim().parse().ok());
                let (least, most) = range.into_inner();
                match (least..=most).find(|&allowed| Some(f64::from(allowed)) == given) {
                    Some(percent) => *value = percent,
                    None => self.refuse(
                        name,
                        item,
                        &format!("a whole number from {least} to {most}"),
                    ),
                }
            }
            SettingValue::Switch(on) => match word.as_str() {
                "true" | "on" => *on = true,
                "false" | "off" => *on = false,
                _ => self.refuse(name, item, "true or false"),
            },
            SettingValue::Quality(quality) => match Quality::VARIANTS
                .iter()
                .find(|known| known.label().eq_ignore_ascii_case(&word))
            {
                Some(&known) => *quality = known,
                None => self.refuse(name, item, "\"lowest\", \"low\", \"normal\" or \"high\""),
            },
        }
    }

    fn keys(&mut self, name: &Name, item: &Item, bindings: &mut Bindings) {
        let Some(table) = item.get_ref().as_table() else {
            return self.refuse(name, item, "a table, [keys]");
        };
        let mut wanted = Vec::new();
        for (name, item) in table {
            let is = |known: &str| known.eq_ignore_ascii_case(name.get_ref());
            let action = Action::VARIANTS.iter().find(|action| is(action.name()));
            match (action, Key::named(self.word(item))) {
                (Some(&action), Some(key)) => wanted.push((action, key, item.span())),
                (Some(_), None) => {
                    let expected = "the name of a key, such as \"W\", \"Space\" or \"F7\"";
                    self.refuse(name, item, expected);
                }
                (None, _) if RETIRED_ACTIONS.into_iter().any(is) => {}
                (None, _) => {
                    self.unknown("action", name, Action::VARIANTS.iter().map(|it| it.name()))
                }
            }
        }

        wanted.sort_by_key(|(action, ..)| *action as usize);
        for (index, (action, key, span)) in wanted.iter().enumerate() {
            let Some(other) = bindings.bind(*action, *key) else {
                continue;
            };
            let is_set_later = wanted[index..].iter().any(|(later, ..)| *later == other);
            let is_unlisted = !wanted.iter().any(|(listed, ..)| *listed == other);
            let gives_way = is_unlisted && ADDED_ACTIONS.contains(&other);
            if !is_set_later && !gives_way {
                let both = format!("\"{}\" and \"{}\"", other.name(), action.name());
                let moved = format!("\"{}\" is on {}", other.name(), bindings.label(other));
                let cause = format!("{both} are both on {}, so {moved}", key.label());
                self.problems.push(Problem::new(span.clone(), cause));
            }
        }
    }

    fn word<'i>(&'i self, item: &'i Item) -> &'i str {
        match item.get_ref() {
            DeValue::String(text) => text.trim(),
            _ => self.source.text.get(item.span()).unwrap_or_default(),
        }
    }

    fn refuse(&mut self, name: &Name, item: &Item, expected: &str) {
        let found = self.source.text.get(item.span()).unwrap_or_default();
        let cause = format!("\"{}\" must be {expected}, not {found}", name.get_ref());
        self.problems.push(Problem::new(name.span(), cause));
    }

    fn unknown(&mut self, what: &str, name: &Name, known: impl Iterator<Item = &'static str>) {
        let meant = suggestion(name.get_ref(), &known.collect::<Vec<_>>());
        let cause = format!("unknown {what} \"{}\"; {meant}", name.get_ref());
        self.problems.push(Problem::new(name.span(), cause));
    }
}
