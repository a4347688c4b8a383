//! Runs `minimal`, which knows nothing of this crate, on our body and with parry3d's answers.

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
    let touched = mover.sensor.contacts(mover.state.feet).into_iter();
    let flattest = touched.max_by(|a, b| a.normal.y.total_cmp(&b.normal.y));
    match character.ground.zip(flattest) {
        Some((height, contact)) => {
            // The height that steps are measured from is kept as a base, so that it rides a lift
            // too.
            let base = GroundPoint {
                solid: contact.solid,
                point: contact.point + up(height - contact.point.y),
                normal: Vector::y_axis(),
            };
            mover.stand_on(Support::mid_step(contact, Vector::y_axis(), base));
        }
        None => mover.state.take_off(),
    }
    mover.state.velocity = flat(mover.state.feet - start) / seconds + up(character.vertical_speed);
}
