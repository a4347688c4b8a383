//! What to say of a key that its table does not take.

use std::ops::Range;

use super::diagnostic::Problem;
use super::rule::{Rule, TableRule};
use super::words::suggestion;

/// The problem with `key`, in the table called `owner` that has this `rule`, in a file that has the rule `root`.
pub(super) fn stray_key(
    key: &str,
    span: Range<usize>,
    owner: Option<&str>,
    rule: &TableRule,
    root: &TableRule,
) -> Problem {
    let Some((owner, at_root)) = owner.zip(root.properties.get(key)) else {
        let cause = format!("unknown key \"{key}\"; {}", suggestion(key, &rule.names()));
        return Problem::new(span, cause);
    };
    let is_one_of_many = matches!(root.rule_for(owner), Some(Rule::Array(_)));
    match at_root.rule {
        _ if key == "name" && is_one_of_many => {
            let problem = Problem::new(span, format!("a {owner} takes no name"));
            problem.help("label it with a # comment; only a part has a name, as in [part.gate]")
        }
        Rule::Array(_) | Rule::Object(_) if !rule.lists_tables() => {
            let cause = format!(
                "\"{key}\" belongs above the first table; here it is read as a key of \"{owner}\""
            );
            Problem::new(span, cause)
                .help("move it to the top of the file, or give it a [header] of its own")
        }
        _ => {
            let problem = Problem::new(span, format!("\"{owner}\" takes no \"{key}\""));
            problem.help("this key belongs to the whole level, so it goes at the top of the file, above every [header]")
        }
    }
}
