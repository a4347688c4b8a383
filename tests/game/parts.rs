//! Parts: placed, turned, repeated, nested and moved.

use surefoot::collision::{Point, Vector};
use surefoot::level::{Color, Level};

use crate::support::heights::{has_bounds, has_tops, top_at};
use crate::support::scene::{level, try_level};

/// Four lines, with a block that stands 3 m ahead of the part's origin.
const HEAD: &str = "sandbox = true\nspawn = { at = [0, 0, 0] }\n[part.block]\nbox = [{ at = [0, 0, -3], size = [1, 1, 2] }]\n";

fn with(lines: &str) -> Level {
    level(&format!("{HEAD}{}", lines.replace('|', "\n")))
}

fn error(lines: &str) -> String {
    let text = format!("{HEAD}{}", lines.replace('|', "\n"));
    try_level(&text).map(drop).expect_err(lines).to_string()
}

#[track_caller]
fn says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn a_part_builds_nothing_until_it_is_placed_and_a_warning_says_so() {
    let level = with("");
    assert!(level.solids.is_empty());
    says(
        &level.warnings().to_string(),
        &["\"block\" is never placed", "test.toml:3:"],
    );
}

#[test]
fn a_place_turns_a_part_about_its_origin_and_then_moves_it() {
    let level = with("[[place]]|part = 'Block'|at = [10, 1, 0]|yaw = 90");
    has_bounds(&level, [6.0, 1.0, -0.5], [8.0, 2.0, 0.5]);
}

#[test]
fn parts_nest_and_repeat_in_the_coordinates_of_what_holds_them() {
    let level = with(
        "[[part.row.place]]|part = 'block'|repeat = { count = 2, offset = [4, 1, 0] }
        [[Part.Row.Place]]|part = 'block'|at = [0, 5, -9]
        [[place]]|part = 'row'|at = [0, 0, 20]|repeat = { count = 2, turn = 180 }",
    );
    assert_eq!(level.solids.len(), 6);
    has_tops(
        &level,
        &[
            ([4.0, 17.0], Some(2.0)),
            ([-4.0, 23.0], Some(2.0)),
            ([0.0, 32.0], Some(6.0)),
        ],
    );
}

#[test]
fn coins_signs_and_checkpoints_go_with_their_part_and_count_where_it_is_placed() {
    let level = with(
        "[[checkpoint]]|at = [1, 0, 0]
        [[place]]|part = 'camp'|at = [10, 0, 0]|yaw = 90
        [[checkpoint]]|at = [3, 0, 0]
        [part.camp]
        coin = [{ at = [0, 1, -1], repeat = { count = 2, offset = [0, 0, -1] } }]
        sign = [{ at = [0, 0, 1], yaw = 10, text = 'Hi' }]
        checkpoint = [{ at = [0, 0, -4] }]",
    );
    let x = |at: Point| at.x.round();
    let flags: Vec<f64> = level
        .checkpoints
        .iter()
        .map(|flag| x(flag.spot.at))
        .collect();
    assert_eq!(flags, [1.0, 6.0, 3.0]);
    assert_eq!(level.checkpoints[1].spot.yaw, 90.0);
    assert_eq!(x(level.coins[1].at), 8.0);
    assert_eq!(x(level.signs[0].spot.at), 11.0);
    assert_eq!(level.signs[0].spot.yaw, 100.0);
}

#[test]
fn the_nearest_colour_and_decor_count() {
    let level = with(
        "[part.hut]|color = '#111'|decor = true
        box = [{ at = [0, 0, 0], size = [1, 1, 1] }, { at = [0, 1, 0], size = [1, 1, 1], color = '#222', decor = false }]
        place = [{ part = 'block' }]
        [[place]]|part = 'hut'
        [[place]]|part = 'hut'|color = '#333'",
    );
    let solid: Vec<Color> = level.solids.iter().map(|solid| solid.color).collect();
    let decor: Vec<Color> = level.decor.iter().map(|decor| decor.color).collect();
    assert_eq!(solid, [0x222222; 2].map(Color::hex));
    assert_eq!(
        decor,
        [0x111111, 0x111111, 0x333333, 0x333333].map(Color::hex)
    );
}

#[test]
fn a_part_moves_as_one_and_a_motion_inside_it_turns_with_it() {
    let spun = with(
        "[[place]]|part = 'block'|at = [10, 0, 0]|spin = 90|motion = { by = [0, 2, 0], seconds = 1 }",
    );
    assert_eq!(top_at(&spun, 7.0, 0.0, 1.0), Some(3.0));
    let ferry = "[[part.ferry.place]]|part = 'block'|motion = { by = [0, 0, -10], seconds = 1 }";
    let turned = with(&format!("{ferry}|[[place]]|part = 'ferry'|yaw = 90"));
    assert_eq!(top_at(&turned, -13.0, 0.0, 1.0), Some(1.0));
    let staggered = with(&format!(
        "{ferry}|[[place]]|part = 'ferry'|repeat = {{ count = 2, offset = [5, 0, 0], phase = 0.5 }}"
    ));
    has_tops(
        &staggered,
        &[([0.0, -3.0], Some(1.0)), ([5.0, -13.0], Some(1.0))],
    );
}

