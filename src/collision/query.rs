//! Sweeps, rays and overlaps against a whole world at one moment.

use arrayvec::ArrayVec;
use nalgebra::Isometry3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};

use super::impact::Path;
use super::nearest::{Core, Nearest, ROUNDING};
use super::world::Piece;
use super::{Direction, GRAZE, Point, SKIN, SolidId, Vector, World, to_parry, up};

/// How far past a question's own reach pieces are gathered, in metres, so that the next few ticks need no search.
const GATHER_MARGIN: f64 = 0.45;

/// An upright capsule, placed by its lowest point. With a height of twice the radius it is a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// In metres.
    pub radius: f64,
    /// From the lowest point to the highest.
    pub height: f64,
}

/// Where a body meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The solid touched.
    pub solid: SolidId,
    /// The point touched, on the solid.
    pub point: Point,
    /// From that point toward the body. On an edge it is not the normal of any face.
    pub normal: Direction,
    /// From the solid to the capsule's surface; negative inside.
    pub(crate) gap: f64,
    /// Whether the point is inside a face, as opposed to on an edge or a corner.
    pub(crate) on_face: bool,
}

/// The distinct places where a capsule touches.
pub type Contacts = ArrayVec<Contact, 12>;

/// What stopped a sweep.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The share of the move that was free.
    pub fraction: f64,
    /// What is touched after that much of it.
    pub contact: Contact,
}

/// What stopped a ray.
#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    /// The solid hit.
    pub solid: SolidId,
    /// Where.
    pub point: Point,
    /// The normal of the face there.
    pub normal: Direction,
}

/// What a body remembers of the world to save searching it again. It is safe to drop at any time.
#[derive(Clone, Debug, Default)]
pub struct Nearby {
    stamp: u64,
    /// The region gathered last.
    region: Option<Aabb>,
    /// Every piece in the region, unless it is `crowded` with more than fit.
    pieces: ArrayVec<u32, 64>,
    crowded: bool,
    /// The last pieces hit, newest first.
    familiar: [Option<u32>; 3],
}

/// A world at one moment, ready for questions.
pub struct Query<'a> {
    world: &'a World,
    nearby: &'a mut Nearby,
    /// The moment, in seconds, at which moving solids are posed.
    pub time: f64,
    /// The gap that sweeps keep. It is [`SKIN`], unless a tight spot has left the body less.
    pub skin: f64,
    /// A solid to leave out.
    pub ignored: Option<SolidId>,
}

/// A piece with its pose, if it has left the place where it was built. Poses turn only about the vertical, so a
/// capsule taken into the piece's frame is still upright.
struct Posed<'a> {
    index: u32,
    piece: &'a Piece,
    pose: Option<Isometry3<f64>>,
}

impl<'a> Query<'a> {
    /// Asks about `world` at `time`, keeping notes in `nearby`.
    pub fn new(world: &'a World, nearby: &'a mut Nearby, time: f64) -> Self {
        if !nearby.knows(world) {
            *nearby = Nearby {
                stamp: world.stamp,
                ..Nearby::default()
            };
        }
        Self {
            world,
            nearby,
            time,
            skin: SKIN,
            ignored: None,
        }
    }

