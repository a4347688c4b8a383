//! Makes keys case-insensitive. TOML's own keys are case-sensitive.

use toml::Spanned;
use toml::de::{DeArray, DeString, DeTable, DeValue};

use crate::text::{Item, Problem};

/// `table` with its own keys in lower case. `[[box]]` and `[[Box]]` make one list, and `[part]` and `[Part]` one table.
pub(super) fn in_lower_case<'i>(table: DeTable<'i>, problems: &mut Vec<Problem>) -> DeTable<'i> {
    let has_capital = |key: &Spanned<DeString>| key.get_ref().chars().any(char::is_uppercase);
    if !table.keys().any(has_capital) {
        return table;
    }
    let mut lowered = DeTable::new();
    for (mut key, item) in table {
        *key.get_mut() = key.get_ref().to_lowercase().into();
        merge(&mut lowered, key, item, problems);
    }
    lowered
}

fn merge<'i>(
    table: &mut DeTable<'i>,
    key: Spanned<DeString<'i>>,
    item: Item<'i>,
    problems: &mut Vec<Problem>,
) {
    let Some(known) = table.get_mut(&key) else {
        table.insert(key, item);
        return;
    };
    match (known.get_mut(), item.into_inner()) {
        (DeValue::Table(known), DeValue::Table(more)) => {
            for (key, item) in more {
                merge(known, key, item, problems);
            }
        }
        (DeValue::Array(known), DeValue::Array(more))
            if holds_tables(known) && holds_tables(&more) =>
        {
            for table in more {
                known.push(table);
            }
            known.sort_by_key(|table| table.span().start);
        }
        _ => {
            let problem = Problem::new(key.span(), format!("\"{}\" is given twice", key.get_ref()));
            problems.push(problem.help("keys are the same in any letter case; remove one"));
        }
    }
}

fn holds_tables(list: &DeArray) -> bool {
    list.iter().all(|item| item.get_ref().is_table())
}
