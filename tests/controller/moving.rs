//! Lifts, turntables and moving walls.

use surefoot::collision::{Point, Vector, heading};
use surefoot::nalgebra::Rotation3;

use crate::support::scene::{Scene, asked, moved};

const STILL: Vector = Vector::new(0.0, 0.0, 0.0);

/// A body on a wide platform 5 m up that has these keys.
fn platform(scene: Scene, keys: &str) -> Scene {
    scene
        .without_floor()
        .with(
            "box",
            &format!("at = [0, 4.5, 0]; size = [30, 0.5, 30]; {keys}"),
        )
        .spawn([0.0, 5.0, 0.0])
}

#[test]
fn a_lift_carries_a_body_for_a_minute_without_drift() {
    Scene::every_rate(|scene| {
        let run = platform(
            scene,
            "motion = { by = [3, 9, -2], seconds = 1, pause = 0.5 }",
        )
        .rest(60.0)
        .run();
        run.stays_grounded().expect("up and back", |run| {
            run.highest() > 14.0 && (run.end() - Point::new(0.0, 5.01, 0.0)).norm() < 1e-6
        });
    });
}

#[test]
fn a_turntable_carries_and_turns_a_body_for_a_minute_without_drift() {
    Scene::every_rate(|scene| {
        platform(scene, "spin = 100")
            .spawn([4.0, 5.0, 0.0])
            .rest(60.0)
            .run()
            .stays_grounded()
            .each_tick("on its circle", |_, game| {
                let turned = Rotation3::new(Vector::y() * (100.0 * game.time()).to_radians())
                    * Point::new(4.0, 5.01, 0.0);
                (game.body.feet() - turned).norm() < 1e-6
                    && (game.facing - 100.0 * game.time()).abs() < 1e-6
            });
    });
}

#[test]
fn walking_on_a_moving_solid_is_as_on_a_still_one() {
    Scene::every_way(|scene| {
        for keys in [
            "motion = { by = [3, -4, 2], seconds = 0.7 }",
            "spin = 60",
            "motion = { by = [0, 0, 0], seconds = 1 }",
        ] {
            let run = platform(scene.clone(), keys).walk(20.0, 4.0).run();
            run.stays_grounded()
                .each_tick("the walk asked", |before, game| {
                    (moved(before, game) - game.carried - asked(game)).norm() < 1e-6
                });
        }
    });
}

#[test]
fn stairs_that_move_are_climbed_grounded() {
    Scene::every_way(|scene| {
        let motion = "motion = { by = [2, -3, 1], seconds = 0.9 }";
        let flight = format!(
            "at = [0, 5, -1]; width = 9; steps = 6; rise = 0.3; run = 0.3; landing = 5; {motion}"
        );
        let run = platform(scene, motion)
            .with("stairs", &flight)
            .walk(0.0, 3.5)
            .run();
        run.stays_grounded()
            .each_tick("the walk asked", |before, game| {
                (moved(before, game) - game.carried - asked(game))
                    .xz()
                    .norm()
                    < 1e-6
            });
    });
}

#[test]
fn a_jump_keeps_the_solids_horizontal_velocity_until_the_landing() {
    Scene::every_rate(|scene| {
        let ferry = scene
            .with(
                "box",
                "at = [0, 0, 0]; size = [2, 0.5, 2]; motion = { by = [30, 0, 0], seconds = 10 }",
            )
            .spawn([0.0, 0.5, 0.0]);
        let run = ferry.clone().rest(0.2).jump(1.0, STILL).run();
        run.each_tick("over the same spot", |_, game| {
            (game.body.feet().x - 3.0 * game.time()).abs() < 1e-6
        });
        let run = ferry.rest(0.2).jump(1.2, heading(0.0)).run();
        run.each_tick(
            "3 m/s in the air, and none on the floor",
            |before, game| match (before.body.is_grounded(), game.body.is_grounded()) {
                (_, false) => (game.body.velocity().x - 3.0).abs() < 1e-6,
                (true, true) => game.time() < 0.3 || moved(before, game).x.abs() < 1e-9,
                (false, true) => true,
            },
        );
    });
}

