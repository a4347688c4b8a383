//! Interpolates the bodies' poses between two ticks, for drawing.

use super::record::Record;
use super::run::Run;
use crate::collision::{flat, yaw_of};
use crate::controller::Kind;
use crate::game::{GameState, Pose};

/// How far ahead the best run's path is looked at for its velocity, in seconds.
const GHOST_LOOK_AHEAD: f64 = 0.1;
/// A respawn in that path would be a speed above this, in metres a second.
const GHOST_TOP_SPEED: f64 = 20.0;

impl Run {
    /// The moment that is drawn, which trails the last tick by part of one.
    pub fn drawn_time(&self) -> f64 {
        self.pose(self.game()).time
    }

    pub fn pose(&self, game: &GameState) -> Pose {
        Pose::of(self.before(game)).toward(Pose::of(game), self.blend())
    }

    /// How the ghost of the `best` run is drawn now, while that run lasts.
    pub fn best_run_pose(&self, best: &Record) -> Option<Pose> {
        let time = self.has_started().then(|| self.drawn_time())?;
        let feet = best.at(time)?;
        let ahead = best.at(time + GHOST_LOOK_AHEAD)?;
        let velocity = ((ahead - feet) / GHOST_LOOK_AHEAD).cap_magnitude(GHOST_TOP_SPEED);
        Some(Pose {
            feet,
            facing: yaw_of(velocity),
            velocity,
            grounded: velocity.y.abs() < 0.6 * flat(velocity).norm() + 0.1,
            ..self.pose(self.game())
        })
    }

    /// One controller's last few `seconds`, from the present backward.
    pub fn history(&self, kind: Kind, seconds: u32) -> impl Iterator<Item = &GameState> {
        let ticks = (seconds * self.game().rate) as usize;
        self.timeline
            .recent()
            .take(ticks)
            .map_while(move |snapshot| snapshot.of(kind))
    }

    /// The ticks of the last few `seconds` in which one controller ran, each with its age in ticks.
    /// A switch does not end them, so that two controllers can be compared.
    pub fn ticks_with(
        &self,
        kind: Kind,
        seconds: u32,
    ) -> impl Iterator<Item = (usize, &GameState)> {
        let ticks = (seconds * self.game().rate) as usize;
        let recent = self.timeline.recent().take(ticks).enumerate();
        recent.filter_map(move |(age, snapshot)| Some((age, snapshot.of(kind)?)))
    }

    /// `game` a tick ago, or as it is if it has since been put somewhere else.
    fn before<'a>(&'a self, game: &'a GameState) -> &'a GameState {
        let snapshot = self.timeline.before();
        let is_player = game.kind() == self.game().kind();
        let earlier = if is_player {
            Some(&snapshot.player)
        } else {
            snapshot.of(game.kind())
        };
        earlier
            .filter(|earlier| earlier.placements == game.placements)
            .unwrap_or(game)
    }
}
