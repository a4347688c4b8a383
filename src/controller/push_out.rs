//! Getting a body out of solids that it overlaps.
//!
//! Sweeps never cause an overlap. A bad spawn, an edited level and a moving solid do.

use arrayvec::ArrayVec;

use super::mover::{Mover, TOUCHING};
use crate::collision::{Contact, Direction, GRAZE, Point, SKIN, Vector};

/// The gaps to try to restore, in turn. A body in a tight spot gives up its skin before it counts as stuck.
const MARGINS: [f64; 4] = [SKIN, SKIN / 2.0, SKIN / 8.0, 0.0];
/// How often contacts are gathered afresh. Each round meets the solids that the last one pushed the body toward.
const ROUNDS: usize = 8;
/// How often the contacts of one round take turns to push. Two faces 20° apart need about this many to agree.
const TURNS: usize = 100;
/// The most solids that a way out may lead through, one behind another.
const MAX_LAYERS: usize = 256;

impl Mover<'_> {
    /// Restores the skin around the body. Returns `false` if a moving solid has left it no room.
    pub(super) fn push_out(&mut self) -> bool {
        if let Some(eased) = self.eased(self.state.feet) {
            (self.state.feet, self.query.skin) = eased;
            return true;
        }
        let world = self.query.world();
        let crushed = self
            .touching()
            .iter()
            .any(|contact| world.motion(contact.solid).is_some());
        if !crushed {
            self.dig_out();
        }
        !crushed
    }

    /// Takes a body out of any depth of solid, by the shortest of many straight ways.
    pub(super) fn dig_out(&mut self) {
        let (start, capsule) = (self.state.feet, self.limits.capsule);
        let contacts = self.touching();
        let mut best = self.eased(start).map(|(free, _)| free);
        if best.is_none() || contacts.iter().any(|contact| contact.gap < -SKIN) {
            let mut ways =
                ArrayVec::<Direction, 40>::from_iter(contacts.iter().map(|contact| contact.normal));
            let grid = (0..27).map(|i| {
                Vector::new(
                    f64::from(i % 3 - 1),
                    f64::from(1 - i / 9),
                    f64::from(i / 3 % 3 - 1),
                )
            });
            ways.extend(grid.filter_map(|way| Direction::try_new(way, 0.5)));
            for way in ways {
                let shortest = best.map_or(f64::MAX, |best| (best - start).norm() - GRAZE);
                let mut at = start;
                for _ in 0..MAX_LAYERS {
                    let further = self.query.exit(capsule, at, way);
                    at += *way * further;
                    if further == 0.0 || (at - start).norm() >= shortest {
                        break;
                    }
                }
                best = self
                    .eased(at)
                    .map(|(free, _)| free)
                    .filter(|free| (free - start).norm() < shortest)
                    .or(best);
            }
        }
        self.state.feet = best.unwrap_or(start);
    }

    /// The free place nearest to `start` and the gap around it, if the overlap is shallow and its contacts agree.
    fn eased(&mut self, start: Point) -> Option<(Point, f64)> {
        let capsule = self.limits.capsule;
        MARGINS.into_iter().find_map(|margin| {
            let mut feet = start;
            for _ in 0..ROUNDS {
                let contacts = self.query.contacts(capsule, feet, TOUCHING);
                // Grazing is allowed for, or a body pressed into a corner would be pushed back and shake.
                if contacts
                    .iter()
                    .all(|contact| contact.gap >= margin - 2.0 * GRAZE)
                {
                    return Some((feet, margin));
                }
                // With the core inside, or after a long push, there is no telling which side of a thin wall it is on.
                let push = shortest_push(&contacts, margin);
                let deepest = contacts
                    .iter()
                    .map(|contact| contact.gap)
                    .fold(0.0, f64::min);
                if deepest <= -capsule.radius || push.norm() > capsule.radius + margin {
                    return None;
                }
                feet += push;
            }
            None
        })
    }
}

/// A short move that leaves every one of `contacts` at least `margin` away, taking each as a plane.
fn shortest_push(contacts: &[Contact], margin: f64) -> Vector {
    let mut push = Vector::zeros();
    for _ in 0..TURNS {
        let before = push;
        for contact in contacts {
            push += *contact.normal * (margin - contact.gap - contact.normal.dot(&push)).max(0.0);
        }
        if (push - before).norm() < GRAZE * GRAZE {
            break;
        }
    }
    push
}
