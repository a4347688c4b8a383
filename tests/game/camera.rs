//! The follow camera.

use surefoot::collision::{Vector, heading, up, yaw_of};
use surefoot::game::Steering;
use surefoot::level::LevelOrigin;

use crate::camera_routes::Film;
use crate::support::scene::{Scene, script};

fn film(scene: &Scene, steering: Steering) -> Film {
    Film::of(scene.level(), &scene.script(), steering)
}

fn still() -> Steering {
    Steering {
        reduced_motion: true,
        ..Steering::default()
    }
}

fn pitch(look: Vector) -> f64 {
    -look.y.asin().to_degrees()
}

#[test]
fn however_it_is_steered_it_stays_above_the_ground_with_the_figure_in_view() {
    for body in [
        "radius = 0.12; height = 0.6",
        "",
        "radius = 1; height = 2.2",
    ] {
        let tour = Scene::floor()
            .player(body)
            .walk(0.0, 14.0)
            .walk(135.0, 21.0);
        for (orbit, tilt, zoom) in [(140.0, 0.0, 1.0), (-90.0, -30.0, 0.0), (50.0, 30.0, -0.1)] {
            let steering = Steering {
                orbit,
                tilt,
                zoom,
                ..Steering::default()
            };
            for frame in film(&tour, steering).frames {
                let feet = frame.game.body.feet();
                assert!(frame.shot.eye.y > 0.25, "{body} {steering:?}");
                assert!(frame.shows(feet), "{body} {steering:?}");
                assert!(frame.shows(feet + up(frame.game.player().height)));
            }
        }
    }
}

#[test]
fn it_looks_further_down_under_a_roof_and_comes_back_in_the_open() {
    let hall = Scene::floor().block([-30.0, 3.0, -2.0], [30.0, 3.3, -23.0]);
    let frames = film(&hall.walk(0.0, 50.0), Steering::default()).frames;
    let tilt = |tick: usize| pitch(frames[tick].shot.look) - pitch(frames[0].shot.look);
    assert!((tilt(180) - 16.0).abs() < 0.5 && tilt(420).abs() < 0.5);
}

#[test]
fn the_side_view_keeps_its_distance_up_a_wide_flight() {
    let lab = LevelOrigin::BuiltIn(0).load().unwrap();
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

#[test]
fn a_hop_on_a_ferry_does_not_turn_it() {
    let ferry = "at = [0, -0.4, 0]; size = [6, 0.4, 6]; motion = { by = [60, 0, 0], seconds = 10 }";
    let ride = Scene::empty().with("box", ferry).rest(0.5);
    let hops = ride.jump(0.6, Vector::zeros()).rest(0.5);
    let frames = film(&hops, Steering::default()).frames;
    assert!(frames.iter().any(|frame| !frame.game.body.is_grounded()));
    assert!(
        frames
            .iter()
            .all(|frame| yaw_of(frame.shot.look).abs() < 0.01)
    );
}

#[test]
fn the_end_of_a_long_fall_is_on_the_screen_for_its_last_half_second() {
    for height in [6.0, 11.0, 18.0, 27.0, 45.0] {
        for speed in [1.0, 4.0, 7.0] {
            let cliff = Scene::floor().block([-5.0, 0.0, -2.0], [5.0, height, 5.0]);
            let scene = cliff.spawn([0.0, height, 0.0]).speed(speed);
            let film = film(&scene.hold(5.0, heading(0.0), false), Steering::default());
            let has_landed = |frame: &crate::camera_routes::Frame| frame.feet().y < 0.02;
            let landing = film.frames.iter().position(has_landed).unwrap();
            let feet = film.frames[landing].feet();
            for frame in &film.frames[landing - 30..landing] {
                assert!(frame.shows(feet), "{height} m at {speed} m/s");
                assert!(frame.shows(frame.feet() + up(1.8)));
            }
        }
    }
}
