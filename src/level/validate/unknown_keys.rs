//! Error messages for unknown keys, with a suggestion where there is one.

use toml::Spanned;
use toml::de::DeString;

use super::rule::{Rule, TableRule};
use crate::text::{Item, Problem, suggestion};

/// The problem with `key`, in the table at `path` that has this `rule`, in a file that has the rule `root`.
pub(super) fn unknown_key(
    key: &Spanned<DeString>,
    item: &Item,
    path: &[String],
    rule: &TableRule,
    root: &TableRule,
) -> Problem {
    let problem = |cause: String| Problem::new(key.span(), cause);
    let key: &str = key.get_ref();
    let root_rule = |key: &str| root.rule_for(key).map(|rule| &rule.kind);
    let Some((owner, at_root)) = path.last().zip(root_rule(key)) else {
        let meant = suggestion(key, &rule.names());
        let unknown = problem(format!("unknown key \"{key}\"; {meant}"));
        let inner = item.get_ref().as_table();
        let inner_keys = inner.into_iter().flat_map(|table| table.keys());
        let mut inner_rules = inner_keys.map(|inner| root_rule(inner.get_ref()));
        let holds_solids = inner_rules.any(|rule| matches!(rule, Some(Rule::Array(_))));
        return match path {
            [] if holds_solids => unknown.help(format!(
                "if this is a part, its headers start with part.{key}"
            )),
            [_, _] if ["at", "yaw"].contains(&key) && rule.lists_tables() => {
                unknown.help("where a part goes is up to each [[place]]")
            }
            _ if key.starts_with("rot") => unknown.help("\"yaw\" turns a thing about the vertical"),
            _ => unknown,
        };
    };
    let is_one_of_many = matches!(root_rule(owner), Some(Rule::Array(_)));
    let holder = &path[..path.len() - 1];
    match at_root {
        _ if key == "name" && is_one_of_many => {
            let help = "label it with a # comment; only a part has a name, which a place gives as part = \"gate\"";
            problem(format!("a {owner} takes no name")).help(help)
        }
        Rule::Array(_) if !rule.lists_tables() && holder.len() > 1 => {
            let holder = holder.join(".");
            problem(format!(
                "\"{key}\" belongs right under [{holder}]; here it is read as a key of \"{owner}\""
            ))
        }
        Rule::Array(_) | Rule::Object(_) if !rule.lists_tables() => {
            let cause = format!(
                "\"{key}\" belongs above the first table; here it is read as a key of \"{owner}\""
            );
            problem(cause).help("move it to the top of the file, or give it a [header] of its own")
        }
        Rule::Array(_) | Rule::Object(_) => {
            let help = format!(
                "it belongs to the whole level, so take \"{}.\" out of its header",
                path.join(".")
            );
            problem(format!("a part cannot hold \"{key}\"")).help(help)
        }
        _ => {
            let help = "this key belongs to the whole level, so it goes at the top of the file, above every [header]";
            problem(format!("\"{owner}\" takes no \"{key}\"")).help(help)
        }
    }
}
