//! The corrected controller against Rapier's, on the same scenes and commands: `cargo bench --features peer`.

mod timing;

use std::time::Instant;

use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::shape::{Capsule, TriMeshFlags};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};
use surefoot::nalgebra::Point3;
use surefoot::{Body, Controller, Input, Settings, Solid, World};

const TICKS: usize = 120;
const SECONDS: f64 = 1.0 / 60.0;
const SPEED: f64 = 6.0;
const GRAVITY: f64 = 25.0;
/// About how long each scene is timed for, in seconds.
const BUDGET: f64 = 2.0;

type Point = Point3<f64>;

enum Shape {
    Box([f64; 3], [f64; 3]),
    Hull(Vec<Point>),
    Mesh(Vec<Point>, Vec<[u32; 3]>),
}

/// The feet after each tick.
type Path = [Point; TICKS];

struct Scene {
    name: &'static str,
    shapes: Vec<Shape>,
    start: [f64; 3],
    /// Degrees to the left of -Z.
    yaw: f64,
    /// Whether a path met the obstacle.
    met: fn(&Path) -> bool,
}

fn highest(path: &Path) -> f64 {
    path.iter().map(|feet| feet.y).fold(f64::MIN, f64::max)
}

fn end(path: &Path) -> Point {
    path[TICKS - 1]
}

/// A sheet of triangles with sides of 5 cm. `corner` places each corner, given its metres across and along the sheet.
fn fine_mesh(width: f64, length: f64, corner: impl Fn(f64, f64) -> Point) -> Shape {
    const CELL: f64 = 0.05;
    let columns = (width / CELL) as u32;
    let rows = (length / CELL) as u32;
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            let index = vertices.len() as u32;
            vertices.push(corner(f64::from(column) * CELL, f64::from(row) * CELL));
            if row < rows && column < columns {
                let next_row = index + columns + 1;
                triangles.push([index, index + 1, next_row + 1]);
                triangles.push([index, next_row + 1, next_row]);
            }
        }
    }
    Shape::Mesh(vertices, triangles)
}

/// The same bumps of up to 1 cm on every run.
fn roughness(across: f64, along: f64) -> f64 {
    0.005 * ((across * 47.0 + along * 31.0).sin() + (along * 53.0 - across * 23.0).sin())
}

