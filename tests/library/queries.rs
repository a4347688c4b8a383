//! Rays, balls and fitting, and the cache that speeds queries up.

use surefoot::collision::{BroadPhaseCache, Query, up};
use surefoot::{Capsule, Point, Solid, Vector, World};

use crate::dice::Dice;
use crate::random_worlds;
use crate::scenes::{block, ferry, floor_and, roof, sized, usual};

#[test]
fn a_ray_and_a_ball_stop_at_the_nearest_solid_where_it_is_at_that_time() {
    let world = floor_and([ferry()]);
    let ray = world
        .cast_ray([20.0, 0.5, 0.0], [-30.0, 0.0, 0.0], 2.0)
        .unwrap();
    assert_eq!((ray.solid.index(), ray.normal), (1, Vector::x_axis()));
    assert!((ray.distance - 5.0).abs() < 1e-9 && (ray.point.x - 15.0).abs() < 1e-9);
    assert_eq!(
        world.cast_ray([20.0, 0.5, 0.0], [-4.9, 0.0, 0.0], 2.0),
        None
    );

    // It meets the deck's upper edge with its centre 0.3 m above that and 0.4 m short of it.
    let ball = world
        .cast_ball([20.0, 1.3, 0.0], 0.5, [-30.0, 0.0, 0.0], 0.0)
        .unwrap();
    assert!((ball.distance - 10.6).abs() < 1e-4);
    assert!((ball.point - Point::new(9.0, 1.0, 0.0)).norm() < 1e-6);
    assert!((*ball.normal - Vector::new(0.8, 0.6, 0.0)).norm() < 1e-4);
}

#[test]
fn a_ray_passes_out_of_the_solid_that_it_starts_in_and_bad_numbers_hit_nothing() {
    let world = floor_and([roof(3.0)]);
    let hit = world
        .cast_ray([0.0, -0.5, 0.0], [0.0, 9.0, 0.0], 0.0)
        .unwrap();
    assert_eq!(hit.solid.index(), 1);
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        assert_eq!(world.cast_ray([0.0, 1.0, bad], [0.0, 9.0, 0.0], 0.0), None);
        assert_eq!(world.cast_ray([0.0, 1.0, 0.0], [0.0, bad, 0.0], 0.0), None);
        assert_eq!(
            world.cast_ball([0.0, 1.0, 0.0], bad, [0.0, 9.0, 0.0], 0.0),
            None
        );
        assert_eq!(
            world.cast_ball([0.0, 1.0, 0.0], 0.1, [0.0, 9.0, 0.0], bad),
            None
        );
        assert!(!usual().fits(&world, [bad; 3], 0.0));
    }
}

#[test]
fn rays_through_clutter_stop_where_the_oracle_finds_a_surface_and_pass_none() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let things = random_worlds::yard(&mut dice, Point::origin(), false);
        let world = random_worlds::world(&things);
        let clearance = |from: Point, to: Point| {
            let distances = things
                .iter()
                .map(|thing| thing.surface.distance(from, to, 0.01));
            distances.fold(f64::MAX, f64::min)
        };
        for _ in 0..1000 {
            let from = Point::new(0.0, 2.0, 0.0) + dice.within([6.0, 1.9, 6.0]);
            let motion = dice.within([9.0; 3]);
            if clearance(from, from) < 0.001 {
                continue;
            }
            let hit = world.cast_ray(from, motion, 0.0);
            let end = hit.map_or(from + motion, |hit| hit.point);
            assert!(
                clearance(from, end - motion.normalize() * 1e-4) > 0.0,
                "seed {seed}: through a solid"
            );
            assert!(
                hit.is_none() || clearance(end, end) < 1e-5,
                "seed {seed}: stopped in the open"
            );
        }
    }
}

#[test]
fn no_ray_slips_through_a_box_at_its_diagonals_or_between_flush_boxes() {
    let tile = |index: i32| {
        let x = f64::from(index % 4 * 8 - 16);
        let z = f64::from(index / 4 * 8 - 16);
        block([x, -1.0, z], [x + 8.0, 0.0, z + 8.0])
    };
    let world = World::new((0..16).map(tile));
    let mut dice = Dice::new(1);
    for _ in 0..100_000 {
        let x = dice.between(-15.0, 15.0);
        let elsewhere = dice.between(-15.0, 15.0);
        let z = dice.pick(&[x, -x, 0.0, 4.0, elsewhere]);
        let height = dice.between(0.1, 3.0);
        let hit = world.cast_ray([x, height, z], [0.0, -5.0, 0.0], 0.0);
        assert!(
            hit.is_some_and(|hit| hit.point.y.abs() < 1e-6),
            "{x} {height} {z}: {hit:?}"
        );
    }
}

#[test]
fn a_crouching_body_fits_under_a_roof_where_a_standing_one_does_not() {
    let world = floor_and([roof(1.5)]);
    assert!(sized(0.35, 1.2).fits(&world, [0.0, 0.0, 0.0], 0.0));
    assert!(!usual().fits(&world, [0.0, 0.0, 0.0], 0.0));
    assert!(usual().fits(&world, [10.0, 0.0, 0.0], 0.0));
    let harbour = floor_and([ferry()]);
    assert!(usual().fits(&harbour, [12.0, 0.0, 0.0], 0.0));
    assert!(!usual().fits(&harbour, [12.0, 0.0, 0.0], 2.0));
}

/// A flat mesh of squares with sides of `cell`, where a sweep often ties between triangles.
fn tiles(cell: f64) -> World {
    let corner = |index: u32| Point::new(f64::from(index % 41), 0.0, f64::from(index / 41)) * cell;
    let corners: Vec<Point> = (0..41 * 41).map(corner).collect();
    let squares = (0..40 * 40).map(|index| index / 40 * 41 + index % 40);
    let triangles: Vec<_> = squares
        .flat_map(|at| [[at, at + 1, at + 42], [at, at + 42, at + 41]])
        .collect();
    World::new([Solid::mesh(&corners, &triangles).unwrap()])
}

#[test]
fn dropping_the_cache_changes_no_answer() {
    let capsule = Capsule {
        radius: 0.35,
        height: 1.8,
    };
    let mut dice = Dice::new(3);
    let yard = random_worlds::world(&random_worlds::yard(&mut dice, Point::origin(), false));
    // The cache lists the coarsest tiles, overflows on the finest, and does either in between.
    for world in [yard, tiles(0.1), tiles(0.35), tiles(0.45), tiles(1.0)] {
        let mut kept = BroadPhaseCache::default();
        let mut hits = 0;
        for _ in 0..2000 {
            let feet = Point::new(2.0, 0.01, 2.0) + dice.within([1.0, 0.0, 1.0]);
            let motion = dice.within([0.3, 0.0, 0.3]) - up(dice.between(0.0, 0.3));
            let ask = |cache: &mut BroadPhaseCache| {
                let mut query = Query::with_cache(&world, 0.0, cache);
                let hit = query.sweep(capsule, feet, motion);
                let hit = hit.map(|hit| (hit.fraction, hit.contact));
                (hit, query.contacts(capsule, feet, 0.02))
            };
            let answer = ask(&mut kept);
            assert_eq!(answer, ask(&mut BroadPhaseCache::default()));
            hits += u32::from(answer.0.is_some());
        }
        assert!(hits > 1000);
    }
}
