//! Boxes with holes.

use surefoot::collision::{Point, Query, Vector, up};
use surefoot::game::solve;
use surefoot::level::{Player, limits};
use surefoot::{Solid, World};

use crate::support::dice::Dice;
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

/// A block of 30 by 4 by 30 m with `keys`, and the corners of its `count` random holes.
fn riddled(count: usize, keys: &str) -> (String, Vec<[Point; 2]>) {
    let mut dice = Dice::new(3);
    let mut holes = Vec::new();
    let mut tables = String::new();
    for _ in 0..count {
        let from = Point::from(dice.within([14.0, 2.5, 14.0]));
        let to = from + dice.within([1.0; 3]).add_scalar(1.5);
        tables += &format!(
            "{{ from = {:?}, to = {:?} }},\n",
            from.coords.as_slice(),
            to.coords.as_slice()
        );
        holes.push([from, to]);
    }
    let text = format!(
        "[spawn]\nat = [0, 9, 0]\n[[box]]\nfrom = [-15, -2, -15]\nto = [15, 2, 15]\n{keys}\nholes = [{tables}]"
    );
    (text, holes)
}

#[test]
fn each_hole_adds_a_few_blocks_which_fill_exactly_what_is_left() {
    let (text, holes) = riddled(limits::HOLES, "");
    let world = level(&text).world;
    let blocks: Vec<_> = world.pieces(world.solid(0).unwrap()).collect();
    assert!(blocks.len() < 10 * holes.len(), "{}", blocks.len());
    let mut dice = Dice::new(4);
    for _ in 0..5_000 {
        let point = Point::from(dice.within([15.0, 2.0, 15.0]));
        let is_hollow = holes.iter().any(|&[from, to]| from < point && point < to);
        let holders = blocks.iter().filter(|block| block.holds(point, 0.0));
        assert_eq!(holders.count(), usize::from(!is_hollow), "{point}");
    }
}

#[test]
fn a_moving_solid_of_many_pieces_is_met_where_each_piece_alone_would_be() {
    let (text, _) = riddled(60, "spin = 25\nmotion = { by = [9, 3, 0], seconds = 4 }");
    let whole = level(&text).world;
    let solid = whole.solid(0).unwrap();
    let motion = whole.motion(solid).copied();
    let alone = whole
        .pieces(solid)
        .map(|piece| Solid::from_pieces(vec![piece.clone()], motion));
    let apart = World::new(alone);
    assert_eq!(whole.bounds(), apart.bounds());

    let capsule = Player::default().capsule();
    let mut dice = Dice::new(5);
    let mut hits = 0;
    for _ in 0..500 {
        let time = dice.between(0.0, 20.0);
        let feet = Point::new(4.0, 6.0, 0.0) + dice.within([20.0, 0.5, 20.0]);
        let way = dice.within([4.0, 0.0, 4.0]) + up(-8.0);
        let [whole, apart] = [&whole, &apart].map(|world| {
            let mut query = Query::new(world, time);
            let ray = query.ray(feet, way).map_or(-1.0, |hit| hit.distance);
            let sweep = query
                .sweep(capsule, feet, way)
                .map_or(-1.0, |hit| hit.fraction);
            let overlaps = query.overlaps(capsule, feet + way / 2.0, 0.0).len().min(1);
            Vector::new(ray, sweep, overlaps as f64)
        });
        assert!(
            (whole - apart).amax() < 1e-3,
            "{whole} and {apart} at {time} s"
        );
        hits += usize::from(whole.x > 0.0);
    }
    assert!(hits > 100, "{hits}");
}
