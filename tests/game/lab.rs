//! Each claim on a sign in the lab.

use surefoot::collision::{Point, flat, up};
use surefoot::controller::Kind::{self, Corrected, Naive, Raycast};
use surefoot::controller::{Decision, Refusal};
use surefoot::game::Steering;
use surefoot::level::{Level, LevelOrigin};
use surefoot::play::LaunchOptions;

use crate::camera_routes::Film;
use crate::harness::Harness;
use crate::support::files::Folder;
use crate::support::scene::{Run, script};

fn lab() -> Level {
    LevelOrigin::BuiltIn(0).load().unwrap()
}

/// Plays `commands`, which are separated by `|`, after a moment at `place`.
fn run(kind: Kind, place: &str, commands: &str) -> Run {
    let text = format!("place {place}\n10 0 0\n{}", commands.replace('|', "\n"));
    let mut run = Run::of(&lab(), &script(&text), kind, 60);
    run.ticks.drain(..10);
    run
}

fn sign(title: &str) -> Point {
    let signs = lab().signs;
    signs
        .iter()
        .find(|sign| sign.title.starts_with(title))
        .unwrap()
        .spot
        .at
}

#[test]
fn the_three_lessons_are_in_view_of_the_spawn_from_left_to_right_and_the_rest_behind() {
    let film = Film::of(lab(), &script(""), Steering::default());
    let lessons = ["1 ", "2 ", "3 "].map(sign);
    assert!(
        lessons
            .iter()
            .all(|&at| film.frames[0].shows(at + up(1.35)))
    );
    assert!(lessons.is_sorted_by_key(|at| at.x));
    assert!(
        ["Kerbs", "Rubble", "Door", "Plank deck", "Lift"]
            .iter()
            .all(|title| sign(title).z > 0.0)
    );
}

#[test]
fn by_the_keys_each_lesson_fails_with_naive_and_r_and_tab_mend_it_within_a_minute() {
    let launch = LaunchOptions {
        origins: vec![LevelOrigin::BuiltIn(0)],
        ..LaunchOptions::default()
    };
    let folder = Folder::new();
    let mut harness = Harness::launch(&folder, launch);
    let ticks_in_air = |harness: &mut Harness, keys: &str, ticks: usize| {
        harness.hold(keys);
        let mut in_air = 0;
        for _ in 0..ticks {
            harness.wait(1);
            in_air += usize::from(!harness.app.session.run.game().body.is_grounded());
        }
        harness.hold("");
        in_air
    };

    harness.tap("Tab");
    ticks_in_air(&mut harness, "W", 65);
    assert!(ticks_in_air(&mut harness, "", 60) > 15);
    harness.tap("R Tab");
    assert_eq!(ticks_in_air(&mut harness, "W", 65), 0);
    let stopped = harness.feet();
    assert_eq!(ticks_in_air(&mut harness, "", 60), 0);
    assert!(stopped.y > 1.0 && (harness.feet() - stopped).norm() < 1e-3);

    harness.tap("R Tab");
    ticks_in_air(&mut harness, "D", 42);
    ticks_in_air(&mut harness, "W", 120);
    assert!(harness.feet().y < 0.1 && (harness.feet().z + 5.65).abs() < 0.1);
    harness.tap("R Tab");
    assert_eq!(
        flat(harness.feet() - Point::new(7.0, 0.0, -3.0)).norm(),
        0.0
    );
    assert_eq!(ticks_in_air(&mut harness, "W", 54), 0);
    assert!(harness.feet().y > 3.0 && (harness.feet().z + 12.0).abs() < 0.01);

    harness.tap("Tab");
    assert!(ticks_in_air(&mut harness, "W", 70) > 20);
    harness.tap("R Tab");
    assert!(harness.feet().y > 3.0);
    assert_eq!(ticks_in_air(&mut harness, "W", 70), 0);
    assert!(harness.feet().y < 0.1);
    assert!(harness.app.session.run.game().time() < 60.0);
}

#[test]
fn down_the_gentle_ramps_naive_sails_and_corrected_follows() {
    for top in ["-7 2 -19.5", "-11 3 -16.5"] {
        assert!(run(Naive, top, "90 0 1").seconds_airborne() > 0.15);
        run(Corrected, top, "90 0 1").stays_grounded();
    }
}

#[test]
fn the_steeper_the_ramp_the_higher_naive_is_thrown_and_corrected_keeps_its_speed() {
    let feet = ["-7 0 -5", "-11 0 -5", "0 0 -4", "-15 0 -5"];
    let thrown = feet.map(|foot| run(Naive, foot, "28 0 -1|60 0 0").rise_after_stopping());
    assert!(thrown.is_sorted() && thrown[0] > 0.0, "{thrown:?}");
    for foot in feet {
        let ticks = run(Corrected, foot, "30 0 -1").ticks;
        let stride = ticks[30].body.feet() - ticks[29].body.feet();
        assert!(stride.y > 0.02 && (stride.norm() * 60.0 - 10.0).abs() < 1e-3);
    }
}

#[test]
fn the_striped_ramps_are_walls_however_often_corrected_jumps() {
    for foot in ["-20 0 -5", "-24 0 -5"] {
        assert!(run(Corrected, foot, "120 0 -1").highest() < 0.02);
        let hops = "20 0 -1 jump|2 0 -1|".repeat(30);
        assert!(run(Corrected, foot, &hops).highest() < 1.5);
    }
}

