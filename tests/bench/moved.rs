//! What many calls of `World::move_solid` do to the cost of a ray: `cargo bench --bench moved`.

#[path = "../support/dice.rs"]
#[allow(dead_code)]
mod dice;
mod timing;

use surefoot::{Point, Solid, Vector, World};

use dice::Dice;

const SOLIDS: usize = 1000;
const RAYS: usize = 2000;
/// Half the size of the field, in metres.
const FIELD: [f64; 3] = [100.0, 3.0, 100.0];

fn cube(centre: Vector) -> Solid {
    Solid::cuboid(centre.add_scalar(-1.0), centre.add_scalar(1.0)).unwrap()
}

fn main() {
    let mut dice = Dice::new(0);
    let mut moved = World::new((0..SOLIDS).map(|_| cube(Vector::zeros())));
    let mut places = vec![Vector::zeros(); SOLIDS];
    for _ in 0..100 {
        for (index, place) in places.iter_mut().enumerate() {
            *place = dice.within(FIELD);
            let solid = moved.solid(index).unwrap();
            moved.move_solid(solid, *place, 0.0, 0.0..0.0).unwrap();
        }
    }
    let built = World::new(places.into_iter().map(cube));

    let rays: Vec<(Point, Vector)> = (0..RAYS)
        .map(|_| (dice.within(FIELD).into(), dice.heading() * 20.0))
        .collect();
    let cast_all = |world: &World| {
        let hits = rays
            .iter()
            .filter_map(|&(from, by)| world.cast_ray(from, by, 0.0));
        hits.count()
    };
    assert_eq!(cast_all(&moved), cast_all(&built));
    let seconds = timing::race(101, || cast_all(&built), || cast_all(&moved));
    let [built, moved] = seconds.map(|seconds| seconds / RAYS as f64 * 1e6);
    println!("a ray among {SOLIDS} solids, built in place:  {built:.2} µs");
    println!("the same, after each was moved 100 times: {moved:.2} µs");
    println!("{:.2} times", moved / built);
}