    /// The world asked about.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// Moves a capsule from `feet` by `motion` until its skin meets a solid.
    pub fn sweep(&mut self, capsule: Capsule, feet: Point, motion: Vector) -> Option<Hit> {
        let (direction, length) = Direction::try_new_and_get(motion, ROUNDING)?;
        let (core, clearance) = (capsule.core(feet), capsule.radius + self.skin);
        let (region, familiar) = (region(core, motion, clearance), self.nearby.familiar);
        let mut best: Option<(f64, u32, Contact)> = None;
        let mut try_piece = |posed: Posed, is_familiar: bool| {
            let length = best.map_or(length, |(travelled, ..)| length.min(travelled + GRAZE));
            let path = Path {
                core: posed.core(core),
                direction: posed.direction(direction),
                length,
                clearance,
            };
            let Some((travelled, nearest)) = posed.piece.shape.impact(&path, is_familiar) else {
                return;
            };
            let contact = posed.contact(nearest, capsule);
            if best.is_none_or(|(known, _, other)| (travelled, contact.gap) < (known, other.gap)) {
                best = Some((travelled, posed.index, contact));
            }
        };
        // The last piece hit is the likeliest to be hit again, and a hit shortens the path for all the others.
        if let Some(posed) = familiar[0].and_then(|index| self.posed(index, &region)) {
            try_piece(posed, true);
        }
        self.visit(region, |posed| {
            let index = Some(posed.index);
            if index != familiar[0] {
                try_piece(posed, familiar.contains(&index));
            }
        });
        let (travelled, index, contact) = best?;
        self.nearby.remember(index);
        Some(Hit {
            fraction: travelled / length,
            contact,
        })
    }

    /// Every place where a solid is within `within` of a capsule's surface, leaving out inner edges.
    pub fn contacts(&mut self, capsule: Capsule, feet: Point, within: f64) -> Contacts {
        let (core, reach) = (capsule.core(feet), capsule.radius + within);
        let mut contacts = Contacts::new();
        self.visit(region(core, Vector::zeros(), reach), |posed| {
            let Some(nearest) = posed.piece.shape.nearest(posed.core(core), reach) else {
                return;
            };
            let contact = posed.contact(nearest, capsule);
            if !contacts.iter().any(|known| known.hides(&contact)) {
                contacts.retain(|known| !contact.hides(known));
                if contacts.try_push(contact).is_err()
                    && let Some(furthest) =
                        contacts.iter_mut().max_by(|a, b| a.gap.total_cmp(&b.gap))
                    && furthest.gap > contact.gap
                {
                    *furthest = contact;
                }
            }
        });
        contacts
    }

    /// The first face that a ray meets. It passes out of any solid that it starts in.
    pub fn ray(&mut self, origin: Point, motion: Vector) -> Option<RayHit> {
        let (direction, mut length) = Direction::try_new_and_get(motion, ROUNDING)?;
        let core = Core {
            low: origin,
            length: 0.0,
        };
        let mut best = None;
        self.visit(region(core, motion, GRAZE), |posed| {
            let span = posed
                .piece
                .shape
                .span(posed.core(core), posed.direction(direction), 0.0);
            if let Some(span) = span.filter(|span| (0.0..=length).contains(&span.enter)) {
                length = span.enter;
                let (solid, point) = (posed.piece.solid, origin + *direction * length);
                best = Some(RayHit {
                    solid,
                    point,
                    normal: posed.normal(span.normal),
                });
            }
        });
        best
    }

    /// Calls `found` with the normal of each face, of any solid, that meets at `point`.
    pub fn faces_at(&mut self, point: Point, mut found: impl FnMut(Direction)) {
        let core = Core {
            low: point,
            length: 0.0,
        };
        self.visit(region(core, Vector::zeros(), GRAZE), |posed| {
            posed
                .piece
                .shape
                .faces_at(posed.core(core).low)
                .for_each(|normal| found(posed.normal(normal)));
        });
    }

    /// How far a capsule must go along `direction` to leave the solids that it overlaps now; zero if there are none.
    pub fn exit(&mut self, capsule: Capsule, feet: Point, direction: Direction) -> f64 {
        let core = capsule.core(feet);
        let mut furthest: f64 = 0.0;
        self.visit(region(core, Vector::zeros(), capsule.radius), |posed| {
            let (shape, core) = (&posed.piece.shape, posed.core(core));
            if shape.nearest(core, capsule.radius - GRAZE).is_some()
                && let Some(span) = shape.span(core, posed.direction(direction), capsule.radius)
            {
                furthest = furthest.max(span.exit);
            }
        });
        furthest
    }

    /// The greatest speed of any solid that can come within `reach` of a capsule.
    pub fn fastest_near(&mut self, capsule: Capsule, feet: Point, reach: f64) -> f64 {
        let mut fastest: f64 = 0.0;
        let region = region(capsule.core(feet), Vector::zeros(), capsule.radius + reach);
        self.visit(region, |posed| fastest = fastest.max(posed.piece.top_speed));
        fastest
    }

