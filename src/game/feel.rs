//! Game feel: acceleration, variable jump height, jump buffering and coyote time. All controllers
//! share it.

use super::PlayerInput;
use crate::collision::Vector;
use crate::controller::{Body, Input};
use crate::level::Player;

/// A jump is still allowed this long after the ground is left, in seconds.
const COYOTE_TIME: f64 = 0.1;
/// A press this long before the landing still jumps, in seconds.
const JUMP_BUFFER: f64 = 0.1;
/// Gravity is this many times stronger on the way up once the key is let go, so a tap is a hop.
const RELEASED_GRAVITY: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Feel {
    /// The input direction, eased. Easing the body's own velocity instead would stall naive on
    /// ramps.
    pub direction: Vector,
    /// Seconds for which a jump is still allowed.
    coyote: f64,
    /// Seconds for which a press is still remembered.
    buffer: f64,
    held: bool,
    /// The height of the feet when they last stood.
    edge: f64,
    /// How fast the ground was rising then.
    edge_lift: f64,
}

impl Feel {
    /// Turns the `keys` into the controller's input for a tick of `seconds`.
    pub fn input(
        &mut self,
        player: &Player,
        body: &Body,
        keys: PlayerInput,
        seconds: f64,
    ) -> Input {
        let target = keys.direction();
        let most = seconds / player.acceleration_time;
        let change = target - self.direction;
        self.direction = if change.norm() <= most {
            target
        } else {
            self.direction + change.cap_magnitude(most)
        };

        self.coyote -= seconds;
        if body.is_grounded() {
            self.touch_down(body, seconds);
        }
        self.buffer -= seconds;
        if keys.jump && !self.held {
            self.buffer = window(JUMP_BUFFER, seconds);
        }
        self.held = keys.jump;

        let mut input = Input::new(seconds, self.direction * player.speed, player.gravity);
        if self.coyote > 0.0 && self.buffer > 0.0 && player.jump_height > 0.0 {
            self.coyote = 0.0;
            self.buffer = 0.0;
            input.jump = Some(self.jump_speed(player, body));
        } else if body.is_jumping() && !keys.jump {
            input.gravity *= RELEASED_GRAVITY;
        }
        input
    }

    /// Allows a jump from the body's height, for the coyote time. Call it for every landing, too:
    /// at a far edge the body can land and run off within one tick, and is then never seen
    /// grounded.
    pub fn touch_down(&mut self, body: &Body, seconds: f64) {
        self.coyote = window(COYOTE_TIME, seconds);
        self.edge = body.feet().y;
        self.edge_lift = body.lift_speed();
    }

    /// A late jump peaks where it would have from the edge: it makes up the height lost, and keeps
    /// a lift's push.
    fn jump_speed(&self, player: &Player, body: &Body) -> f64 {
        let speed = (2.0 * player.gravity * player.jump_height).sqrt();
        if body.is_grounded() {
            return speed;
        }
        let at_edge = speed + self.edge_lift;
        let fallen = (self.edge - body.feet().y).max(0.0);
        (at_edge * at_edge + 2.0 * player.gravity * fallen).sqrt()
    }

    /// Comes to rest, without taking a key that is still down for a new press.
    pub fn stop(&mut self) {
        *self = Self {
            held: self.held,
            ..Self::default()
        };
    }
}

/// The starting value of a timer of `length`, at a tick of `seconds`. Half a tick more keeps
/// rounding from deciding whether the last tick counts.
fn window(length: f64, seconds: f64) -> f64 {
    length + seconds / 2.0
}
