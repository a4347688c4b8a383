//! The follow camera.

use surefoot::collision::{Point, Vector, up};
use surefoot::game::{Steering, heading, yaw_of};
use surefoot::level::Origin;

use crate::filming::Film;
use crate::support::oracle::Surface;
use crate::support::scene::{Scene, script};

fn film(scene: &Scene, steering: Steering) -> Film {
    Film::of(scene.level(), &scene.script(), steering)
}

fn still() -> Steering {
    Steering {
        lively: false,
        ..Steering::default()
    }
}

fn pitch(look: Vector) -> f64 {
    -look.y.asin().to_degrees()
}

#[test]
fn in_corridors_under_stairs_and_in_corners_it_is_never_in_a_solid_nor_long_behind_one() {
    let mut blocks = vec![
        ([-9.0, -1.0, -30.0], [9.0, 0.0, 9.0]),
        ([-3.0, 0.0, -9.0], [-0.6, 3.0, 2.0]),
        ([0.6, 0.0, -9.0], [3.0, 3.0, 2.0]),
    ];
    blocks.extend([
        ([-3.0, 2.0, -9.0], [3.0, 3.0, 2.0]),
        ([-9.0, 0.0, -20.1], [9.0, 9.0, -20.0]),
        ([-4.1, 0.0, -20.0], [-4.0, 9.0, -9.0]),
    ]);
    blocks.extend(
        (0..14)
            .map(|step| f64::from(step) * 0.3)
            .map(|at| ([-4.0, 1.9 + at, -11.3 - at], [4.0, 2.0 + at, -11.0 - at])),
    );
    let corners = |(low, high): ([f64; 3], [f64; 3])| {
        (0..8).map(move |i| {
            Point::from([0, 1, 2].map(|axis| {
                if i >> axis & 1 == 0 {
                    low[axis]
                } else {
                    high[axis]
                }
            }))
        })
    };
    let surfaces: Vec<Surface> = blocks
        .iter()
        .map(|&block| Surface::around(&corners(block).collect::<Vec<_>>()))
        .collect();
    let distance = |a: Point, b: Point| {
        surfaces
            .iter()
            .map(|surface| surface.distance(a, b, 1.0))
            .fold(1.0, f64::min)
    };

    let house = blocks
        .iter()
        .fold(Scene::empty(), |scene, &(low, high)| scene.block(low, high))
        .speed(4.0);
    let tour = house
        .walk(0.0, 14.0)
        .hop(2, heading(0.0))
        .walk(45.0, 9.0)
        .hop(3, heading(45.0))
        .walk(200.0, 14.0);
    for (orbit, tilt, zoom, side) in [
        (0.0, 0.0, 0.0, false),
        (140.0, 0.0, 1.0, false),
        (-300.0, -9.0, 0.0, false),
        (50.0, 9.0, -0.2, true),
    ] {
        let steering = Steering {
            orbit,
            tilt,
            zoom,
            side,
            ..Steering::default()
        };
        let film = film(&tour, steering);
        let mut nearest = f64::INFINITY;
        for frame in &film.frames {
            nearest = nearest.min(distance(frame.shot.eye, frame.shot.eye));
        }
        assert!(nearest > 0.199, "the lens was in a solid");
        assert!(nearest < 0.4, "the camera never met a wall");
        assert!(film.longest_hidden() <= 0.5);
    }
}

#[test]
fn the_lens_of_a_small_body_stays_inside_a_sealed_room() {
    for (radius, height) in [(0.05, 0.1), (0.12, 0.6), (1.0, 2.2)] {
        let room = Scene::floor()
            .block([-3.0, 2.4, -3.0], [3.0, 2.42, 3.0])
            .block([-3.02, 0.0, -3.0], [-3.0, 2.4, 3.0])
            .block([3.0, 0.0, -3.0], [3.02, 2.4, 3.0])
            .block([-3.0, 0.0, -3.02], [3.0, 2.4, -3.0])
            .block([-3.0, 0.0, 3.0], [3.0, 2.4, 3.02])
            .player(&format!(
                "radius = {radius}; height = {height}; max_step = 0.02"
            ))
            .walk(-135.0, 9.0)
            .rest(4.0);
        let orbiting = Steering {
            orbit: 140.0,
            ..Steering::default()
        };
        for frame in film(&room, orbiting).frames {
            let eye = frame.shot.eye;
            let gaps = [3.0 - eye.x.abs(), 3.0 - eye.z.abs(), eye.y, 2.4 - eye.y];
            assert!(gaps.iter().all(|&gap| gap >= frame.shot.clearance), "{eye}");
        }
    }
}