    /// Calls `each` with every piece that may reach into `region`.
    fn visit(&mut self, region: Aabb, mut each: impl FnMut(Posed<'a>)) {
        if !self
            .nearby
            .region
            .is_some_and(|known| known.contains(&region))
        {
            self.nearby
                .gather(self.world, region.loosened(GATHER_MARGIN));
        }
        let mut offer = |index: u32| {
            if let Some(posed) = self.posed(index, &region) {
                each(posed);
            }
        };
        if self.nearby.crowded {
            self.world.hierarchy.intersect_aabb(&region).for_each(offer);
        } else {
            self.nearby.pieces.iter().for_each(|&index| offer(index));
        }
    }

    #[inline]
    fn posed(&self, index: u32, region: &Aabb) -> Option<Posed<'a>> {
        let piece = &self.world.pieces[index as usize];
        if !piece.bounds.intersects(region) || self.ignored == Some(piece.solid) {
            return None;
        }
        let motion = if piece.top_speed > 0.0 {
            self.world.motion(piece.solid)
        } else {
            None
        };
        Some(Posed {
            index,
            piece,
            pose: motion.map(|motion| motion.pose(self.time)),
        })
    }
}

impl Nearby {
    /// Whether these notes are about `world`.
    pub fn knows(&self, world: &World) -> bool {
        self.stamp == world.stamp
    }

    #[cold]
    fn gather(&mut self, world: &World, region: Aabb) {
        self.region = Some(region);
        self.pieces.clear();
        self.crowded = world
            .hierarchy
            .intersect_aabb(&region)
            .any(|index| self.pieces.try_push(index).is_err());
    }

    fn remember(&mut self, index: u32) {
        let place = self
            .familiar
            .iter()
            .position(|&known| known == Some(index))
            .unwrap_or(self.familiar.len() - 1);
        self.familiar[..=place].rotate_right(1);
        self.familiar[0] = Some(index);
    }
}

impl Capsule {
    fn core(self, feet: Point) -> Core {
        Core {
            low: feet + up(self.radius),
            length: self.height - 2.0 * self.radius,
        }
    }
}

impl Contact {
    /// Whether `other` is no nearer and lies in or behind this contact's surface, as an inner edge of a mesh does.
    fn hides(&self, other: &Self) -> bool {
        let nearer = self.gap <= other.gap + if self.on_face { ROUNDING } else { 0.0 };
        nearer
            && self.normal.dot(&(other.point - self.point)) < GRAZE / 10.0
            && self.normal.dot(&other.normal) > 0.0
    }
}

impl Posed<'_> {
    fn core(&self, core: Core) -> Core {
        self.pose.map_or(core, |pose| Core {
            low: pose.inverse_transform_point(&core.low),
            ..core
        })
    }

    fn direction(&self, direction: Direction) -> Direction {
        self.pose.map_or(direction, |pose| {
            pose.inverse_transform_unit_vector(&direction)
        })
    }

    fn normal(&self, normal: Direction) -> Direction {
        self.pose.map_or(normal, |pose| pose * normal)
    }

    fn contact(&self, nearest: Nearest, capsule: Capsule) -> Contact {
        Contact {
            solid: self.piece.solid,
            point: self.pose.map_or(nearest.point, |pose| pose * nearest.point),
            normal: self.normal(nearest.normal),
            gap: nearest.distance - capsule.radius,
            on_face: nearest.on_face,
        }
    }
}

/// The box around everything within `reach` of a core as it moves by `motion`.
fn region(core: Core, motion: Vector, reach: f64) -> Aabb {
    let (start, end) = (
        to_parry(core.low.coords),
        to_parry(core.low.coords + motion),
    );
    Aabb::new(
        start.min(end) - reach,
        start.max(end) + to_parry(up(core.length)) + reach,
    )
}
