//! Walking along and off the sides of solids, where stepping up would find no tread.

use surefoot::collision::{Vector, flat};

use crate::support::scene::{Scene, asked, moved};

const RAMP: &str = "at = [0, 0, 2]; width = 3; length = 4; angle = 40";
const FLIGHT: &str = "at = [0, 0, 2]; width = 3; steps = 10; rise = 0.2; run = 0.3";

#[test]
fn the_side_of_a_ramp_or_a_flight_is_slid_past_or_climbed_at_any_offset() {
    for (kind, keys) in [("ramp", RAMP), ("stairs", FLIGHT)] {
        for offset in (0..180).map(|step| 1.5 + f64::from(step) * 0.002) {
            let scene = Scene::floor().with(kind, keys).spawn([offset, 0.0, 4.0]);
            let run = scene.walk(0.0, 14.0).run();
            run.each_tick("no faster than asked", |before, game| {
                !game.body.is_grounded()
                    || flat(moved(before, game)).norm() <= 1.01 * asked(game).norm()
            })
            .expect("past it, and hardly slowed", |run| run.end().z < -8.0);
        }
    }
}

#[test]
fn the_end_of_a_log_is_slid_round() {
    let log = "at = [0, 0.25, -2]; radius = 0.25; height = 4; pitch = 90";
    for x in (0..40).map(|step| -1.934 + f64::from(step) * 0.01) {
        let scene = Scene::floor().with("cylinder", log).spawn([x, 0.0, 0.766]);
        let run = scene.walk(-135.0, 14.0).run();
        run.expect("past it", |run| run.end().z > 8.0);
    }
}

#[test]
fn a_body_that_drifts_off_the_side_of_a_sloping_plank_goes_on_or_falls() {
    Scene::every_way(|scene| {
        let plank = scene.with(
            "plank",
            "from = [0, 0, 2.5]; to = [0, 2.5, -2.5]; width = 1.5",
        );
        let run = plank.spawn([0.563, 0.0, 4.0]).walk(-5.0, 12.0).run();
        run.expect("past it", |run| run.end().z < -5.0);
    });
}

#[test]
fn crossing_the_low_corner_of_a_ramp_never_drops_more_than_a_step_in_a_grounded_tick() {
    for x in (0..100).map(|step| -0.9 + f64::from(step) * 0.01) {
        let scene = Scene::floor().with("ramp", RAMP).spawn([x, 0.0, 3.214]);
        let run = scene
            .hold(0.75, Vector::new(-0.55, 0.0, -0.835), false)
            .run();
        run.each_tick("a step at most, or a fall", |before, game| {
            !game.body.is_grounded() || moved(before, game).y > -0.41
        });
    }
}

#[test]
fn a_ramp_is_left_by_its_side_on_the_way_down_without_a_hitch() {
    for x in (0..50).map(|step| f64::from(step) * 0.01) {
        let scene = Scene::floor().with("ramp", RAMP).spawn([x, 2.19, -0.363]);
        let run = scene.rest(0.5).walk(135.0, 7.0).run();
        run.each_tick("at pace", |before, game| {
            flat(moved(before, game)).norm() >= 0.7 * asked(game).norm()
        });
    }
}

#[test]
fn a_rider_whose_raft_goes_under_a_low_jetty_ends_on_the_jetty_or_falls() {
    Scene::every_rate(|scene| {
        let raft = "at = [0, -0.5, 0]; radius = 1.5; height = 0.5; motion = { by = [0, 0, -9], seconds = 4, pause = 10 }";
        let quay = scene
            .without_floor()
            .with("cylinder", raft)
            .block([-3.0, 0.05, -3.0], [3.0, 0.32, -12.0]);
        let run = quay.rest(6.0).run();
        run.expect("not on air", |run| !(-1.0..0.2).contains(&run.end().y));
    });
}

#[test]
fn a_body_that_is_pushed_up_a_step_is_not_crushed_for_jumping() {
    let pusher =
        "from = [-2, 0, -3]; to = [-1, 4, 3]; motion = { by = [8, 0, 0], seconds = 4, pause = 2 }";
    let squeeze = Scene::floor()
        .player("max_step = 0.5")
        .block([2.0, 0.0, -5.0], [20.0, 0.45, 5.0])
        .with("box", pusher);
    for ticks in 25..90 {
        let waited = squeeze.clone().rest(f64::from(ticks) / 60.0);
        let run = waited.jump(0.33, Vector::zeros()).rest(1.5).run();
        run.expect("alive, on the step", |run| {
            run.last().progress.falls == 0 && run.end().y > 0.45
        });
    }
}

#[test]
fn a_wall_takes_away_the_speed_that_a_jump_had_from_a_ferry() {
    Scene::every_rate(|scene| {
        let ferry =
            "from = [-2, 2.7, -2]; to = [2, 3, 2]; motion = { by = [40, 0, 0], seconds = 5 }";
        let scene = scene
            .with("box", ferry)
            .block([3.2, 3.1, -9.0], [3.4, 4.1, 9.0])
            .spawn([0.0, 3.0, 0.0]);
        let run = scene.rest(0.33).jump(0.7, Vector::zeros()).rest(0.3).run();
        run.expect("straight up and down", |run| {
            run.highest() > 4.3 && (run.end().x - 2.84).abs() < 0.001
        });
    });
}