#[test]
fn naive_climbs_the_hull_stairs_and_rattles_over_low_risers() {
    assert!(run(Naive, "11 0 -4", "90 0 -1").highest() > 3.0);
    let low = run(Naive, "16 0 -4", "90 0 -1");
    assert!(low.highest() > 1.44 && low.seconds_airborne() > 0.1);
}

#[test]
fn corrected_takes_risers_up_to_the_limit_at_full_speed_and_must_jump_higher_ones() {
    for foot in ["16 0 -4", "20 0 -4"] {
        let run = run(Corrected, foot, "48 0 -1");
        assert!((run.end().z + 12.0).abs() < 0.01 && run.end().y > 1.44);
    }
    assert!(run(Corrected, "24 0 -4", "60 0 -1").highest() < 0.02);
    assert!(run(Corrected, "24 0 -4", "30 0 -1 jump|30 0 0").end().y > 0.46);
}

#[test]
fn behind_the_spawn_corrected_crosses_all_at_full_speed_and_the_signs_say_who_is_stopped() {
    let exhibits: [(&str, &[Kind]); 4] = [
        ("7 0 4", &[Naive]),
        ("13 0 4", &[]),
        ("20 0 4", &[Raycast]),
        ("27 0 4", &[Naive]),
    ];
    for (start, stopped) in exhibits {
        let corrected = run(Corrected, start, "108 0 1");
        corrected.stays_grounded();
        assert!(corrected.end().z > 21.5, "{start}: {}", corrected.end());
        for &kind in stopped {
            assert!(run(kind, start, "108 0 1").end().z < 9.0, "{start}");
        }
    }
    assert!(run(Raycast, "7 0 4", "108 0 1").end().z > 17.0);
}

#[test]
fn the_turntable_carries_in_a_true_circle_and_a_jump_keeps_its_speed() {
    let centre = Point::new(-1.5, 0.0, 15.0);
    for feet in run(Corrected, "-1.5 0.25 17", "960 0 0").feet() {
        assert!((flat(feet - centre).norm() - 2.0).abs() < 1e-3);
    }
    let jump = run(Corrected, "-1.5 0.25 17", "20 0 0 jump");
    let speed = flat(jump.last().body.velocity()).norm();
    assert!((speed - 2.0 * 45.0_f64.to_radians()).abs() < 0.01);
}

#[test]
fn the_lift_carries_both_ways_and_a_jump_on_its_way_down_is_as_high_as_any() {
    let ride = run(Corrected, "-9 0.25 8.5", "360 0 0");
    ride.stays_grounded();
    assert!(ride.highest() > 3.0);
    let sinking =
        |tick: &usize| ride.ticks[*tick].body.feet().y < ride.ticks[tick - 1].body.feet().y - 0.02;
    let tick = (1..360).find(sinking).unwrap();
    let jump = run(Corrected, "-9 0.25 8.5", &format!("{tick} 0 0|30 0 0 jump"));
    let take_off = jump.ticks[tick].body.feet().y;
    let top = jump
        .feet()
        .skip(tick)
        .map(|feet| feet.y)
        .fold(0.0, f64::max);
    assert!((top - take_off - lab().player.jump_height).abs() < 0.05);
}

#[test]
fn at_the_ledge_the_centre_may_pass_the_brink_and_a_run_falls_freely() {
    let edged = run(Corrected, "-11 3 14.5", "12 0 0.3|60 0 0");
    assert!(edged.last().body.is_grounded());
    assert!(edged.end().z > 15.05 && edged.end().y > 2.95);
    let fall = run(Corrected, "-11 3 14", "25 0 1").ticks;
    for pair in fall.windows(2) {
        let drop = pair[0].body.velocity().y - pair[1].body.velocity().y;
        assert!(drop < 2.0 * lab().player.gravity / 60.0);
    }
    assert!(fall[25].body.feet().y < 2.5);
}

#[test]
fn in_the_groove_the_body_stands_walks_and_jumps() {
    let walk = run(Corrected, "-22 0.7 8", "10 0 0|20 0 1");
    assert!(walk.last().body.is_grounded() && walk.end().z > 11.0);
    let jump = run(Corrected, "-22 0.7 10", "10 0 0|30 0 0 jump");
    assert!(jump.highest() > walk.end().y + 1.0);
}

#[test]
fn with_the_probes_on_the_controller_says_why_it_steps_or_refuses() {
    let decisions_from = |foot: &str| {
        let launch = LaunchOptions {
            origins: vec![LevelOrigin::BuiltIn(0)],
            script: script(&format!("place {foot}\n30 0 -1")),
            ..LaunchOptions::default()
        };
        let mut harness = Harness::launch(&Folder::new(), launch);
        harness.tap("F3");
        let mut decisions = Vec::new();
        while harness.app.session.run.is_scripted() {
            harness.wait(1);
            decisions.extend(harness.app.session.aids.decision);
        }
        decisions
    };
    let is_step = |decision: &Decision| matches!(decision, Decision::Stepped { .. });
    let is_too_tall =
        |decision: &Decision| matches!(decision, Decision::Refused(Refusal::TooTall { .. }));
    assert!(decisions_from("7 0 -4").iter().any(is_step));
    assert!(decisions_from("24 0 -4").iter().any(is_too_tall));
}
