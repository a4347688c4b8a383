//! Warnings about what loads but will not play.

use super::model::{Climb, Level, Spot};
use crate::collision::{Capsule, GRAZE, Query, SolidId, up};
use crate::text::{Diagnostics, Problem};

/// The ball that stands for a coin's centre.
const SPECK: Capsule = Capsule {
    radius: 0.01,
    height: 0.02,
};

impl Level {
    /// What is odd about the level.
    pub fn warnings(&self) -> Diagnostics {
        let mut problems = self.oddities();
        if self.goal.is_none() && !self.sandbox {
            let problem = Problem::new(0..0, "the level has no goal");
            problems.push(
                problem.help("add a [goal], or put sandbox = true at the top if it is meant so"),
            );
        }
        Diagnostics::warnings(&self.source, problems)
    }

    /// The same, but for the lack of a goal.
    pub fn play_warnings(&self) -> Diagnostics {
        Diagnostics::warnings(&self.source, self.oddities())
    }

    fn oddities(&self) -> Vec<Problem> {
        let mut problems = self.climbs();
        let mut query = Query::new(&self.world, 0.0);
        problems.extend(self.check_standing(&mut query, "spawn", &self.spawn));
        for checkpoint in &self.checkpoints {
            problems.extend(self.check_standing(&mut query, "checkpoint", &checkpoint.spot));
        }
        for coin in &self.coins {
            if let Some(solid) = self.burier(&mut query, SPECK, coin.at - up(SPECK.radius), 0.0) {
                problems.push(self.buried("coin", coin, solid));
            }
        }
        if let Some(goal) = self.goal.as_ref().map(|goal| &goal.spot)
            && let Some(solid) = self.burier(
                &mut query,
                SPECK,
                goal.at + up(self.player.height / 2.0),
                0.0,
            )
        {
            problems.push(self.buried("goal", goal, solid));
        }
        problems
    }

    fn climbs(&self) -> Vec<Problem> {
        let step = self.player.max_step;
        let slope = self.player.max_slope;
        let walked = self
            .solids
            .iter()
            .filter(|solid| !solid.intended && !solid.hazard);
        let problems = walked.filter_map(|solid| {
            let cause = match solid.climb? {
                Climb::Risers(rise) if rise > step + GRAZE => {
                    format!("risers of {rise:.3} m are above max_step, {step} m")
                }
                Climb::Slope(angle) if angle > slope + GRAZE => {
                    format!("a slope of {angle:.1}° is above max_slope, {slope}°")
                }
                _ => return None,
            };
            Some(
                Problem::new(solid.span.clone(), cause)
                    .help("ease it, or add intended = true if it is meant so"),
            )
        });
        problems.collect()
    }

    fn check_standing(&self, query: &mut Query, what: &str, spot: &Spot) -> Option<Problem> {
        let capsule = self.player.capsule();
        // Feet placed exactly on the steepest slope leave the round bottom this far into it.
        let allowance = capsule.radius * (1.0 - self.player.max_slope.to_radians().cos()) + GRAZE;
        if let Some(solid) = self.burier(query, capsule, spot.at, allowance) {
            return Some(self.buried(what, spot, solid));
        }
        let fall = up((self.fall_limit - spot.at.y).min(0.0));
        let touched = query
            .contacts(capsule, spot.at, 0.0)
            .into_iter()
            .min_by(|a, b| a.gap.total_cmp(&b.gap));
        let floor = touched.or_else(|| query.sweep(capsule, spot.at, fall).map(|hit| hit.contact));
        if floor
            .is_some_and(|floor| self.info(floor.solid).hazard && !self.info(floor.solid).intended)
        {
            return Some(
                Problem::new(spot.span.clone(), format!("the {what} is on a hazard"))
                    .help("move one of them"),
            );
        }
        (floor.is_none() || spot.at.y < self.fall_limit).then(|| {
            let problem = Problem::new(
                spot.span.clone(),
                format!("there is no floor under the {what}"),
            );
            problem.help("put a solid under it, and keep both above fall_limit")
        })
    }

    /// A solid that holds a capsule by more than `allowance`, and does not say that it is meant to.
    fn burier(
        &self,
        query: &mut Query,
        capsule: Capsule,
        feet: crate::collision::Point,
        allowance: f64,
    ) -> Option<SolidId> {
        let contacts = query.contacts(capsule, feet, -allowance);
        contacts
            .iter()
            .map(|contact| contact.solid)
            .find(|&solid| !self.info(solid).intended)
    }

    fn buried(&self, what: &str, spot: &Spot, solid: SolidId) -> Problem {
        let info = self.info(solid);
        let cause = format!(
            "the {what} is buried inside the {} on line {}",
            info.kind,
            self.source.line_number(info.span.start)
        );
        Problem::new(spot.span.clone(), cause)
            .help("move it out, or give that solid intended = true")
    }
}