#[test]
fn a_windmill_rides_a_ferry_and_a_lift_a_turntable_but_two_of_a_kind_are_refused() {
    let nest = |inner: &str, outer: &str| {
        format!(
            "[[part.a.place]]|part = 'block'|at = [20, 0, 0]|{inner}|[[place]]|part = 'a'|{outer}"
        )
    };
    let spin = "spin = 90";
    let sail = "motion = { by = [0, 0, 5], seconds = 1 }";
    let lift = "motion = { by = [0, 5, 0], seconds = 1 }";
    assert_eq!(top_at(&with(&nest(spin, sail)), 17.0, 5.0, 1.0), Some(1.0));
    assert_eq!(
        top_at(&with(&nest(lift, spin)), -3.0, -20.0, 1.0),
        Some(6.0)
    );
    for (inner, outer, cause) in [
        (spin, spin, "one axis"),
        (lift, sail, "only one"),
        (sail, spin, "up or down"),
    ] {
        says(
            &error(&nest(inner, outer)),
            &[cause, "test.toml:5:", "placed by line 9"],
        );
    }
}

#[test]
fn a_message_gives_the_line_in_the_part_and_the_line_that_placed_it() {
    let placed = "[[place]]|part = 'block'|[[place]]|part = 'a'|at = [99990, 0, 0]|[[part.a.box]]|at = [0, 0, 0]";
    for (key, line, cause) in [
        ("sise = [1, 1, 1]", "test.toml:12:", "did you mean \"size\""),
        ("", "test.toml:10:", "missing \"size\""),
        ("size = [99, 1, 1]", "test.toml:10:", "100000 m"),
    ] {
        says(
            &error(&format!("{placed}|{key}")),
            &[line, cause, "placed by line 7"],
        );
    }
    let buried =
        with("[[coin]]|at = [0, 0.5, -3]|[[part.a.place]]|part = 'block'|[[place]]|part = 'a'");
    says(
        &buried.warnings().to_string(),
        &["box on line 4, placed by line 7, and that by line 9"],
    );
    says(
        &error("[[place]]|part = 'blok'"),
        &["test.toml:6:8", "did you mean \"block\"?"],
    );
    says(
        &error("[part.block.goal]|at = [0, 0, 0]"),
        &["test.toml:5:", "whole level"],
    );
}

#[test]
fn the_readout_sees_decor_in_front_of_a_solid_and_knows_what_placed_it() {
    let level =
        with("[[place]]|part = 'block'|decor = true|[[box]]|at = [0, 0, -9]|size = [9, 9, 1]");
    let seen = |x: f64| {
        level
            .pick(Point::new(x, 0.5, 0.0), Vector::z() * -50.0, 0.0)
            .unwrap()
    };
    assert!(seen(0.0).is_decor);
    assert_eq!(
        seen(0.0).info.site.describe(&level.source),
        "line 4, placed by line 5"
    );
    assert_eq!(seen(2.0).info.site.describe(&level.source), "line 8");
}

#[test]
fn a_part_within_itself_is_refused_whether_or_not_it_is_placed() {
    let circle = "[[part.a.place]]|part = 'b'|[[part.b.place]]|part = 'a'";
    for placed in ["", "[[place]]|part = 'a'"] {
        says(
            &error(&format!("{circle}|{placed}")),
            &["within itself", "test.toml:7:", "a places b places a"],
        );
    }
}

#[test]
fn parts_that_multiply_or_nest_past_the_limits_are_refused_before_any_is_built() {
    let chain = |links: usize, count: usize, seed: &str| {
        let mut text = format!("[[place]]|part = 'p{links}'|[part.p0]|{seed}");
        for link in 1..=links {
            text += &format!(
                "|[[part.p{link}.place]]|part = 'p{}'|repeat = {{ count = {count} }}",
                link - 1
            );
        }
        error(&text)
    };
    says(
        &chain(30, 1000, "place = [{ part = 'block' }]"),
        &["250000 solids", "placed by line"],
    );
    says(
        &chain(30, 1000, "coin = [{ at = [0, 0, 0] }]"),
        &["10000 coins"],
    );
    says(&chain(30, 1000, ""), &["250000 copies of parts"]);
    says(&chain(5000, 1, ""), &["32 parts inside one another"]);
}

#[test]
fn advice_about_a_table_in_a_part_keeps_it_in_the_part() {
    for (lines, advice) in [
        (
            "[part.block.coin]|at = [0, 0, 0]",
            "write [[part.block.coin]]",
        ),
        ("[[part.gate]]", "write [part.gate]"),
        (
            "[[part.block.sign]]|coin = []",
            "belongs right under [part.block]",
        ),
        ("[[part.block.box]]", "as [[part.block.box]] tables"),
        ("at = [0, 0, 0]", "up to each [[place]]"),
        ("[[gate.box]]", "start with part.gate"),
    ] {
        says(&error(lines), &[advice]);
    }
}

#[test]
fn a_part_that_is_empty_or_placed_twice_in_one_spot_is_a_warning() {
    let level = with(
        "[part.keep]|[[place]]|part = 'keep'|[[place]]|part = 'block'|[[place]]|part = 'block'",
    );
    says(
        &level.warnings().to_string(),
        &["\"keep\" is empty", "very same spot\n--> test.toml:10:"],
    );
}
