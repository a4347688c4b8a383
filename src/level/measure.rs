//! Counts the solids and triangles that a plan would build, so that the limits are checked first.
//! Each part is counted once, however often it is placed.

use super::limits::{self, Cost, over_limit};
use super::plan::{Entry, EntryKind, Plan};
use crate::text::{Problem, Site};

/// Refuses a part within itself, and the first table that takes the level, or any part, over a limit.
/// Returns what the whole level would cost.
pub fn check_limits(plan: &Plan) -> Result<Cost, Problem> {
    let mut counter = Counter {
        plan,
        counted: vec![None; plan.parts.len()],
        open: Vec::new(),
    };
    let level = counter.entries(&plan.level)?;
    for part in 0..plan.parts.len() {
        counter.part(part, None)?;
    }
    Ok(level.cost)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    cost: Cost,
    /// How many parts deep it goes.
    depth: usize,
}

struct OpenPart {
    part: usize,
    /// The offset of the table that led into it, unless nothing places it.
    entered_at: Option<usize>,
}

struct Counter<'a> {
    plan: &'a Plan<'a>,
    counted: Vec<Option<Tally>>,
    /// The outermost first.
    open: Vec<OpenPart>,
}

impl Counter<'_> {
    fn entries(&mut self, entries: &[Entry]) -> Result<Tally, Problem> {
        let mut total = Tally::default();
        for entry in entries {
            let each = self.entry(entry)?;
            total.cost.add(each.cost, entry.copies());
            total.depth = total.depth.max(each.depth);
            if let Some((limit, what)) = total.cost.limit_passed() {
                return Err(over_limit(self.site(entry), limit, what));
            }
        }
        Ok(total)
    }

    /// One copy of `entry`.
    fn entry(&mut self, entry: &Entry) -> Result<Tally, Problem> {
        let mut tally = Tally::default();
        match &entry.kind {
            EntryKind::Solid(solid) => tally.cost = solid.resolved.shape.cost(),
            EntryKind::Coin(_) => tally.cost.coins = 1,
            EntryKind::Sign(_) => tally.cost.signs = 1,
            EntryKind::Checkpoint(_) => tally.cost.checkpoints = 1,
            EntryKind::Place { part, .. } => {
                self.check_nesting(entry, *part)?;
                tally = self.part(*part, Some(entry.span.start))?;
                tally.cost.placements += 1;
                tally.depth += 1;
            }
        }
        Ok(tally)
    }

    fn part(&mut self, part: usize, entered_at: Option<usize>) -> Result<Tally, Problem> {
        if let Some(tally) = self.counted[part] {
            return Ok(tally);
        }
        self.open.push(OpenPart { part, entered_at });
        let tally = self.entries(&self.plan.parts[part].entries)?;
        self.open.pop();
        self.counted[part] = Some(tally);
        Ok(tally)
    }

    fn check_nesting(&self, entry: &Entry, part: usize) -> Result<(), Problem> {
        if let Some(first) = self.open.iter().position(|open| open.part == part) {
            let name = self.plan.parts[part].name;
            let circle = self.open[first..]
                .iter()
                .map(|open| self.plan.parts[open.part].name);
            let circle: Vec<&str> = circle.chain([name]).collect();
            let cause = format!("the part \"{name}\" is placed within itself");
            let problem = Problem::new(self.site(entry), cause);
            return Err(problem.help(format!("break the circle: {}", circle.join(" places "))));
        }
        let below = self.counted[part].map_or(0, |tally| tally.depth);
        if self.open.len() + below >= limits::NESTING {
            let what = "parts inside one another";
            return Err(over_limit(self.site(entry), limits::NESTING, what));
        }
        Ok(())
    }

    fn site(&self, entry: &Entry) -> Site {
        let innermost_first = self.open.iter().rev();
        Site {
            span: entry.span.clone(),
            placed_by: innermost_first.filter_map(|open| open.entered_at).collect(),
        }
    }
}
