//! Stalls: corrected must not stand still, with a key held, where naive moves on without climbing.

use surefoot::collision::{flat, up};
use surefoot::controller::{Kind, Method};
use surefoot::{Body, Controller, Input, Point, Settings, Solid, Vector, World};

use crate::dice::Dice;
use crate::random_worlds;

const SPEED: f64 = 7.0;

fn rocks(dice: &mut Dice) -> World {
    let mut solids = vec![Solid::cuboid([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]).unwrap()];
    for _ in 0..90 {
        let centre = Point::from(dice.within([11.0, 0.0, 11.0]));
        let size = dice.between(0.3, 2.0);
        let points = [(); 12].map(|()| centre + (dice.within([1.0, 0.6, 1.0]) + up(0.3)) * size);
        solids.push(Solid::hull(&points).unwrap());
    }
    World::new(solids)
}

/// The body before the first of so many `ticks`, and after each.
fn walk(kind: Kind, world: &World, body: &mut Body, way: Vector, ticks: usize) -> Vec<Body> {
    let controller = Controller::with_method(Settings::default(), Method::new(kind)).unwrap();
    let mut path = vec![body.clone()];
    for _ in 0..ticks {
        let input = Input::new(1.0 / 60.0, way * SPEED, 25.0);
        controller.step(world, body, input).unwrap();
        path.push(body.clone());
    }
    path
}

#[derive(Debug, Default)]
struct Faults {
    stalls: u32,
    /// Walks that end going to and fro.
    shakes: u32,
    /// Walks that leave the ground for a tick or two, with nothing to fall from.
    blips: u32,
}

impl Faults {
    fn add_walk(&mut self, world: &World, dice: &mut Dice) {
        let mut body = Body::new(dice.within([6.0, 0.0, 6.0]) + up(3.0));
        let way = dice.heading();
        walk(Kind::Corrected, world, &mut body, Vector::zeros(), 40);
        let path = walk(Kind::Corrected, world, &mut body, way, 90);
        let moves: Vec<Vector> = path[60..]
            .windows(2)
            .map(|it| it[1].feet() - it[0].feet())
            .collect();
        let is_turn = |pair: &&[Vector]| pair[0].dot(&pair[1]) < -4e-6;
        self.shakes += u32::from(moves.windows(2).filter(is_turn).count() > 4);
        self.blips += u32::from(path.windows(4).any(is_blip));

        let end = body.feet();
        if body.is_grounded() && flat(end - path[80].feet()).norm() < 0.002 {
            let naive = walk(Kind::Naive, world, &mut body, way, 20);
            let is_low = naive.iter().all(|body| body.feet().y < end.y + 0.3);
            self.stalls += u32::from(is_low && (body.feet() - end).dot(&way) > 0.35 * SPEED / 3.0);
        }
    }
}

fn is_blip(ticks: &[Body]) -> bool {
    let is_level = (ticks[3].feet().y - ticks[0].feet().y).abs() < 0.15;
    is_level && ticks[0].is_grounded() && !ticks[1].is_grounded() && ticks[3].is_grounded()
}

#[test]
fn of_3000_walks_among_rocks_and_clutter_at_most_3_stall_and_few_shake_or_blip() {
    let mut faults = Faults::default();
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let yard = random_worlds::world(&random_worlds::yard(&mut dice, Point::origin(), false));
        for world in [rocks(&mut dice), yard] {
            for _ in 0..50 {
                faults.add_walk(&world, &mut dice);
            }
        }
    }
    println!("{faults:?}");
    assert!(
        faults.stalls <= 3 && faults.shakes <= 1 && faults.blips <= 6,
        "{faults:?}"
    );
}
