//! Sweeps, rays and overlaps against a whole world at one moment.

use nalgebra::Isometry3;

use super::impact::Path;
use super::nearest::{Core, Nearest};
use super::search::{Nearby, Search};
use super::{
    Capsule, CastHit, Contact, Contacts, Convex, Direction, GRAZE, Point, ROUNDING, SKIN, SolidId,
    Solids, SweepHit, Vector, World,
};

pub struct Query<'a> {
    search: Search<'a>,
    /// The moment, in seconds, at which moving solids are posed.
    pub time: f64,
    /// The gap that sweeps keep. It is [`SKIN`], unless a tight spot has left the body less.
    pub skin: f64,
    pub still_only: bool,
}

impl<'a> Query<'a> {
    pub fn new(world: &'a World, time: f64) -> Self {
        Self {
            search: Search {
                world,
                nearby: None,
            },
            time,
            skin: SKIN,
            still_only: false,
        }
    }

    /// Keeps notes in `nearby`, which speeds up many questions about one place.
    pub fn remembering(mut self, nearby: &'a mut Nearby) -> Self {
        nearby.adopt(self.search.world);
        self.search.nearby = Some(nearby);
        self
    }

    pub fn world(&self) -> &'a World {
        self.search.world
    }

    /// Moves a capsule from `feet` by `motion` until its skin meets a solid.
    pub fn sweep(&mut self, capsule: Capsule, feet: Point, motion: Vector) -> Option<SweepHit> {
        let (direction, length) = Direction::try_new_and_get(motion, ROUNDING)?;
        let path = Path {
            core: capsule.core(feet),
            direction,
            length,
            clearance: capsule.radius + self.skin,
        };
        let pose = self.poser();
        let still_only = self.still_only;
        let world = self.world();
        let time = self.time;
        self.search.first(&path, length + GRAZE, |index, to_beat| {
            let posed = pose(index)?;
            if still_only && world.is_moving(posed.solid, time) {
                return None;
            }
            let impact = posed.shape.impact(&Path {
                core: posed.core(path.core),
                direction: posed.direction(direction),
                length: length.min(to_beat),
                clearance: path.clearance,
            })?;
            let hit = SweepHit {
                fraction: impact.travel / length,
                contact: posed.contact(impact.nearest, capsule),
                found_by: impact.found_by,
            };
            // A face wins a close race with an edge, which may be only a seam in it, as long as the edge is only grazed.
            let graze_left = impact.nearest.distance - path.clearance + GRAZE;
            let handicap = if hit.contact.on_face {
                0.0
            } else {
                graze_left.clamp(0.0, GRAZE)
            };
            Some((impact.travel + handicap, hit))
        })
    }

    /// The first face that a ray meets. It passes out of any solid that it starts in.
    pub fn ray(&mut self, origin: Point, motion: Vector) -> Option<CastHit> {
        let (direction, length) = Direction::try_new_and_get(motion, ROUNDING)?;
        let path = Path {
            core: Capsule::ball(0.0).core(origin),
            direction,
            length,
            clearance: 0.0,
        };
        let pose = self.poser();
        self.search
            .first(&path, length + ROUNDING, |index, to_beat| {
                let posed = pose(index)?;
                let start = posed.core(path.core).low;
                let way = posed.direction(direction);
                let distance = posed.shape.cast_ray(start, way, to_beat)?;
                let normal = posed.shape.face_entered(start + *way * distance, way);
                let hit = CastHit {
                    solid: posed.solid,
                    distance,
                    point: origin + *direction * distance,
                    normal: posed.normal(normal),
                };
                Some((distance, hit))
            })
    }

    /// Every place where a solid is within `within` of a capsule's surface, leaving out inner edges.
    pub fn contacts(&mut self, capsule: Capsule, feet: Point, within: f64) -> Contacts {
        let mut contacts = Contacts::new();
        let core = capsule.core(feet);
        let reach = capsule.radius + within;
        let pose = self.poser();
        self.search.around(core, reach.max(0.0), |index| {
            let Some(posed) = pose(index) else { return };
            if let Some(nearest) = posed.shape.nearest(posed.core(core), reach) {
                posed.contact(nearest, capsule).join(&mut contacts);
            }
        });
        contacts
    }

    pub fn faces_at(&mut self, point: Point, mut found: impl FnMut(Direction)) {
        let core = Capsule::ball(0.0).core(point);
        let pose = self.poser();
        self.search.around(core, GRAZE, |index| {
            let Some(posed) = pose(index) else { return };
            for normal in posed.shape.faces_at(posed.core(core).low) {
                found(posed.normal(normal));
            }
        });
    }

    /// How far a capsule must go along `direction` to leave the solids that it overlaps now; zero if there are none.
    pub fn exit(&mut self, capsule: Capsule, feet: Point, direction: Direction) -> f64 {
        let core = capsule.core(feet);
        let pose = self.poser();
        let mut furthest: f64 = 0.0;
        self.search.around(core, capsule.radius, |index| {
            let Some(posed) = pose(index) else { return };
            let core = posed.core(core);
            if posed.shape.nearest(core, capsule.radius - GRAZE).is_some() {
                let way = posed.direction(direction);
                furthest = furthest.max(posed.shape.exit(core, way, capsule.radius));
            }
        });
        furthest
    }

    pub fn fastest_near(&mut self, capsule: Capsule, feet: Point, reach: f64) -> f64 {
        let world = self.world();
        let mut fastest: f64 = 0.0;
        if world.has_motion {
            let core = capsule.core(feet);
            self.search.around(core, capsule.radius + reach, |index| {
                fastest = fastest.max(world.pieces[index as usize].top_speed);
            });
        }
        fastest
    }

    /// Adds to `touched` each solid that comes `within` so much of a capsule on its way from `feet` by `motion`.
    pub fn touch(
        &mut self,
        capsule: Capsule,
        feet: Point,
        motion: Vector,
        within: f64,
        touched: &mut Solids,
    ) {
        let core = capsule.core(feet);
        let reach = capsule.radius + within;
        let world = self.world();
        let pose = self.poser();
        self.search.along(core, motion, reach, |index| {
            if !touched.contains(&world.pieces[index as usize].solid)
                && let Some(posed) = pose(index)
                && posed
                    .shape
                    .is_within(posed.core(core), posed.vector(motion), reach)
            {
                touched.push(posed.solid);
            }
        });
    }

    /// The solids that a capsule is more than `depth` inside, switched off or not.
    pub fn overlaps(&mut self, capsule: Capsule, feet: Point, depth: f64) -> Vec<SolidId> {
        let core = capsule.core(feet);
        let world = self.world();
        let time = self.time;
        let mut solids = Vec::new();
        self.search.around(core, capsule.radius, |index| {
            let posed = Posed::of(world, index, time);
            let reach = capsule.radius - depth;
            if posed.shape.nearest(posed.core(core), reach).is_some() {
                solids.push(posed.solid);
            }
        });
        solids.sort_by_key(|solid| solid.index());
        solids.dedup();
        solids
    }

    /// What looks a piece up by its index, as it is now, unless it is switched off.
    fn poser(&self) -> impl Fn(u32) -> Option<Posed<'a>> + use<'a> {
        let world = self.world();
        let time = self.time;
        move |index| Some(Posed::of(world, index, time)).filter(|it| world.is_enabled(it.solid))
    }
}

/// A piece with its pose, if it moves. Poses turn only about the vertical, so a capsule taken into the piece's frame is
/// still upright.
struct Posed<'a> {
    shape: &'a Convex,
    solid: SolidId,
    pose: Option<Isometry3<f64>>,
}

impl<'a> Posed<'a> {
    fn of(world: &'a World, index: u32, time: f64) -> Self {
        let piece = &world.pieces[index as usize];
        Self {
            shape: &piece.shape,
            solid: piece.solid,
            pose: world.solids[piece.solid.index()].kinematics.pose(time),
        }
    }

    fn vector(&self, vector: Vector) -> Vector {
        self.pose
            .map_or(vector, |pose| pose.inverse_transform_vector(&vector))
    }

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
            solid: self.solid,
            point: self.pose.map_or(nearest.point, |pose| pose * nearest.point),
            normal: self.normal(nearest.normal),
            gap: nearest.distance - capsule.radius,
            on_face: nearest.on_face,
        }
    }
}
