//! Boxes with holes.

use surefoot::collision::{Point, Vector};
use surefoot::game::solve;
use surefoot::level::limits;

use crate::support::scene::{Scene, level, try_level};

fn wall(holes: &str) -> String {
    format!(
        "spawn = {{ at = [0, 0, 3] }}
goal = {{ at = [0, 0, -5] }}
box = [
  {{ from = [-9, -1, 9], to = [9, 0, -9] }},
  {{ from = [-4, 0, 0], to = [4, 3, -0.3], holes = [{holes}] }},
]"
    )
}

const DOOR: &str = "{ at = [0, 0, 0], size = [1.2, 2.2, 1] }";
const WINDOW: &str = "{ from = [2, 1, 1], to = [3, 2, -1] }";

#[test]
fn a_ray_passes_through_the_holes_and_nowhere_else() {
    let level = level(&wall(&format!("{DOOR}, {WINDOW}")));
    assert_eq!(level.warnings().messages, [""; 0]);
    for column in -40..40 {
        for row in 0..30 {
            let [x, y] = [column, row].map(|tenths| f64::from(tenths) / 10.0 + 0.05);
            let hit = level
                .world
                .cast_ray(Point::new(x, y, 2.0), Vector::z() * -4.0, 0.0);
            let in_door = x.abs() < 0.6 && y < 2.2;
            let in_window = (2.0..3.0).contains(&x) && (1.0..2.0).contains(&y);
            assert_eq!(hit.is_none(), in_door || in_window, "{x}, {y}");
        }
    }
}

#[test]
fn it_is_one_solid() {
    let level = level(&wall(&format!("{DOOR}, {WINDOW}")));
    let solid_at = |x: f64, y: f64| {
        let hit = level
            .world
            .cast_ray(Point::new(x, y, 2.0), Vector::z() * -4.0, 0.0);
        hit.unwrap().solid
    };
    assert_eq!(solid_at(-3.0, 0.5), solid_at(3.5, 2.9));
}

#[test]
fn no_seam_is_felt_underfoot_or_along_a_wall() {
    let hatches = "holes = [{ at = [3, -2, -3], size = [1, 9, 1] }, { at = [-3, -2, -5], size = [1.5, 9, 1.5] }]";
    let floor = format!("from = [-20, -1, 20]\nto = [20, 0, -20]\n{hatches}");
    let windows = "holes = [{ at = [0, 2.5, -3], size = [9, 1, 1] }, { at = [0, 2.5, -6], size = [9, 1, 1] }]";
    let wall = format!("from = [0.36, 0, 9]\nto = [1, 4, -19]\n{windows}");
    Scene::every_rate(|scene| {
        let scene = scene.without_floor().with("box", &floor).with("box", &wall);
        let run = scene.hold(1.5, Vector::new(0.3, 0.0, -0.95), false).run();
        run.stays_grounded()
            .stays_level()
            .keeps_pace_along(-Vector::z());
    });
}

#[test]
fn a_hole_that_misses_is_a_warning_and_too_much_is_an_error() {
    let missing = level(&wall("{ at = [0, 0, 5], size = [1, 1, 1] }"));
    let warning = missing.warnings().messages.concat();
    assert!(warning.contains("this hole misses its box") && warning.contains("test.toml:5:"));

    let error = |holes: &str| try_level(&wall(holes)).map(drop).unwrap_err().to_string();
    assert!(error("{ at = [0, -1, 0], size = [9, 9, 9] }").contains("leave nothing"));
    assert!(error("{ at = [0, 0, 0] }").contains("size"));
    let too_many = vec![DOOR; limits::HOLES + 1].join(", ");
    assert!(error(&too_many).contains(&format!("limit of {}", limits::HOLES)));
}

#[test]
fn the_house_is_walked_from_its_upper_floor_to_its_cellar() {
    let house = level(include_str!("../samples/house.toml"));
    let solution = solve(&house, None, true, &mut |_| ());
    assert_eq!(solution.route.unwrap().game.progress.coins(), 3);
}