fn scenes() -> Vec<Scene> {
    let wedge = |foot: f64, back: f64, height: f64| {
        Shape::Hull(
            [-15.0, 15.0]
                .iter()
                .flat_map(|&x| [[x, 0.0, foot], [x, 0.0, back], [x, height, back]])
                .map(Point::from)
                .collect(),
        )
    };
    let stairs = || {
        (0..36).map(f64::from).map(|i| {
            Shape::Box(
                [-15.0, 0.0, -0.5 - i * 0.35],
                [15.0, 0.2 * (i + 1.0), -0.85 - i * 0.35],
            )
        })
    };
    let wall = || Shape::Box([-1.4, 0.0, 5.0], [-0.4, 12.0, -15.0]);
    let height = |x: f64, z: f64| 0.6 + 0.35 * (x * 0.9).sin() + 0.25 * (z * 1.1).sin();
    let vertices = (0..41 * 41)
        .map(|i| (f64::from(i / 41 - 20), f64::from(i % 41 - 20)))
        .map(|(x, z)| Point::new(x, height(x, z), z));
    let triangles = (0..40 * 40)
        .map(|i| i / 40 * 41 + i % 40)
        .flat_map(|i| [[i, i + 1, i + 42], [i, i + 42, i + 41]]);

    let scene = |name, shapes: Vec<Shape>, yaw, met| {
        let floor = Shape::Box([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
        Scene {
            name,
            shapes: shapes.into_iter().chain([floor]).collect(),
            start: [0.0, 0.02, 0.0],
            yaw,
            met,
        }
    };
    let kerbs = [-2.0, -5.0, -8.0].map(|z| Shape::Box([-15.0, 0.0, z], [15.0, 0.25, z - 1.0]));
    vec![
        scene("flat ground", vec![], 20.0, |path| end(path).z < -10.0),
        scene(
            "hill",
            vec![wedge(-1.0, -5.0, 2.3), wedge(-9.0, -5.0, 2.3)],
            10.0,
            |path| highest(path) > 2.2 && end(path).z < -7.0,
        ),
        scene("stairs up", stairs().collect(), 10.0, |path| {
            end(path).y > 3.0
        }),
        Scene {
            start: [0.0, 7.22, -12.9],
            ..scene("stairs down", stairs().collect(), 170.0, |path| {
                end(path).y < 3.0
            })
        },
        scene(
            "stairs along a wall",
            stairs().chain([wall()]).collect(),
            20.0,
            |path| end(path).y > 2.0 && end(path).x > -0.06,
        ),
        scene("kerb", kerbs.into(), 10.0, |path| {
            highest(path) > 0.24 && end(path).z < -6.0
        }),
        scene("steep face", vec![wedge(-1.0, -3.0, 3.5)], 30.0, |path| {
            highest(path) < 1.0 && (-1.5..-0.7).contains(&end(path).z)
        }),
        scene("wall slide", vec![wall()], 30.0, |path| {
            end(path).x > -0.06 && end(path).z < -5.0
        }),
        scene(
            "corner",
            vec![wall(), Shape::Box([-5.0, 0.0, -1.0], [5.0, 3.0, -2.0])],
            40.0,
            |path| (end(path) - Point::new(-0.04, 0.0, -0.64)).norm() < 0.1,
        ),
        Scene {
            shapes: vec![Shape::Mesh(vertices.collect(), triangles.collect())],
            start: [0.0, 0.66, 0.0],
            ..scene("mesh terrain", vec![], 35.0, |path| {
                highest(path) > 0.9 && end(path).z < -7.0
            })
        },
        Scene {
            shapes: vec![fine_mesh(4.0, 14.0, |across, along| {
                Point::new(across - 3.0, 0.0, 1.0 - along)
            })],
            ..scene("fine floor", vec![], 8.0, |path| end(path).z < -10.0)
        },
        scene(
            "fine rough wall",
            vec![fine_mesh(2.5, 14.0, |up, along| {
                Point::new(roughness(up, along) - 0.5, up, 1.0 - along)
            })],
            30.0,
            |path| end(path).x > -0.2 && end(path).z < -5.0,
        ),
    ]
}

impl Scene {
    fn walk(&self) -> [f64; 3] {
        let (sin, cos) = self.yaw.to_radians().sin_cos();
        [-sin * SPEED, 0.0, -cos * SPEED]
    }

    fn ours(&self) -> impl Fn() -> Path {
        let solid = |shape: &Shape| match shape {
            Shape::Box(a, b) => Solid::cuboid(*a, *b),
            Shape::Hull(points) => Solid::hull(points),
            Shape::Mesh(vertices, triangles) => Solid::mesh(vertices, triangles),
        };
        let world = World::new(self.shapes.iter().map(|shape| solid(shape).unwrap()));
        let controller = Controller::new(Settings::default()).unwrap();
        let input = Input::new(SECONDS, self.walk(), GRAVITY);
        move || {
            let mut body = Body::new(self.start);
            std::array::from_fn(|_| {
                controller.step(&world, &mut body, input).unwrap();
                body.feet()
            })
        }
    }

    /// The same capsule and limits, with the settings that served Rapier best: a step of 0.4 by 0.1, a snap of 0.5, an
    /// offset of 0.02, and no gravity while grounded.
    fn rapiers(&self) -> impl Fn() -> Path {
        let single = |point: [f64; 3]| Vector::from(point.map(|value| value as f32));
        let all = |points: &[Point]| {
            points
                .iter()
                .map(|&point| single(point.into()))
                .collect::<Vec<_>>()
        };
        let mut world = PhysicsWorld::new();
        for shape in &self.shapes {
            let collider = match shape {
                Shape::Box(a, b) => {
                    let half = (single(*b) - single(*a)).abs() / 2.0;
                    ColliderBuilder::cuboid(half.x, half.y, half.z)
                        .translation((single(*a) + single(*b)) / 2.0)
                }
                Shape::Hull(points) => ColliderBuilder::convex_hull(&all(points)).unwrap(),
                Shape::Mesh(vertices, triangles) => ColliderBuilder::trimesh_with_flags(
                    all(vertices),
                    triangles.clone(),
                    TriMeshFlags::FIX_INTERNAL_EDGES,
                )
                .unwrap(),
            };
            world.insert_collider(collider, None);
        }
        world.step();
        let [offset, max_height, min_width, snap] =
            [0.02, 0.4, 0.1, 0.5].map(CharacterLength::Absolute);
        let autostep = Some(CharacterAutostep {
            max_height,
            min_width,
            include_dynamic_bodies: false,
        });
        let controller = KinematicCharacterController {
            offset,
            autostep,
            snap_to_ground: Some(snap),
            ..Default::default()
        };
        let capsule = Capsule::new_y(0.55, 0.35);
        let walk = single(self.walk());
        let seconds = SECONDS as f32;
        move || {
            let queries = world.query_pipeline();
            let mut feet = single(self.start);
            let mut falling = 0.0;
            std::array::from_fn(|_| {
                let pose = Pose::from_translation(feet + Vector::Y * 0.9);
                let desired = (walk - Vector::Y * falling) * seconds;
                let moved =
                    controller.move_shape(seconds, &queries, &capsule, &pose, desired, |_| ());
                feet += moved.translation;
                falling = if moved.grounded {
                    0.0
                } else {
                    falling + GRAVITY as f32 * seconds
                };
                feet.to_array().map(f64::from).into()
            })
        }
    }
}

fn main() {
    println!(
        "{:22}{:>14}{:>14}{:>8}",
        "time for one tick", "Surefoot", "Rapier", "ratio"
    );
    let mut ratios = Vec::new();
    for scene in scenes() {
        let ours = scene.ours();
        let rapiers = scene.rapiers();
        let started = Instant::now();
        for (who, path) in [("Surefoot", ours()), ("Rapier", rapiers())] {
            let stayed = path
                .iter()
                .all(|feet| feet.y > -0.05 && feet.coords.amax() < 15.0);
            assert!(
                stayed && (scene.met)(&path),
                "{who} left or missed \"{}\", and ended at {}",
                scene.name,
                end(&path)
            );
        }
        let rounds = (BUDGET / started.elapsed().as_secs_f64()).clamp(5.0, 201.0) as usize;
        let [ours, rapiers] =
            timing::race(rounds, ours, rapiers).map(|seconds| seconds / TICKS as f64 * 1e6);
        println!(
            "{:22}{ours:11.2} µs{rapiers:11.2} µs{:7.1}x",
            scene.name,
            rapiers / ours
        );
        ratios.push(rapiers / ours);
    }
    ratios.sort_by(f64::total_cmp);
    let median = ratios[(ratios.len() - 1) / 2].midpoint(ratios[ratios.len() / 2]);
    println!("the median: {median:.1}x; the worst: {:.1}x", ratios[0]);
}
