//! Runs `minimal`, which knows nothing of this crate, on our body and with parry3d's answers.

use super::corrected;
use super::minimal::{Character, Hit, World};
use super::mover::Mover;
use super::probe::Purpose;
use super::support::{GroundPoint, Support};
use crate::collision::{Vector, flat, up};

impl World for Mover<'_> {
    fn sweep(&mut self, feet: Vector, motion: Vector) -> Option<Hit> {
        let purpose = match motion.y {
            climb if climb > 0.0 => Purpose::Up,
            climb if climb < 0.0 => Purpose::Down,
            _ => Purpose::Move,
        };
        let capsule = self.sensor.limits.capsule;
        let swept = self.sensor.sweep(purpose, capsule, feet.into(), motion);
        let hit = swept.hit?;
        Some(Hit {
            fraction: hit.fraction,
            point: hit.contact.point.coords,
            normal: *hit.contact.normal,
        })
    }

    fn ray(&mut self, origin: Vector, motion: Vector) -> Option<Hit> {
        let hit = self.sensor.ray(Purpose::SlopeRay, origin.into(), motion)?;
        Some(Hit {
            fraction: hit.distance / motion.norm(),
            point: hit.point.coords,
            normal: *hit.normal,
        })
    }
}

/// Copies the body into a [`Character`], advances that, and copies the result back.
pub(super) fn advance(mover: &mut Mover, walk: Vector, seconds: f64) {
    let limits = mover.sensor.limits;
    let start = mover.state.feet;
    let mut character = Character {
        radius: limits.capsule.radius,
        max_step: limits.max_step,
        min_normal_y: limits.min_normal_y,
        feet: start.coords,
        vertical_speed: 0.0,
        ground: mover.support().map(|support| support.step_origin().point.y),
    };
    if character.ground.is_none() {
        character.jump(mover.state.velocity.y);
    }
    let gravity = mover.gravity;
    character.advance(mover, walk + mover.state.flight.inherited, gravity, seconds);

    mover.state.feet = character.feet.into();
    match character.ground.and_then(|height| support(mover, height)) {
        Some(support) => mover.stand_on(support),
        None => mover.state.take_off(),
    }
    mover.state.velocity = flat(mover.state.feet - start) / seconds + up(character.vertical_speed);
}

/// Describes the ground under the body. Minimal knows only the `height` that it measures steps
/// from, but platforms need the solid, and the debug views need the ground normal.
fn support(mover: &mut Mover, height: f64) -> Option<Support> {
    let contacts = mover.sensor.contacts(mover.state.feet).into_iter();
    let flattest = contacts.max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))?;
    let normal = corrected::ground_normal(&mut mover.sensor, &flattest);
    // The height is stored as the base of a step, so that a lift carries it along with the body.
    let base = GroundPoint {
        solid: flattest.solid,
        point: flattest.point + up(height - flattest.point.y),
        normal,
    };
    Some(Support::mid_step(flattest, normal, base))
}