#[test]
fn a_lift_never_shortens_a_jump_going_down_or_up() {
    Scene::every_rate(|scene| {
        let lift = |by: f64| {
            platform(
                scene.clone(),
                &format!("motion = {{ by = [0, {by}, 0], seconds = 10 }}"),
            )
            .rest(0.5)
            .jump(0.5, STILL)
            .run()
        };
        lift(-40.0).expect("1.4 m over the take-off", |run| {
            run.feet()
                .skip(run.ticks.len() / 2)
                .any(|feet| feet.y > 3.01 + 1.39)
        });
        lift(100.0).expect("1.4 m over the lift", |run| {
            run.ticks
                .iter()
                .any(|game| game.body.feet().y - 10.0 * game.time() > 5.01 + 1.39)
        });
    });
}

#[test]
fn a_lift_that_passes_through_the_floor_picks_a_body_up_and_sets_it_down() {
    Scene::every_rate(|scene| {
        let run = scene
            .with(
                "box",
                "at = [0, -1, 0]; size = [2, 0.5, 2]; motion = { by = [0, 3, 0], seconds = 1 }",
            )
            .rest(2.0)
            .run();
        run.stays_grounded().expect("up and down", |run| {
            run.highest() > 2.5
                && (run.end().y - 0.01).abs() < 1e-4
                && run.last().progress.falls == 0
        });
    });
}

#[test]
fn a_thin_moving_wall_pushes_a_body_aside_at_any_speed() {
    Scene::every_rate(|scene| {
        for seconds in [4.0, 0.25] {
            let wall = format!(
                "at = [-2, 0, 0]; size = [0.02, 3, 9]; motion = {{ by = [10, 0, 0], seconds = {seconds}, pause = 9 }}"
            );
            let run = scene.clone().with("box", &wall).rest(seconds + 0.1).run();
            run.stays_grounded()
                .stays_level()
                .each_tick("ahead of the wall", |_, game| {
                    game.body.feet().x > -2.0 + 10.0 * (game.time() / seconds).min(1.0) + 0.359
                        && game.progress.falls == 0
                });
        }
    });
}

#[test]
fn a_still_wall_holds_back_a_body_that_is_carried_into_it() {
    Scene::every_rate(|scene| {
        let ferry = platform(scene, "motion = { by = [8, 0, 0], seconds = 2 }")
            .block([2.0, 5.2, -9.0], [2.02, 9.0, 9.0]);
        ferry
            .rest(1.9)
            .run()
            .stays_grounded()
            .expect("at the wall", |run| {
                (run.end().x - 1.64).abs() < 0.001 && run.last().progress.falls == 0
            });
    });
}

#[test]
fn a_crushed_body_respawns() {
    Scene::every_rate(|scene| {
        let press = scene.clone().with(
            "box",
            "at = [0, 3, -5]; size = [4, 1, 4]; motion = { by = [0, -3, 0], seconds = 2 }",
        );
        let vice = scene
            .clone()
            .block([1.0, 0.0, -3.0], [1.02, 3.0, -7.0])
            .with(
                "box",
                "at = [-3, 0, -5]; size = [1, 3, 4]; motion = { by = [4, 0, 0], seconds = 2 }",
            );
        let lift = scene.block([-2.0, 3.0, -3.0], [2.0, 3.02, -7.0]).with(
            "box",
            "at = [0, -1, -5]; size = [4, 0.5, 4]; motion = { by = [0, 3, 0], seconds = 2 }",
        );
        for trap in [press, vice, lift] {
            let run = trap.command("place 0 0 -5").rest(2.0).run();
            run.expect("back at the spawn", |run| {
                run.last().progress.falls == 1 && run.end().coords.norm() < 0.02
            });
        }
    });
}
