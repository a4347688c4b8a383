//! The cutaway takes what hides the character or roofs it, and nothing else.

use surefoot::collision::{Point, SolidId, heading, up};
use surefoot::game::Steering;
use surefoot::window::Cutaway;

use crate::camera_routes::Film;
use crate::support::scene::Scene;

fn film(scene: &Scene) -> Film {
    Film::of(scene.level(), &scene.script(), Steering::default())
}

/// The solid that is drawn at `point`.
fn solid_at(film: &Film, point: [f64; 3]) -> SolidId {
    let pieces = film.drawn.world.pieces_near(point.into(), 0.0);
    let mut holding = pieces
        .iter()
        .filter(|(_, piece)| piece.holds(point.into(), 0.0));
    holding.next().expect("a solid is there").0
}

/// For each tick, how much is drawn of the solid at `point`.
fn remaining(film: &Film, point: [f64; 3]) -> Vec<f64> {
    let solid = solid_at(film, point);
    let mut shares = Vec::new();
    film.with_cutaway(|_, cutaway| shares.push(cutaway.remaining(solid, Point::from(point))));
    shares
}

fn is_ever_cut(film: &Film, point: [f64; 3]) -> bool {
    let solid = solid_at(film, point);
    let opening = |cutaway: &Cutaway| cutaway.slot.opening(solid) + cutaway.storey.opening(solid);
    let mut is_cut = false;
    film.with_cutaway(|_, cutaway| is_cut |= opening(cutaway) > 0.0);
    is_cut
}

#[test]
fn a_hut_loses_its_roof_with_what_is_on_it_and_the_hill_against_it_stays_whole() {
    let hut = "from = [-2.5, 0, -2]; to = [2.5, 3, -8]; holes = [\
        { from = [-2.2, 0, -2.3], to = [2.2, 2.7, -7.7] }, { at = [0, 0, -2], size = [1.5, 2.3, 1] }]";
    let hill = "at = [2, 0, -5]; yaw = -90; width = 25; length = 10; height = 9";
    let scene = Scene::floor()
        .with("box", hut)
        .with("ramp", hill)
        .block([-1.0, 3.0, -6.0], [-0.5, 4.5, -6.5]);
    let film = film(&scene.walk(0.0, 5.0).rest(1.5));
    assert_eq!(remaining(&film, [0.0, 2.9, -5.0]).pop(), Some(0.0));
    assert_eq!(remaining(&film, [-0.7, 4.0, -6.2]).pop(), Some(0.0));
    assert!(!is_ever_cut(&film, [8.0, 3.0, -3.0]));
}

#[test]
fn a_table_stays_whole_in_a_hut_whose_front_wall_is_cut_with_its_window_box() {
    let hut = "from = [-3, 0, -2]; to = [3, 3, -9]; holes = [\
        { from = [-2.7, 0, -2.3], to = [2.7, 2.7, -8.7] }, { at = [0, 0, -2], size = [1.5, 2.3, 1] }]";
    let scene = Scene::floor()
        .with("box", hut)
        .block([1.0, 0.7, -2.6], [2.0, 0.8, -3.4])
        .block([1.2, 0.7, -1.7], [2.2, 1.0, -2.0]);
    let film = film(&scene.walk(0.0, 4.0).rest(1.5));
    assert_eq!(remaining(&film, [-2.0, 1.5, -2.1]).pop(), Some(0.0));
    assert_eq!(remaining(&film, [1.7, 0.9, -1.8]).pop(), Some(0.0));
    assert!(!is_ever_cut(&film, [1.5, 0.75, -3.0]));
}

#[test]
fn once_the_roof_is_off_the_wall_above_the_door_hides_no_part_of_the_character() {
    let hut = "from = [-5, 0, -2]; to = [5, 3, -11]; holes = [\
        { from = [-4.7, 0, -2.3], to = [4.7, 2.7, -10.7] }, { at = [0, 0, -2], size = [1.4, 2.3, 1] }]";
    let mut cases = 0;
    for tenths in 32..=50 {
        let depth = f64::from(tenths) / 10.0;
        let scene = Scene::floor().with("box", hut).speed(3.0);
        let film = film(&scene.walk(0.0, depth).rest(4.0));
        let last = film.frames.last().unwrap();
        let lintel = Point::new(0.0, 2.45, -2.15);
        let eye = last.shot.eye;
        // Where the line from the camera through the lintel reaches the character's z.
        let behind_lintel = eye.lerp(&lintel, (eye.z + depth) / (eye.z - lintel.z));
        let is_lintel_in_the_way = (0.0..1.7).contains(&behind_lintel.y);
        let is_roof_off = remaining(&film, [0.0, 2.9, -5.0]).pop() == Some(0.0);
        if is_roof_off && is_lintel_in_the_way {
            assert_eq!(remaining(&film, lintel.into()).pop(), Some(0.0), "{depth}");
            cases += 1;
        }
    }
    assert!(cases >= 5, "{cases}");
}

#[test]
fn a_pitched_roof_stays_off_while_the_character_walks_under_it() {
    for ridge in [4.0, 6.5, 9.0] {
        let side =
            |eaves: f64| format!("from = [0, 2.3, {eaves}]; to = [0, {ridge}, -9]; width = 10");
        let barn = Scene::floor()
            .with("plank", &side(-2.0))
            .with("plank", &side(-16.0));
        let film = film(&barn.speed(3.0).walk(0.0, 14.5));
        let shares = remaining(&film, [0.0, ridge - 0.2, -8.9]);
        let gone = shares.iter().position(|&share| share == 0.0).unwrap();
        assert!(shares[gone..].iter().all(|&share| share == 0.0), "{ridge}");
    }
}

#[test]
fn a_fence_is_not_cut_by_jumps_along_it() {
    for distance in [0.5, 1.0, 2.0] {
        let fence = Scene::floor()
            .block([-30.0, 1.5, distance], [30.0, 1.65, distance + 0.1])
            .block([-30.0, 0.0, distance], [30.0, 0.7, distance + 0.2]);
        let film = film(&fence.hop(4, heading(90.0)));
        assert!(!is_ever_cut(&film, [0.0, 1.6, distance + 0.05]));
        assert!(!is_ever_cut(&film, [0.0, 0.5, distance + 0.05]));
    }
}

#[test]
fn a_cliff_does_not_hide_the_end_of_a_fall_down_it() {
    let cliff = Scene::floor().block([-9.0, 0.0, -1.0], [9.0, 20.0, 20.0]);
    let film = film(&cliff.spawn([0.0, 20.0, 0.0]).speed(2.0).walk(0.0, 6.0));
    let landing = film.frames.iter().position(|frame| frame.feet().y < 0.02);
    let landing = landing.unwrap();
    let ankles = film.frames[landing].feet() + up(0.3);
    film.with_cutaway(|tick, cutaway| {
        if (landing - 30..=landing).contains(&tick) {
            assert!(film.is_visible(tick, cutaway, ankles), "{}", landing - tick);
        }
    });
}
