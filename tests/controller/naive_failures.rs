//! The three failures of the naive controller, and the fix for each.

use surefoot::collision::Vector;
use surefoot::controller::Kind::{self, Corrected, Naive, Raycast};
use surefoot::game::GameState;
use surefoot::level::LevelOrigin;

use crate::support::scene::{Run, Scene, moved, script};

fn fast() -> Scene {
    Scene::floor().speed(10.0).player("gravity = 20")
}

fn stop_on_ramp(scene: Scene) -> Scene {
    scene.ramp(30.0, 9.0).walk(0.0, 5.0).rest(1.0)
}

fn up_stairs(scene: Scene) -> Scene {
    scene.stairs(10, 0.25, 0.4).walk(0.0, 15.0)
}

fn down_stairs(scene: Scene) -> Scene {
    scene
        .stairs(10, 0.25, 0.4)
        .spawn([0.0, 2.5, -6.0])
        .walk(180.0, 9.0)
}

fn in_lab(text: &str, kind: Kind) -> Run {
    Run::of(
        &LevelOrigin::BuiltIn(0).load().unwrap(),
        &script(text),
        kind,
        60,
    )
}

#[test]
fn on_the_labs_ramp_naive_flies_when_the_key_is_let_go_and_the_others_do_not() {
    for ticks in [50, 65, 80] {
        let [naive, raycast, corrected] =
            Kind::COMPARED.map(|kind| in_lab(&format!("{ticks} 0 -1\n60 0 0"), kind));
        // From the round bottom to the ramp, square to its surface.
        let clearance = |game: &GameState| {
            (game.body.feet().y + 0.35) * 0.75_f64.sqrt() + (game.body.feet().z + 6.0) * 0.5 - 0.35
        };
        let flown = naive.ticks[ticks..]
            .iter()
            .map(clearance)
            .fold(0.0, f64::max);
        println!(
            "naive clears {flown:.3} m; raycast rises {:.4} m, corrected {:.6} m",
            raycast.rise_after_stopping(),
            corrected.rise_after_stopping()
        );
        assert!(flown > 0.4, "{flown}");
        assert!(raycast.rise_after_stopping() < 0.03);
        assert!(corrected.rise_after_stopping() < 0.001);
    }
}

#[test]
fn naive_sails_off_the_top_of_a_ramp_that_corrected_follows_down() {
    let scene = fast()
        .ramp(30.0, 5.0)
        .spawn([0.0, 5.0, -11.0])
        .walk(180.0, 12.0);
    scene
        .run_with(Naive)
        .expect("over half a second in the air", |run| {
            run.seconds_airborne() > 0.5
        });
    scene.run().stays_grounded();
}

#[test]
fn risers_of_a_quarter_metre_stop_naive_and_not_the_other_two() {
    up_stairs(fast())
        .run_with(Naive)
        .expect("stopped at the foot", |run| {
            run.end().z > -0.7 && run.highest() < 0.05
        });
    for kind in [Raycast, Corrected] {
        up_stairs(fast())
            .run_with(kind)
            .expect("on the landing", |run| {
                run.end().z < -6.0 && run.end().y > 2.5
            });
    }
}

#[test]
fn the_labs_kerbs_and_stairs_stop_naive_and_not_the_other_two() {
    for (start, way) in [("place 7 0 3", "0 1"), ("place 7 0 -2", "0 -1")] {
        let [naive, raycast, corrected] =
            Kind::COMPARED.map(|kind| in_lab(&format!("{start}\n120 {way}"), kind).end().z.abs());
        assert!(
            naive < 6.3 && raycast > 16.0 && corrected > 21.9,
            "{naive} {raycast} {corrected}"
        );
    }
}

#[test]
fn naive_rides_over_a_low_lip_with_a_kick() {
    fast()
        .kerb(1.0, 20.0, 0.1)
        .walk(0.0, 9.0)
        .run_with(Naive)
        .expect("kicked up and over", |run| {
            run.end().z < -8.0 && run.highest() > 0.2
        });
}

#[test]
fn naive_and_raycast_leap_down_stairs_and_corrected_walks() {
    for kind in [Naive, Raycast] {
        down_stairs(fast())
            .run_with(kind)
            .expect("nearly half a second in the air", |run| {
                run.seconds_airborne() > 0.45
            });
    }
    down_stairs(fast()).run().stays_grounded();
}

#[test]
fn hull_stairs_carry_naive() {
    let hull = fast().with(
        "stairs",
        "at = [0, 0, -1]; width = 9; steps = 10; rise = 0.25; run = 0.4; landing = 30; collider = 'hull'",
    );
    hull.walk(0.0, 20.0)
        .run_with(Naive)
        .expect("on the landing", |run| {
            run.end().z < -15.0 && run.end().y > 2.5
        });
}

#[test]
fn the_step_ray_misses_the_labs_rails() {
    let [_, raycast, corrected] =
        Kind::COMPARED.map(|kind| in_lab("place 20 0 3\n90 0 1", kind).end().z);
    assert!(raycast < 7.0 && corrected > 17.9, "{raycast} {corrected}");
}

#[test]
fn each_switch_brings_back_its_own_failure_and_no_other() {
    let jolt = |run: Run| {
        run.ticks
            .windows(2)
            .map(|pair| (pair[1].drawn_feet() - pair[0].drawn_feet()).y)
            .fold(0.0, f64::max)
    };
    let names = [
        "slope_projection",
        "step_up",
        "snap_down",
        "slope_limit",
        "view_smoothing",
    ];
    for off in names.into_iter().map(Some).chain([None]) {
        let scene = || {
            off.into_iter().fold(fast(), |scene, name| {
                scene.command(&format!("fix {name} off"))
            })
        };
        let failures = [
            stop_on_ramp(scene()).run().rise_after_stopping() > 0.3,
            up_stairs(scene()).run().end().y < 2.5,
            down_stairs(scene()).run().seconds_airborne() > 0.3,
            scene().ramp(60.0, 3.0).walk(0.0, 9.0).run().highest() > 2.0,
            jolt(scene().kerb(1.0, 9.0, 0.4).walk(0.0, 3.0).run()) > 0.15,
        ];
        assert_eq!(
            failures,
            names.map(|name| Some(name) == off),
            "with {off:?} off"
        );
    }
}

#[test]
fn smoothing_is_for_the_eye_and_never_moves_the_body() {
    let smooth = up_stairs(fast()).run();
    let plain = up_stairs(fast().command("fix view_smoothing off")).run();
    assert!(smooth.feet().eq(plain.feet()));
    assert!(
        smooth
            .ticks
            .iter()
            .any(|game| game.drawn_feet() != game.body.feet())
    );
    assert_ne!(moved(&smooth.ticks[0], smooth.last()), Vector::zeros());
}
