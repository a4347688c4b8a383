//! The short controller, and what `docs/controllers.md` says of it.

use surefoot::collision::{flat, heading};
use surefoot::controller::Kind;
use surefoot::game::GameState;
use surefoot::{Footing, Point, Vector};

use crate::support::files::{in_repo, read};
use crate::support::scene::{Run, Scene, asked, moved};

fn keeps_pace(run: &Run) -> bool {
    run.ticks.windows(2).all(|pair| {
        (flat(moved(&pair[0], &pair[1])) - asked(&pair[1])).norm() <= 0.01 * asked(&pair[1]).norm()
    })
}

fn keeps_pace_along_the_top(run: &Run) -> bool {
    let mut high = run
        .ticks
        .windows(2)
        .filter(|pair| pair[0].body.feet().y > 1.0);
    high.all(|pair| (moved(&pair[0], &pair[1]).norm() / asked(&pair[1]).norm() - 1.0).abs() < 0.02)
}

fn clears_the_ramp(run: &Run) -> bool {
    let over_ramp = |feet: Point| feet.y + feet.z + 1.0 - 0.16;
    run.feet()
        .any(|feet| feet.z < -2.0 && over_ramp(feet) > 0.14)
}

/// Words of a row of the manual's table, a scene, and what corrected does there and minimal does not.
type Fault = (&'static str, Scene, fn(&Run) -> bool);

fn faults() -> Vec<Fault> {
    let floor = Scene::floor;
    let door = floor()
        .kerb(1.0, 1.2, 0.25)
        .block([-5.0, 2.1, -1.0], [5.0, 4.0, -1.2]);
    let slope = floor().with(
        "ramp",
        "at = [0, 0, -1]; width = 9; length = 2; height = 1.4",
    );
    let soffit = "points = [[-2, 2.05, -0.7], [2, 2.05, -0.7], [-2, 3.43, -2.5], [2, 3.43, -2.5], [-2, 4, -0.7], [2, 4, -0.7]]";
    let stairwell = floor()
        .stairs(5, 0.23, 0.3)
        .with("hull", soffit)
        .spawn([0.0, 1.15, -3.5]);
    let battens = "at = [0, 0.24575, -1.17207]; size = [30, 0.03, 0.04]; pitch = 55; repeat = { count = 31, offset = [0, 0.24575, -0.17207] }";
    let cliff = floor().ramp(55.0, 8.0).with("box", battens);
    let narrow = floor().stairs(10, 0.3, 0.1).spawn([0.0, 3.0, -3.0]);
    let ledge = floor().kerb(-9.0, 1.0, 3.0).spawn([0.0, 3.0, 0.0]);
    let hill = "at = [0, 0, -1]; width = 9; length = 2; angle = 40; repeat = { count = 2, turn = 180, about = [0, 0, -3] }";
    let ramp = floor().speed(10.0).ramp(45.0, 30.0).walk(0.0, 3.0);
    vec![
        ("a sill in a low doorway", door.walk(0.0, 3.0), |run| {
            run.end().z < -2.5
        }),
        (
            "a full step at the top",
            slope.kerb(3.0, 30.0, 1.8).walk(0.0, 5.0),
            |run| run.end().y > 1.8,
        ),
        (
            "a low ceiling on the way down",
            stairwell.walk(180.0, 4.0),
            keeps_pace,
        ),
        (
            "treads are only 7 cm deep",
            floor().stairs(12, 0.08, 0.07).walk(0.0, 3.0),
            |run| run.highest() < 0.4,
        ),
        (
            "between thin strips",
            cliff.walk(0.0, 1.0).hop(9, heading(0.0)),
            |run| run.highest() < 1.82,
        ),
        ("narrow treads", narrow.walk(180.0, 3.0), |run| {
            run.seconds_airborne() == 0.0
        }),
        ("the edge of a ledge", ledge.walk(0.0, 1.25), |run| {
            run.end().y > 2.96
        }),
        (
            "over a crest",
            floor().speed(3.0).with("ramp", hill).walk(0.0, 7.0),
            keeps_pace_along_the_top,
        ),
        (
            "stairs in a jump",
            floor()
                .stairs(40, 0.2, 0.3)
                .walk(0.0, 1.5)
                .jump(0.8, heading(0.0)),
            keeps_pace,
        ),
        (
            "jumps up a steep ramp",
            ramp.jump(0.3, heading(0.0)),
            clears_the_ramp,
        ),
        (
            "an eave",
            floor()
                .block([0.25, 2.1, -5.0], [5.0, 2.3, 5.0])
                .jump(0.4, Vector::zeros()),
            |run| run.highest() > 1.39,
        ),
    ]
}

#[test]
fn each_fault_in_the_manuals_table_is_minimals_and_not_correcteds() {
    let manual = read("docs/controllers.md");
    let (_, from_table) = manual.split_once("| Minimal | Corrected |").unwrap();
    let (table, _) = from_table.split_once("\n\n").unwrap();
    let rows: Vec<&str> = table
        .lines()
        .filter(|line| line.ends_with(".rs` |"))
        .collect();
    assert_eq!(rows.len(), faults().len());
    let mut untrue = Vec::new();
    for (row, (words, scene, is_right)) in rows.into_iter().zip(faults()) {
        let file = row.rsplit('`').nth(1).unwrap();
        assert!(row.contains(words), "{row}");
        assert!(
            in_repo("src/controller/corrected").join(file).is_file(),
            "{file}"
        );
        let right = [Kind::Minimal, Kind::Corrected].map(|kind| is_right(&scene.run_with(kind)));
        if right != [false, true] {
            untrue.push((words, right));
        }
    }
    assert!(untrue.is_empty(), "{untrue:?}");
}

#[test]
fn the_manual_shows_all_the_code_of_the_file_which_is_short_and_needs_nothing_of_ours() {
    let file = read("src/controller/minimal.rs");
    assert!(!file.contains("crate::") && !file.contains("super::"));
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let manual = unindented(&read("docs/controllers.md"));
    let file = unindented(&file);
    let mut unshown = file.clone();
    for block in manual.split("```rust\n").skip(1) {
        let code = block.split("\n```").next().unwrap();
        assert!(file.contains(code), "{code}");
        unshown = unshown.replace(code, "");
    }
    assert!(!unshown.contains("fn "), "{unshown}");
}

#[test]
fn it_walks_the_three_lessons() {
    Scene::every_way(|scene| {
        let ramp = scene.clone().ramp(30.0, 9.0).walk(0.0, 4.0).rest(1.0);
        ramp.run_with(Kind::Minimal).stays_grounded().rests_for(1.0);
        let stairs = scene.stairs(8, 0.25, 0.4).walk(0.0, 5.0).walk(180.0, 5.0);
        let run = stairs.run_with(Kind::Minimal);
        run.stays_grounded()
            .keeps_pace_and_heading()
            .expect("to the top", |run| run.highest() > 2.0);
    });
}

#[test]
fn it_is_stopped_by_steep_faces_and_tall_steps_and_slides_past_the_side_of_a_ramp() {
    Scene::every_way(|scene| {
        for wall in [scene.clone().ramp(47.0, 4.0), scene.kerb(1.0, 9.0, 0.41)] {
            wall.walk(30.0, 3.0)
                .run_with(Kind::Minimal)
                .stays_grounded()
                .stays_level();
        }
    });
    let ramp = Scene::floor().with("ramp", "at = [0, 0, 2]; width = 3; length = 4; angle = 40");
    for offset in (0..90).map(|step| 1.5 + f64::from(step) * 0.004) {
        let run = ramp
            .clone()
            .spawn([offset, 0.0, 4.0])
            .walk(0.0, 14.0)
            .run_with(Kind::Minimal);
        run.expect("past it", |run| run.end().z < -6.0);
    }
}

#[test]
fn it_reports_the_ground_normal_of_a_ramp_and_of_a_tread() {
    let degrees = |game: &GameState| match game.body.footing() {
        Footing::Grounded(support) => support.face.y.acos().to_degrees(),
        footing => panic!("{footing:?}"),
    };
    Scene::every_rate(|scene| {
        let ramp = scene.clone().ramp(30.0, 9.0).walk(0.0, 4.0).rest(0.2);
        ramp.run_with(Kind::Minimal)
            .expect("a slope of 30°", |run| {
                (degrees(run.last()) - 30.0).abs() < 0.01
            });
        let stairs = scene.stairs(8, 0.25, 0.4).walk(0.0, 5.0);
        stairs
            .run_with(Kind::Minimal)
            .each_tick("a horizontal tread", |_, game| degrees(game) < 0.01);
    });
}
