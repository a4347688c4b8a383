//! Jumping, falling and sliding.
//!
//! The vertical and the horizontal move are swept apart. Then pushing at a wall cannot slow a fall, and pushing at a
//! steep face cannot climb it.

use arrayvec::ArrayVec;

use crate::collision::{Direction, Vector, flat, up};
use crate::controller::clip::{clip, reaction};
use crate::controller::mover::{MAX_SURFACES, Mover, UNDERFOOT};
use crate::controller::{Footing, Probe, Purpose, Support};

/// What pushes back on a rise at least this squarely (within 60°) is a ceiling. Anything else is a leaning wall.
const CEILING: f64 = -0.5;

type Surfaces = ArrayVec<Direction, MAX_SURFACES>;

impl Mover<'_> {
    /// Flies for `seconds`, and walks what is left of the stride if the ground comes first.
    pub(super) fn fly(&mut self, walk: Vector, seconds: f64) {
        self.note(|| Probe::Wish {
            wish: walk,
            projected: walk,
        });
        let (start, speed) = (self.state.feet, self.state.velocity.y);
        self.state.velocity.y -= self.gravity * seconds;
        self.state.footing = Footing::Airborne;
        // The mean velocity gives the exact parabola, so a jump is as high at any tick rate.
        let climb = (speed + self.state.velocity.y) / 2.0 * seconds;

        if climb > 0.0 {
            self.ascend(climb);
        }
        if let Some((ground, left)) =
            self.drift((walk + self.state.inherited) * seconds, climb > 0.0)
        {
            self.stand_on(ground);
            return self.walk(ground, walk, seconds * left.max(f64::EPSILON));
        }
        if climb < 0.0 {
            match self.descend(Purpose::Move, -climb, None) {
                Ok(ground) => {
                    self.stand_on(ground);
                    self.state.velocity.y = 0.0;
                }
                Err(footing) => self.state.footing = footing,
            }
        }
        self.state.velocity = flat(self.state.feet - start) / seconds + up(self.state.velocity.y);
    }

    /// Rises by `height`, past leaning walls, until a ceiling ends the jump.
    fn ascend(&mut self, height: f64) {
        let (mut surfaces, mut left) = (Surfaces::new(), height);
        while !surfaces.is_full()
            && let Some(hit) = self.sweep(Purpose::Move, clip(up(left), &surfaces))
        {
            left *= 1.0 - hit.fraction;
            surfaces.push(hit.contact.normal);
            self.bump(hit.contact);
            if reaction(up(1.0), &surfaces).is_some_and(|normal| normal.y <= CEILING) {
                self.state.velocity.y = self.state.velocity.y.min(0.0);
                return;
            }
        }
    }

    /// Moves horizontally, around all that is not ground. Returns the ground met, and the share of `way` then left.
    fn drift(&mut self, way: Vector, rising: bool) -> Option<(Support, f64)> {
        let (mut walls, mut left) = (Surfaces::new(), 1.0);
        for _ in 0..MAX_SURFACES {
            let hit = self.sweep(Purpose::Move, clip(way, &walls) * left)?;
            left *= 1.0 - hit.fraction;
            // Only a slope that rises faster than a jump ends it. An edge is waited out.
            let may_land = if rising {
                self.is_slope(&hit.contact)
            } else {
                hit.contact.normal.y > UNDERFOOT
            };
            if may_land && let Ok(ground) = self.ground(None) {
                return Some((ground, left));
            }
            self.bump(hit.contact);
            walls.extend(Direction::try_new(flat(*hit.contact.normal), f64::EPSILON));
        }
        None
    }

    /// Sinks by `depth`, sliding down steep faces, until the body is on ground. The error is its footing otherwise.
    pub(super) fn descend(
        &mut self,
        purpose: Purpose,
        depth: f64,
        from: Option<&Support>,
    ) -> Result<Support, Footing> {
        let (mut surfaces, mut left, mut footing) = (Surfaces::new(), depth, Footing::Airborne);
        while !surfaces.is_full()
            && let Some(hit) = self.sweep(purpose, clip(up(-left), &surfaces))
        {
            if let Ok(ground) = self.ground(from) {
                return Ok(ground);
            }
            left *= 1.0 - hit.fraction;
            surfaces.push(hit.contact.normal);
            if from.is_none() && hit.contact.normal.y > UNDERFOOT {
                self.bump(hit.contact);
                footing = Footing::Sliding(hit.contact.normal);
            }
        }
        Err(footing)
    }
}
