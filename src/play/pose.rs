//! Where the bodies are between two ticks, which is when they are drawn.

use super::attempt::Attempt;
use super::record::Record;
use crate::collision::{Point, Vector, flat, turn_between, yaw_of};
use crate::controller::Kind;
use crate::game::{Game, Subject};

/// How far ahead the best run's path is looked at for its velocity, in seconds.
const RIVAL_LOOK_AHEAD: f64 = 0.1;
/// A respawn in that path would be a speed above this, in metres a second.
const RIVAL_TOP_SPEED: f64 = 20.0;

/// Where a body is and how it moves.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// As drawn, which trails the body on stairs.
    pub feet: Point,
    /// In degrees counter-clockwise from -Z.
    pub facing: f64,
    pub velocity: Vector,
    pub grounded: bool,
    pub radius: f64,
    pub height: f64,
}

impl Attempt {
    /// The moment that is drawn, which trails the last tick by part of one.
    pub fn drawn_time(&self) -> f64 {
        let game = self.game();
        game.time() + (self.before(game).time() - game.time()) * (1.0 - self.blend())
    }

    /// How the player's `game`, or a ghost's, is drawn now.
    pub fn stance(&self, game: &Game) -> Stance {
        let earlier = self.before(game);
        Stance {
            feet: earlier.drawn_feet().lerp(&game.drawn_feet(), self.blend()),
            facing: earlier.facing + turn_between(earlier.facing, game.facing) * self.blend(),
            velocity: game.body.velocity(),
            grounded: game.body.is_grounded(),
            radius: game.player().radius,
            height: game.player().height,
        }
    }

    /// How the ghost of the `best` run is drawn now, while that run lasts.
    pub fn rival_stance(&self, best: &Record) -> Option<Stance> {
        let time = self.drawn_time() - self.start_time()?;
        let feet = best.at(time)?;
        let ahead = best.at(time + RIVAL_LOOK_AHEAD)?;
        let velocity = ((ahead - feet) / RIVAL_LOOK_AHEAD).cap_magnitude(RIVAL_TOP_SPEED);
        Some(Stance {
            feet,
            facing: yaw_of(velocity),
            velocity,
            grounded: velocity.y.abs() < 0.6 * flat(velocity).norm() + 0.1,
            ..self.stance(self.game())
        })
    }

    /// The player, as the camera follows it now.
    pub(super) fn subject(&self) -> Subject {
        let game = self.game();
        let stance = self.stance(game);
        let earlier = self.before(game).body.feet();
        Subject {
            feet: earlier.lerp(&game.body.feet(), self.blend()),
            drawn: stance.feet,
            time: self.drawn_time(),
            ..Subject::of(game)
        }
    }

    /// One controller's last few `seconds`, from the present backward.
    pub fn history(&self, kind: Kind, seconds: u32) -> impl Iterator<Item = &Game> {
        let ticks = (seconds * self.game().rate) as usize;
        self.timeline
            .recent()
            .take(ticks)
            .map_while(move |moment| moment.of(kind))
    }

    /// `game` a tick ago, or as it is if it has since been put somewhere else.
    fn before<'a>(&'a self, game: &'a Game) -> &'a Game {
        let moment = self.timeline.before();
        let is_player = game.kind() == self.game().kind();
        let earlier = if is_player {
            Some(&moment.player)
        } else {
            moment.of(game.kind())
        };
        earlier
            .filter(|earlier| earlier.placements == game.placements)
            .unwrap_or(game)
    }
}
