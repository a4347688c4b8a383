//! Terrain: its shape, its errors, and walking on it.

use surefoot::collision::{Point, Vector, up};
use surefoot::level::Level;

use crate::support::dice::Dice;
use crate::support::scene::{Scene, level, try_level};

fn text(keys: &str) -> String {
    format!("[spawn]\nat = [0, 9, 0]\n[[terrain]]\n{keys}")
}

#[track_caller]
fn assert_height(level: &Level, [x, z]: [f64; 2], expected: f64) {
    let hit = level.world.cast_ray([x, 50.0, z], up(-99.0), 0.0).unwrap();
    assert!((hit.point.y - expected).abs() < 1e-3, "{}", hit.point);
}

/// A table of 7 by 7 in which neighbours differ by up to `rise`, and often by just that.
fn random_heights(dice: &mut Dice, rise: f64) -> Vec<Vec<f64>> {
    let mut rows = vec![vec![0.0_f64; 7]; 7];
    for row in 0..7_usize {
        for column in 0..7_usize {
            let above = rows[row.saturating_sub(1)][if row > 0 {
                column
            } else {
                column.saturating_sub(1)
            }];
            let left = if column > 0 {
                rows[row][column - 1]
            } else {
                above
            };
            let low = above.max(left) - rise;
            let high = above.min(left) + rise;
            let share = dice.between(-0.5, 1.5).clamp(0.0, 1.0);
            rows[row][column] = low + (high - low) * share;
        }
    }
    rows
}

#[test]
fn it_passes_through_its_heights_with_rows_along_z_and_is_solid_under_them() {
    for smooth in [1, 4] {
        let keys = format!(
            "at = [10, 1, 0]\ncell = 4\nsmooth = {smooth}\nheights = [[0, 1, 2], [3, 5, -1]]"
        );
        let level = level(&text(&keys));
        assert_height(&level, [6.0001, -1.9999], 1.0);
        assert_height(&level, [13.9999, -1.9999], 3.0);
        assert_height(&level, [10.0001, 1.9999], 6.0);
        let corners = [Point::new(6.0, -1.0, -2.0), Point::new(14.0, 6.0, 2.0)];
        assert_eq!(level.world.bounds(), Some(corners));
        let inside = Point::new(9.3, 0.0, 0.4);
        let near = level.world.pieces_near(inside, 0.0);
        assert!(near.iter().any(|(_, piece)| piece.holds(inside, 0.0)));
    }
}

#[test]
fn a_cell_with_equal_corners_is_level_and_the_curve_rounds_the_rest() {
    let keys = "cell = 4\nheights = [[9, 9, 9, 9], [0, 2, 2, 7], [0, 2, 2, 7], [0, 0, 0, 0]]";
    let smooth = level(&text(keys));
    for place in [[-1.9, -1.9], [0.3, 0.1], [1.7, -1.2], [1.9, 1.9]] {
        assert_height(&smooth, place, 2.0);
    }
    assert_height(&smooth, [-4.0, 0.3], 1.25);
    assert_height(
        &level(&text(&format!("{keys}\nsmooth = 1"))),
        [-4.0, 0.3],
        1.0,
    );
}

#[test]
fn neighbours_within_four_tenths_of_a_cell_leave_no_face_too_steep() {
    let mut dice = Dice::new(1);
    for _ in 0..100 {
        let heights = random_heights(&mut dice, 2.0);
        let world = level(&text(&format!("cell = 5\nheights = {heights:?}"))).world;
        for prism in world.pieces(world.solid(0).unwrap()) {
            let degrees = prism.faces()[0].normal.y.acos().to_degrees();
            assert!(degrees < 45.0, "{degrees} in {heights:?}");
        }
    }
}

#[test]
fn rolling_ground_is_walked_without_leaving_it_at_every_rate() {
    Scene::every_rate(|scene| {
        let mut dice = Dice::new(2);
        let heights = random_heights(&mut dice, 1.6);
        let keys = format!(
            "at = [0.3, {}, 0.2]\ncell = 5\nheights = {heights:?}",
            -heights[3][3]
        );
        let scene = scene.without_floor().with("terrain", &keys).rest(0.5);
        let way = Vector::new(0.6, 0.0, -0.8);
        let run = scene.hold(1.3, way, false).run();
        run.each_tick("it stays on the ground", |before, after| {
            after.body.is_grounded() || !before.body.is_grounded()
        });
        assert!(run.last().body.is_grounded() && run.end().coords.dot(&way) > 0.3);
    });
}

#[test]
fn a_bad_table_is_an_error_at_its_row() {
    for (heights, place, cause) in [
        (
            "[\n[0, 0, 0],\n[0, 0],\n[0, 0, 0]]",
            "7:1",
            "row 2 has 2 heights, and the others have 3",
        ),
        (
            "[\n[0, 0],\n[0, 0, 0],\n[0, 0, 0]]",
            "6:1",
            "row 1 has 2 heights",
        ),
        ("[[0, 0]]", "5:11", "2 or more rows"),
        ("[0, 0]", "5:12", "rows of 2 or more numbers"),
        ("[[0, 0], [0, nan]]", "5:24", "must be from"),
    ] {
        let text = text(&format!("cell = 1\nheights = {heights}"));
        let error = try_level(&text).map(drop).unwrap_err().to_string();
        assert!(
            error.contains(&format!("test.toml:{place}")) && error.contains(cause),
            "{error}"
        );
    }
    let large = format!("cell = 1\nsmooth = 16\nheights = {:?}", [[0; 40]; 40]);
    let error = try_level(&text(&large)).map(drop).unwrap_err().to_string();
    assert!(error.contains("limit of 500000 triangles"), "{error}");
}
