//! Random worlds, each built twice: as solids for the controller, and as bare triangles for the oracle.

use std::f64::consts::TAU;

use surefoot::nalgebra::{Rotation3, Vector3};
use surefoot::{Motion, Settings, Solid, World};

use crate::dice::Dice;
use crate::oracle::{Point, Surface, Triangle};

/// Half the width of the walled yard that the clutter lies in, in metres.
pub const YARD: f64 = 7.0;

pub struct Thing {
    pub surface: Surface,
    pub motion: Option<Motion>,
}

impl Thing {
    /// Where `point` is relative to the thing as it was built, worked out without the motion's own method.
    pub fn local(&self, point: Point, time: f64) -> Point {
        let Some(Motion {
            by,
            seconds,
            pause,
            phase,
            spin,
            pivot,
            ..
        }) = self.motion
        else {
            return point;
        };
        let period = 2.0 * (seconds + pause);
        let share = match (time + phase * period) % period {
            clock if clock < seconds => clock / seconds,
            clock if clock < seconds + pause => 1.0,
            clock => (1.0 - (clock - seconds - pause) / seconds).max(0.0),
        };
        pivot
            + Rotation3::new(Vector3::y() * -(spin * time).to_radians())
                * (point - by * share - pivot)
    }

    fn solid(&self) -> Solid {
        let corners: Vec<Point> = self.surface.triangles.concat();
        let triangles: Vec<[u32; 3]> = (0..corners.len() as u32)
            .step_by(3)
            .map(|i| [i, i + 1, i + 2])
            .collect();
        let solid = if self.surface.convex {
            Solid::hull(&corners)
        } else {
            Solid::mesh(&corners, &triangles)
        };
        self.motion
            .into_iter()
            .fold(solid.unwrap(), |solid, motion| {
                solid.moving(motion).unwrap()
            })
    }
}

pub fn world(things: &[Thing]) -> World {
    World::new(things.iter().map(Thing::solid))
}

/// How far a capsule is inside the thing that it is furthest inside; negative if it is clear of all.
pub fn depth(things: &[Thing], settings: &Settings, feet: Point, time: f64) -> f64 {
    let Settings { radius, height, .. } = *settings;
    let distance = |thing: &Thing| {
        let low = thing.local(feet, time) + Vector3::y() * radius;
        let high = low + Vector3::y() * (height - 2.0 * radius);
        thing.surface.distance(low, high, radius + 0.03)
    };
    radius - things.iter().map(distance).fold(f64::MAX, f64::min)
}

/// A yard at `origin` with thin walls, full of tilted boxes, hulls, cylinders, loose triangles and bumpy ground.
pub fn yard(dice: &mut Dice, origin: Point, moving: bool) -> Vec<Thing> {
    let mut things = vec![still(floor(origin))];
    things.push(still(Surface::new(
        prism(4, Vector3::new(YARD, 30.0, YARD) * 2.0_f64.sqrt(), |at| {
            origin + at
        }),
        false,
    )));
    if dice.chance(0.5) {
        let roughness = dice.pick(&[0.1, 0.4, 1.2]);
        things.push(still(terrain(dice, origin, roughness)));
    }
    for _ in 0..dice.pick(&[10, 25, 50]) {
        let size = dice.pick(&[0.2, 0.6, 1.0, 2.5]);
        let at = origin
            + dice.within([YARD, 0.3, YARD])
            + Vector3::y() * dice.pick(&[0.0, 0.0, 0.0, 1.0, 2.2]);
        let surface = lump(dice, at, size);
        let motion = (moving && dice.chance(0.25)).then(|| {
            let mut motion = Motion::turntable(at, dice.pick(&[0.0, 0.0, 30.0, -70.0]));
            motion.by = dice.within([2.0, 1.5, 2.0]) * dice.pick(&[0.0, 1.0, 1.0]);
            motion.seconds = dice.between(1.0, 3.0);
            motion.pause = dice.between(0.0, 1.0);
            motion.phase = dice.between(0.0, 1.0);
            motion
        });
        things.push(Thing { surface, motion });
    }
    things
}