#[test]
fn a_post_passes_and_a_wall_is_eased_in_before() {
    let ranges = |width: f64| {
        let scene = Scene::floor().block([-8.0 - width, 0.0, 4.0], [-8.0, 30.0, 4.2]);
        let film = film(&scene.walk(90.0, 20.0), still());
        assert_eq!(film.cuts(), 0);
        let ranges = film
            .frames
            .iter()
            .map(|frame| (frame.shot.eye - frame.game.body.feet()).norm());
        ranges.fold(f64::INFINITY, f64::min) / (film.frames[0].shot.eye - Point::origin()).norm()
    };
    assert!(ranges(0.3) > 0.97);
    assert!(ranges(30.0) < 0.9);
}

#[test]
fn backed_against_a_wall_it_rises_and_keeps_the_feet_in_the_picture() {
    let scene = Scene::floor().block([-30.0, 0.0, 10.0], [30.0, 30.0, 11.0]);
    let film = film(&scene.walk(180.0, 12.0).rest(2.0), still());
    let last = film.frames.last().unwrap();
    let feet = last.game.body.feet();
    assert_eq!(film.cuts(), 0);
    assert!(last.shot.eye.y > 3.0, "{}", last.shot.eye);
    assert!(last.shows(feet) && last.shows(feet + up(1.8)));
}

#[test]
fn it_comes_down_again_once_clear_of_the_wall() {
    let scene = Scene::floor().block([-30.0, 0.0, 10.0], [30.0, 30.0, 11.0]);
    let there_and_back = scene.walk(180.0, 12.0).rest(2.0).walk(0.0, 14.0).rest(3.0);
    let frames = film(&there_and_back, still()).frames;
    assert!((pitch(frames.last().unwrap().shot.look) - pitch(frames[0].shot.look)).abs() < 0.5);
}

#[test]
fn the_side_view_keeps_its_distance_up_a_wide_flight() {
    let lab = Origin::BuiltIn(0).load().unwrap();
    let side = Steering {
        side: true,
        ..Steering::default()
    };
    let film = Film::of(lab, &script("place 7 0 -1\n60 0 0\n70 0 -1"), side);
    for frame in &film.frames[60..] {
        let range = (frame.shot.eye - frame.game.body.feet()).norm();
        assert!(range > 3.0, "tick {}: {range}", frame.game.tick);
    }
}

#[test]
fn it_tilts_down_at_a_drop() {
    let ledge = Scene::floor().block([-30.0, 0.0, -9.0], [30.0, 4.0, 30.0]);
    let scene = ledge.spawn([0.0, 4.0, 0.0]).walk(0.0, 7.0).rest(2.0);
    let frames = film(&scene, Steering::default()).frames;
    assert!(pitch(frames.last().unwrap().shot.look) > pitch(frames[0].shot.look) + 8.0);
}

#[test]
fn stairs_and_small_jumps_do_not_shake_it() {
    let heights = |scene: &Scene| {
        film(scene, still())
            .frames
            .iter()
            .map(|frame| frame.shot.eye.y)
            .collect::<Vec<_>>()
    };
    let hops = heights(
        &Scene::floor()
            .jump(0.8, Vector::zeros())
            .rest(0.1)
            .jump(0.8, heading(0.0)),
    );
    assert!(hops.iter().all(|height| (height - hops[0]).abs() < 1e-9));
    let climb = heights(
        &Scene::floor()
            .stairs(60, 0.25, 0.4)
            .speed(4.0)
            .walk(0.0, 20.0),
    );
    assert!(
        climb[120..]
            .windows(2)
            .all(|pair| ((pair[1] - pair[0]) * 60.0 - 2.5).abs() < 0.1),
        "a steady 2.5 m/s"
    );
}

#[test]
fn it_comes_round_behind_a_run_unless_the_player_steers_or_wants_it_still() {
    let sideways = Scene::floor().walk(90.0, 28.0);
    let yaw = |steering| yaw_of(film(&sideways, steering).frames.pop().unwrap().shot.look);
    let orbiting = Steering {
        orbit: -10.0,
        ..Steering::default()
    };
    assert!((80.0..=90.0).contains(&yaw(Steering::default())));
    assert!(yaw(still()).abs() < 0.01);
    assert!((yaw(orbiting) + 40.0).abs() < 0.5);
}

#[test]
fn a_hint_holds_only_in_its_zone() {
    let hint = "from = [-10, 9, -9]; to = [9, -1, 9]; yaw = 0; pitch = 50; distance = 15";
    let scene = Scene::floor().with("camera", hint).walk(90.0, 38.0);
    let frames = film(&scene, Steering::default()).frames;
    let inside = frames[80].shot;
    assert!(yaw_of(inside.look).abs() < 0.01 && (pitch(inside.look) - 50.0).abs() < 0.1);
    assert!(((inside.eye.y - 1.41) / 50.0_f64.to_radians().sin() - 15.0).abs() < 0.1);
    assert!(yaw_of(frames.last().unwrap().shot.look) > 80.0);
}
