//! A bare Quake map is played with the body that it was built for. Sizes here are in map units.

use surefoot::collision::Point;
use surefoot::controller::Kind;

use crate::imports::load;
use crate::support::scene::{Run, script};

/// A box between two corners, with Z up.
fn brush([x, y, z]: [i32; 3], [x2, y2, z2]: [i32; 3]) -> String {
    let faces = [
        [[x, y, z], [x, y2, z], [x, y, z2]],
        [[x2, y, z], [x2, y, z2], [x2, y2, z]],
        [[x, y, z], [x, y, z2], [x2, y, z]],
        [[x, y2, z], [x2, y2, z], [x, y2, z2]],
        [[x, y, z], [x2, y, z], [x, y2, z]],
        [[x, y, z2], [x, y2, z2], [x2, y, z2]],
    ];
    let point = |[x, y, z]: [i32; 3]| format!("( {x} {y} {z} ) ");
    let face = |points: [[i32; 3]; 3]| points.map(point).concat() + "rock 0 0 0 1 1\n";
    format!("{{\n{}}}\n", faces.map(face).concat())
}

/// Where `keys` lead, from a floor that ends 200 units ahead.
fn end_of(keys: &str, brushes: &[String]) -> Point {
    let floor = brush([-200, -100, -16], [200, 200, 0]);
    let start = "{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 24\"\n}";
    let brushes = brushes.concat();
    let map = format!("{{\n\"classname\" \"worldspawn\"\n{floor}{brushes}}}\n{start}");
    let level = load("test.map", &map).unwrap();
    let feet = Run::of(&level, &script(keys), Kind::Corrected, 60).end();
    Point::new(feet.x, -feet.z, feet.y) * 32.0
}

#[test]
fn it_steps_up_18_units_and_jumps_up_45() {
    let ledge = |height| [brush([-200, 100, 0], [200, 900, height])];
    assert!(end_of("60 0 -1", &ledge(18)).z > 18.0);
    assert!(end_of("60 0 -1", &ledge(20)).z < 1.0);
    assert!(end_of("30 0 -1\n60 0 -1 jump", &ledge(45)).z > 45.0);
}

#[test]
fn it_fits_through_a_door_of_33_by_56_units() {
    let door = [
        brush([-200, 60, 0], [-16, 76, 128]),
        brush([17, 60, 0], [200, 76, 128]),
        brush([-16, 60, 56], [17, 76, 128]),
    ];
    assert!(end_of("30 0 -1", &door).y > 120.0);
}

#[test]
fn it_jumps_a_gap_of_224_units() {
    let far_side = [brush([-200, 424, -16], [200, 900, 0])];
    assert!(end_of("41 0 -1\n60 0 -1 jump", &far_side).y > 424.0);
}