/// A floor strewn with lumps that reach at most `height`.
pub fn rubble(dice: &mut Dice, height: f64) -> Vec<Thing> {
    let mut things = vec![still(floor(Point::origin()))];
    for _ in 0..60 {
        let at = dice.within([4.0, 0.0, 4.0]).into();
        let size = dice.pick(&[0.2, 0.5, 1.0]);
        let surface = lump(dice, at, size);
        let top = surface
            .triangles
            .concat()
            .iter()
            .map(|corner| corner.y)
            .fold(f64::MIN, f64::max);
        let shift = Vector3::y() * (dice.between(0.3, 1.0) * height - top);
        things.push(still(Surface::new(
            surface
                .triangles
                .iter()
                .map(|it| it.map(|corner| corner + shift))
                .collect(),
            surface.convex,
        )));
    }
    things
}

pub fn still(surface: Surface) -> Thing {
    Thing {
        surface,
        motion: None,
    }
}

fn floor(origin: Point) -> Surface {
    Surface::new(
        prism(4, Vector3::new(60.0, 0.5, 60.0), |at| {
            origin + at - Vector3::y() * 0.5
        }),
        true,
    )
}

/// One random solid of about `size`.
fn lump(dice: &mut Dice, at: Point, size: f64) -> Surface {
    let tilt = dice.pick(&[0.0, 0.3, 3.0]);
    let turn = Rotation3::new(Vector3::y() * dice.between(0.0, TAU))
        * Rotation3::new(dice.within([tilt, 0.0, tilt]));
    let half = Vector3::from([(); 3].map(|()| dice.between(0.02, 1.0) * size));
    let mut points = |count: usize| {
        (0..count)
            .map(|_| at + dice.within([size; 3]))
            .collect::<Vec<_>>()
    };
    let cloud = points(8);
    let corners = points(3);
    match dice.pick(&["box", "box", "cylinder", "hull", "triangle", "box mesh"]) {
        "box" => Surface::new(prism(4, half, |point| at + turn * point), true),
        "cylinder" => Surface::new(prism(10, half.xyx(), |point| at + turn * point), true),
        "hull" => Surface::around(&cloud),
        "triangle" => Surface::new(vec![[corners[0], corners[1], corners[2]]], false),
        _ => Surface::new(prism(4, half, |point| at + turn * point), false),
    }
}

fn prism(sides: u32, half: Vector3<f64>, place: impl Fn(Vector3<f64>) -> Point) -> Vec<Triangle> {
    let corner = |i: u32, y: f64| {
        let (sin, cos) = ((f64::from(i % sides) + 0.5) * TAU / f64::from(sides)).sin_cos();
        place(Vector3::new(cos, y, sin).component_mul(&half))
    };
    let walls = (0..sides).flat_map(|i| {
        [-1.0, 1.0].map(|y| {
            [
                corner(i, -1.0),
                corner(i + 1, 1.0),
                corner(i + u32::from(y < 0.0), y),
            ]
        })
    });
    walls
        .chain(
            (2..sides)
                .flat_map(|i| [-1.0, 1.0].map(|y| [corner(0, y), corner(i - 1, y), corner(i, y)])),
        )
        .collect()
}

/// A mesh of one-metre squares whose corners are up to `roughness` above `origin`.
pub fn terrain(dice: &mut Dice, origin: Point, roughness: f64) -> Surface {
    let heights: Vec<f64> = (0..15 * 15).map(|_| dice.between(0.0, roughness)).collect();
    let corner = |x: usize, z: usize| {
        origin + Vector3::new(x as f64 - YARD, heights[x * 15 + z], z as f64 - YARD)
    };
    let squares = (0..14 * 14).map(|i| (i / 14, i % 14));
    Surface::new(
        squares
            .flat_map(|(x, z)| {
                [corner(x + 1, z), corner(x, z + 1)]
                    .map(|side| [corner(x, z), side, corner(x + 1, z + 1)])
            })
            .collect(),
        false,
    )
}
