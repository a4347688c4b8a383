//! Warnings about keys and tables that do nothing.

use std::collections::HashSet;

use super::placement::degrees;
use super::plan::{Entry, EntryKind, Plan};
use super::shape::Shape;
use super::values::Xyz;
use crate::collision::Vector;
use crate::text::Problem;

pub fn unused_keys(plan: &Plan) -> Vec<Problem> {
    let mut problems = Vec::new();
    for entry in plan.entries() {
        if !matches!(&entry.kind, EntryKind::Solid(solid) if solid.common.intended == Some(true)) {
            problems.extend(unused_pivot(entry));
            problems.extend(unused_motion(entry));
            problems.extend(unused_holes(entry));
            problems.extend(unused_repeat(entry, plan));
        }
    }
    for (part, placement) in plan.parts.iter().zip(plan.first_placements()) {
        let name = part.name;
        let problem = |is| Problem::new(part.span.clone(), format!("the part \"{name}\" is {is}"));
        if placement.is_none() {
            let help = format!("add a [[place]] with part = \"{name}\"");
            problems.push(problem("never placed").help(help));
        } else if part.entries.is_empty() {
            let help = format!(
                "the headers of what it holds start with its name, as in [[part.{name}.box]]"
            );
            problems.push(problem("empty").help(help));
        }
        problems.extend(doubled_places(&part.entries));
    }
    problems.extend(doubled_places(&plan.level));
    problems
}

/// Each place that puts a part just where an earlier one of `entries` did.
fn doubled_places(entries: &[Entry]) -> Vec<Problem> {
    let mut taken = HashSet::new();
    let mut problems = Vec::new();
    for entry in entries {
        let is_plain = entry.repeat.is_none() && entry.motion.is_none() && entry.spin.is_none();
        let at = entry.at.coords.map(f64::to_bits);
        if let EntryKind::Place { part, yaw } = entry.kind
            && is_plain
            && !taken.insert((part, at, entry.on_ground, yaw.to_bits()))
        {
            let cause = "an earlier place puts this part in the very same spot";
            problems.push(Problem::new(entry.span.clone(), cause));
        }
    }
    problems
}

fn unused_holes(entry: &Entry) -> Vec<Problem> {
    let EntryKind::Solid(solid) = &entry.kind else {
        return Vec::new();
    };
    let Shape::Holed(holed) = &solid.resolved.shape else {
        return Vec::new();
    };
    let help = "give it in the same coordinates as the box, before any turn, and some depth along each axis";
    let misses = holed.misses.iter().cloned();
    misses
        .map(|span| Problem::new(span, "this hole misses its box").help(help))
        .collect()
}

fn unused_pivot(entry: &Entry) -> Option<Problem> {
    let is_still = degrees(entry.spin) == 0.0;
    let pivot = entry.pivot.filter(|_| is_still)?;
    let problem = pivot.problem("\"pivot\" does nothing without \"spin\"");
    Some(problem.help("to set a thing at an angle about another point, put it in a part and place that with a yaw"))
}

fn unused_motion(entry: &Entry) -> Option<Problem> {
    let motion = entry.motion?;
    let goes_nowhere = motion.by.vector() == Vector::zeros();
    goes_nowhere.then(|| motion.problem("this motion does nothing, since its \"by\" is zero"))
}

fn unused_repeat(entry: &Entry, plan: &Plan) -> Option<Problem> {
    let repeat = entry.repeat?;
    let count = repeat.count.get();
    let turns = degrees(repeat.turn) % 360.0 != 0.0;
    let shifts = repeat.offset.map_or(Vector::zeros(), Xyz::vector) != Vector::zeros();
    let is_point = matches!(entry.kind, EntryKind::Coin(_));
    let is_spread = shifts || (turns && (!is_point || repeat.about.is_some()));
    let is_staggered = repeat.phase.is_some() && may_shuttle(entry, plan);
    if count > 1 && !is_spread && !is_staggered {
        let problem = repeat.problem(format!("all {count} copies are in one place"));
        return Some(problem.help("give it an offset, or a turn about a point"));
    }
    if repeat.about.is_some() && repeat.turn.is_none() {
        return Some(repeat.problem("\"about\" does nothing without \"turn\""));
    }
    if repeat.phase.is_some() && !is_staggered {
        return Some(repeat.problem("\"phase\" does nothing without a \"motion\""));
    }
    None
}

/// Whether `entry` has a motion, or is a part that holds one or holds parts that might.
fn may_shuttle(entry: &Entry, plan: &Plan) -> bool {
    let might =
        |inner: &Entry| inner.motion.is_some() || matches!(inner.kind, EntryKind::Place { .. });
    match entry.kind {
        _ if entry.motion.is_some() => true,
        EntryKind::Place { part, .. } => plan.parts[part].entries.iter().any(might),
        _ => false,
    }
}
