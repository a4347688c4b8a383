//! Writing `settings.toml`. toml_edit keeps the player's comments, order and spelling.

use strum::VariantArray;
use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::lenient::Lenient;
use crate::play::action::Action;
use crate::play::preferences::{Preferences, Setting, SettingValue};

/// A new file, which lists everything so that it shows what can be set.
pub(super) fn whole(format: i64, preferences: &Preferences) -> String {
    let mut document = DocumentMut::new();
    document["format"] = toml_edit::value(format);
    write(&mut document, None, preferences);
    document.to_string()
}

/// `file` with only what differs between `before` and `after` changed.
pub(super) fn changed(file: &Lenient, before: &Preferences, after: &Preferences) -> String {
    let parsed = file.source.text.parse::<DocumentMut>();
    let mut document = parsed.expect("toml and toml_edit share one parser");
    let names = write(&mut document, Some(before), after);
    Lenient::unmask(&document.to_string(), &names)
}

/// Returns the keys that were set.
fn write(
    document: &mut DocumentMut,
    before: Option<&Preferences>,
    after: &Preferences,
) -> Vec<&'static str> {
    let mut names = Vec::new();
    for setting in Setting::ALL {
        if before.is_none_or(|before| setting.shown(before) != setting.shown(after)) {
            let value = stored(setting, after);
            set(document.as_table_mut(), setting.name, value);
            names.push(setting.name);
        }
    }
    for &action in Action::VARIANTS {
        let key = after.keys.key(action);
        if before.is_none_or(|before| before.keys.key(action) != key) {
            set(keys_table(document), action.name(), key.name().into());
            names.push(action.name());
        }
    }
    names
}

fn stored(setting: &Setting, preferences: &Preferences) -> Value {
    match (setting.field)(&mut preferences.clone()) {
        SettingValue::Percent(value, _) => i64::from(*value).into(),
        SettingValue::Switch(on) => (*on).into(),
        SettingValue::Quality(quality) => quality.label().to_lowercase().into(),
    }
}

fn keys_table(document: &mut DocumentMut) -> &mut dyn TableLike {
    let name = spelling(document.as_table(), "keys");
    let item = &mut document[&name];
    if !item.is_table_like() {
        *item = toml_edit::table();
    }
    item.as_table_like_mut()
        .expect("it has just been made a table")
}

/// Sets the key `name` however it is spelt, and keeps the comment after it.
fn set(table: &mut dyn TableLike, name: &str, mut value: Value) {
    let name = spelling(table, name);
    let item = table.entry(&name).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// The key of `table` that is read as `name`. Of several in different letter cases, that is the one that sorts last.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    let written = table
        .iter()
        .map(|(key, _)| key)
        .filter(|key| key.eq_ignore_ascii_case(name));
    written.max().unwrap_or(name).to_owned()
}
