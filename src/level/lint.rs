//! Warnings about what loads but will not play.

use super::model::{Climb, Level, Spot};
use super::player::Player;
use crate::collision::{Capsule, GRAZE, Point, Query, SolidId, up};
use crate::text::{Diagnostics, Problem};

/// The ball that stands for a coin's centre.
const SPECK: Capsule = Capsule {
    radius: 0.01,
    height: 0.02,
};

/// The shallowest tread that is promised, in metres.
const SHALLOW_TREAD: f64 = 0.1;

impl Level {
    /// What is odd about the level.
    pub fn warnings(&self) -> Diagnostics {
        let mut problems = self.odd_things();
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
        self.with_mesh_warnings(self.odd_things())
    }

    fn with_mesh_warnings(&self, problems: Vec<Problem>) -> Diagnostics {
        let mut warnings = Diagnostics::warnings(&self.source, problems);
        warnings
            .messages
            .extend_from_slice(&self.mesh_warnings.messages);
        warnings
    }

    fn odd_things(&self) -> Vec<Problem> {
        let mut problems = self.oddities.clone();
        for solid in self
            .solids
            .iter()
            .filter(|solid| !solid.intended && !solid.hazard)
        {
            if let Some(cause) = solid.climb.and_then(|climb| self.too_hard(climb)) {
                let problem = Problem::new(solid.site.clone(), cause);
                problems.push(problem.help("ease it, or add intended = true if it is meant so"));
            }
        }
        problems.extend(
            self.goal
                .as_ref()
                .and_then(|goal| self.sunken("goal", &goal.spot)),
        );
        problems.extend(
            self.coins
                .iter()
                .filter_map(|coin| self.sunken("coin", coin)),
        );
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

    /// Why the body cannot make this `climb`, if it cannot.
    fn too_hard(&self, climb: Climb) -> Option<String> {
        let Player {
            max_step,
            max_slope,
            height,
            ..
        } = self.player;
        let Climb {
            rise,
            degrees,
            headroom,
        } = climb;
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
        let headroom = headroom.filter(|&headroom| headroom < height)?.max(0.0);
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
        if let Some(solid) = self.burier(query, capsule, spot.at, allowance) {
            return Some(self.buried(what, spot, solid));
        }
        let lowest = self.world.bounds().map_or(spot.at.y, |[low, _]| low.y);
        let fall = up((lowest - spot.at.y).min(0.0) - 1.0);
        let touched = query
            .contacts(capsule, spot.at, 0.0)
            .into_iter()
            .min_by(|a, b| a.gap.total_cmp(&b.gap));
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

    /// A solid that holds a capsule by more than `allowance`, and does not say that it is meant to.
    fn burier(
        &self,
        query: &mut Query,
        capsule: Capsule,
        feet: Point,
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
        let mut site = info.site.clone();
        // The problem's own note names those.
        if site.placed_by == spot.site.placed_by {
            site = site.span.into();
        }
        let cause = format!(
            "the {what} is buried inside the {} on {}",
            info.kind,
            site.describe(&self.source)
        );
        Problem::new(spot.site.clone(), cause)
            .help("move it out, or give that solid intended = true")
    }
}
