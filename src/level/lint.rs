//! Warnings about a level that loads but will probably not play as intended.

use super::model::{Climb, Level, Spot};
use crate::collision::{Capsule, Contacts, GRAZE, Query, up};
use crate::text::{Diagnostics, Problem};

/// The ball that stands for a coin's centre.
const SPECK: Capsule = Capsule::ball(0.01);

/// The shallowest tread that is promised, in metres.
const SHALLOW_TREAD: f64 = 0.1;

impl Level {
    pub fn warnings(&self) -> Diagnostics {
        let mut problems = self.problems();
        if self.goal.is_none() && !self.sandbox {
            let problem = Problem::new(0..0, "the level has no goal");
            problems.push(
                problem.help("add a [goal], or put sandbox = true at the top if it is meant so"),
            );
        }
        self.with_mesh_warnings(problems)
    }

    /// The same, but for the lack of a goal.
    pub fn play_warnings(&self) -> Diagnostics {
        self.with_mesh_warnings(self.problems())
    }

    fn with_mesh_warnings(&self, problems: Vec<Problem>) -> Diagnostics {
        let mut warnings = Diagnostics::warnings(&self.source, problems);
        warnings
            .messages
            .extend_from_slice(&self.mesh_warnings.messages);
        warnings
    }

    fn problems(&self) -> Vec<Problem> {
        let mut problems = self.text_warnings.clone();
        problems.extend(self.buried_solids());
        for solid in &self.solids {
            let climb = solid.climb.filter(|_| !solid.intended && !solid.hazard);
            if let Some(cause) = climb.and_then(|climb| self.too_hard(climb)) {
                let problem = Problem::new(solid.site.clone(), cause);
                problems.push(problem.help("ease it, or add intended = true if it is meant so"));
            }
        }
        let mut query = Query::new(&self.world, 0.0);
        problems.extend(self.check_standing(&mut query, "spawn", &self.spawn));
        for checkpoint in &self.checkpoints {
            problems.extend(self.check_standing(&mut query, "checkpoint", &checkpoint.spot));
        }
        for coin in &self.coins {
            let feet = coin.at - up(SPECK.radius);
            problems.extend(self.sunken("coin", coin));
            problems.extend(self.buried("coin", coin, query.contacts(SPECK, feet, 0.0)));
        }
        if let Some(goal) = self.goal.as_ref().map(|goal| &goal.spot) {
            let feet = goal.at + up(self.player.height / 2.0);
            problems.extend(self.sunken("goal", goal));
            problems.extend(self.buried("goal", goal, query.contacts(SPECK, feet, 0.0)));
        }
        problems
    }

    /// Why the body cannot make this `climb`, if it cannot.
    fn too_hard(&self, climb: Climb) -> Option<String> {
        let max_step = self.player.max_step;
        let max_slope = self.player.max_slope;
        let height = self.player.height;
        let Climb { rise, degrees, .. } = climb;
        let is_steep = degrees > max_slope + GRAZE;
        let tread = rise / libm::tan(degrees.to_radians());
        if rise > max_step + GRAZE {
            return Some(format!(
                "risers of {rise:.3} m are above max_step, {max_step} m"
            ));
        }
        if is_steep && rise == 0.0 {
            return Some(format!(
                "a slope of {degrees:.1}° is above max_slope, {max_slope}°"
            ));
        }
        if is_steep && tread < SHALLOW_TREAD - GRAZE {
            return Some(format!(
                "treads of {tread:.3} m are too shallow for a flight of {degrees:.0}°; make them {SHALLOW_TREAD} m or more"
            ));
        }
        let headroom = climb.headroom.filter(|&it| it < height)?.max(0.0);
        Some(format!(
            "each turn leaves {headroom:.2} m of headroom, and the body is {height} m tall"
        ))
    }

    fn sunken(&self, what: &str, spot: &Spot) -> Option<Problem> {
        (spot.at.y < self.fall_limit).then(|| {
            let cause = format!("the {what} is below fall_limit, {}", self.fall_limit);
            Problem::new(spot.site.clone(), cause)
                .help("lower fall_limit: a body under it is sent back")
        })
    }

    fn check_standing(&self, query: &mut Query, what: &str, spot: &Spot) -> Option<Problem> {
        if let Some(problem) = self.sunken(what, spot) {
            return Some(problem);
        }
        let capsule = self.player.capsule();
        // Feet placed exactly on the steepest slope leave the round bottom this far into it.
        let allowance =
            capsule.radius * (1.0 - libm::cos(self.player.max_slope.to_radians())) + GRAZE;
        let overlaps = query.contacts(capsule, spot.at, -allowance);
        if let Some(problem) = self.buried(what, spot, overlaps) {
            return Some(problem);
        }
        let lowest = self.world.bounds().map_or(spot.at.y, |[low, _]| low.y);
        let fall = up((lowest - spot.at.y).min(0.0) - 1.0);
        let contacts = query.contacts(capsule, spot.at, 0.0);
        let touched = contacts.into_iter().min_by(|a, b| a.gap.total_cmp(&b.gap));
        let floor = touched.or_else(|| query.sweep(capsule, spot.at, fall).map(|hit| hit.contact));
        let problem = |cause: String| Problem::new(spot.site.clone(), cause);
        let Some(floor) = floor else {
            return Some(
                problem(format!("there is no floor under the {what}")).help("put a solid under it"),
            );
        };
        let info = self.info(floor.solid);
        if info.hazard && !info.intended {
            return Some(problem(format!("the {what} is on a hazard")).help("move one of them"));
        }
        let ground = Spot {
            at: floor.point,
            ..spot.clone()
        };
        self.sunken(&format!("floor under the {what}"), &ground)
    }

    /// The problem with a thing that has these `overlaps`, unless their solids say that it is meant so.
    fn buried(&self, what: &str, spot: &Spot, overlaps: Contacts) -> Option<Problem> {
        let mut solids = overlaps.iter().map(|contact| self.info(contact.solid));
        let info = solids.find(|info| !info.intended)?;
        let mut site = info.site.clone();
        // The problem's own note names those.
        if site.placed_by == spot.site.placed_by {
            site = site.span.into();
        }
        let place = site.describe(&self.source);
        let cause = format!("the {what} is buried inside the {} on {place}", info.kind);
        let problem = Problem::new(spot.site.clone(), cause);
        Some(problem.help("move it out, or give that solid intended = true"))
    }
}
