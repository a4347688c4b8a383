//! A whole character controller, short enough to copy. `docs/controllers.md` explains it step by
//! step.

type Vec3 = nalgebra::Vector3<f64>;

/// The most planes in one slide. Three can stop a body, and the rest are for edges on the way.
const MAX_BOUNCES: usize = 6;
/// How far behind and above an edge its tread is looked for, in metres.
const TREAD_PROBE: f64 = 0.02;

pub struct Hit {
    /// The fraction of the move that was free.
    pub fraction: f64,
    pub point: Vec3,
    pub normal: Vec3,
}

pub trait World {
    /// Sweeps the capsule from `feet`. It stops a skin short of a solid, and ignores one that it
    /// moves along or away from.
    fn sweep(&mut self, feet: Vec3, motion: Vec3) -> Option<Hit>;
    fn ray(&mut self, origin: Vec3, motion: Vec3) -> Option<Hit>;
}

pub struct Character {
    pub radius: f64,
    pub max_step: f64,
    /// The cosine of the slope limit, minus 1e-6 so that a ramp of exactly that angle is ground.
    pub min_normal_y: f64,
    /// The capsule's lowest point.
    pub feet: Vec3,
    pub vertical_speed: f64,
    /// The height of the last walkable contact, while it is on the ground.
    pub ground: Option<f64>,
}

/// Where a move would end.
struct Trial {
    feet: Vec3,
    ground: Option<f64>,
}

impl Character {
    pub fn jump(&mut self, speed: f64) {
        self.vertical_speed = speed;
        self.ground = None;
    }

    /// Moves for `seconds` at the horizontal velocity `walk`, in substeps short enough to miss no
    /// stair.
    pub fn advance(&mut self, world: &mut impl World, walk: Vec3, gravity: f64, seconds: f64) {
        let walk = Vec3::new(walk.x, 0.0, walk.z);
        let substeps = (walk.norm() * seconds * 3.0 / self.radius).ceil().max(1.0);
        let seconds = seconds / substeps;
        for _ in 0..substeps as u32 {
            let trial = match self.ground {
                Some(_) => self.walk(world, walk * seconds),
                None => self.fly(world, walk * seconds, gravity, seconds),
            };
            self.feet = trial.feet;
            self.ground = trial.ground;
            if self.ground.is_some() {
                self.vertical_speed = 0.0;
            }
        }
    }

    fn walk(&self, world: &mut impl World, motion: Vec3) -> Trial {
        let motion = motion * self.slope_projection(world, motion);
        let plain = self.try_step(world, motion, 0.0);
        let is_further =
            |feet: Vec3| (feet - plain.feet).dot(&motion) > 1e-4 * motion.norm_squared();
        if is_further(self.feet + motion) {
            let stepped = self.try_step(world, motion, self.max_step);
            if stepped.ground.is_some() && is_further(stepped.feet) {
                return stepped;
            }
        }
        plain
    }

    /// Up by `lift`, across, and down again. Going a step further down than up is the snap.
    fn try_step(&self, world: &mut impl World, motion: Vec3, lift: f64) -> Trial {
        let up = self.slide(world, self.feet, Vec3::y() * lift);
        let across = self.slide(world, up.feet, motion);
        let depth = up.feet.y - self.feet.y + self.max_step;
        let down = self.slide(world, across.feet, Vec3::y() * -depth);
        if down.ground.is_some() { down } else { across }
    }

    fn fly(&mut self, world: &mut impl World, motion: Vec3, gravity: f64, seconds: f64) -> Trial {
        let climb = (self.vertical_speed - gravity * seconds / 2.0) * seconds;
        self.vertical_speed -= gravity * seconds;
        let across = self.slide(world, self.feet, motion);
        let end = self.slide(world, across.feet, Vec3::y() * climb);
        if climb > 0.0 && end.feet.y - across.feet.y < climb / 2.0 {
            self.vertical_speed = 0.0;
        }
        end
    }

    /// Collide and slide. `motion` is horizontal or vertical, and a move down ends on the first
    /// ground.
    fn slide(&self, world: &mut impl World, from: Vec3, motion: Vec3) -> Trial {
        let mut feet = from;
        let mut ground = None;
        let mut normals = Vec::new();
        let mut remaining = 1.0;
        while ground.is_none() && normals.len() < MAX_BOUNCES {
            let rest = clip(motion, &normals) * remaining;
            let Some(hit) = world.sweep(feet, rest) else {
                feet += rest;
                break;
            };
            feet += rest * hit.fraction;
            remaining *= 1.0 - hit.fraction;
            if motion.y == 0.0 {
                normals.push(outward(&hit));
            } else {
                normals.push(hit.normal);
            }
            if motion.y < 0.0 {
                ground = self.classify(world, &hit, &normals);
            }
        }
        Trial { feet, ground }
    }

    /// The new value of `ground`, if a downward sweep that has met `normals` can stand on `hit`.
    fn classify(&self, world: &mut impl World, hit: &Hit, normals: &[Vec3]) -> Option<f64> {
        let step = hit.point.y - self.ground.unwrap_or(hit.point.y);
        if step.abs() > self.max_step + 1e-4 {
            return None;
        }
        let slide_down = clip(-Vec3::y(), normals);
        if slide_down.norm_squared() <= 1.0 - self.min_normal_y * self.min_normal_y {
            return Some(hit.point.y);
        }
        let above_tread = hit.point + (Vec3::y() - outward(hit)) * TREAD_PROBE;
        let tread = world.ray(above_tread, Vec3::y() * -2.0 * TREAD_PROBE)?;
        self.ground.filter(|_| tread.normal.y >= self.min_normal_y)
    }

    /// The factor that shortens a horizontal `motion`, so that it keeps its length on the slope
    /// underfoot.
    fn slope_projection(&self, world: &mut impl World, motion: Vec3) -> f64 {
        let reach = Vec3::y() * self.radius;
        let below = world.ray(self.feet + motion / 2.0 + reach, reach * -2.0);
        let Some(slope) = below.filter(|hit| hit.normal.y >= self.min_normal_y) else {
            return 1.0;
        };
        let heading = motion.try_normalize(0.0).unwrap_or_default();
        let gradient = slope.normal.dot(&heading) / slope.normal.y;
        1.0 / (1.0 + gradient * gradient).sqrt()
    }
}

/// The normal of the vertical wall that `hit` is to a horizontal move.
fn outward(hit: &Hit) -> Vec3 {
    let horizontal = Vec3::new(hit.normal.x, 0.0, hit.normal.z);
    horizontal.try_normalize(0.0).unwrap_or_default()
}

/// The longest part of `motion` that goes into none of the planes: along one, along the crease of
/// two, or nothing.
fn clip(motion: Vec3, normals: &[Vec3]) -> Vec3 {
    let mut candidates = vec![motion];
    for (index, normal) in normals.iter().enumerate() {
        candidates.push(motion - normal * normal.dot(&motion));
        for other in &normals[..index] {
            let crease = normal.cross(other).try_normalize(1e-8).unwrap_or_default();
            candidates.push(crease * crease.dot(&motion));
        }
    }
    candidates.retain(|v| normals.iter().all(|n| n.dot(v) >= -1e-8 * v.norm()));
    candidates.sort_by(|a, b| a.norm().total_cmp(&b.norm()));
    candidates.pop().unwrap_or_default()
}
