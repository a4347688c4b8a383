//! Coins, checkpoints, hazards, the goal, and continuing in an edited level.

use surefoot::collision::Point;
use surefoot::controller::Kind;
use surefoot::game::{Command, Event, GameState, PlayerInput, Timeline};

use crate::support::scene::level;

const COURSE: &str = "
    spawn = { at = [0, 0, 0] }
    goal = { at = [0, 0, -12] }
    checkpoint = [{ at = [0, 0, -6], yaw = 90 }]
    coin = [{ at = [0, 1, -2] }, { at = [3, 1, -2] }]
    box = [{ from = [-4, -1, 4], to = [4, 0, -14] }, { from = [2, 0, -5], to = [4, 0.1, -7], hazard = true }]";

fn play(game: &mut GameState, text: &str, ticks: u32, x: f64, z: f64) -> Vec<Event> {
    let level = level(text);
    (0..ticks)
        .flat_map(|_| {
            game.step(&level, PlayerInput { x, z, jump: false }, None)
                .to_vec()
        })
        .collect()
}

fn start() -> GameState {
    GameState::new(&level(COURSE), Kind::Corrected, 60)
}

#[test]
fn a_run_takes_its_coins_and_checkpoints_once_and_the_goal_stops_the_clock() {
    let mut game = start();
    assert_eq!(
        play(&mut game, COURSE, 110, 0.0, -1.0),
        [Event::Coin(0), Event::Checkpoint(0), Event::Finished]
    );
    assert!((game.run_time() - 1.55).abs() < 0.02 && game.time() > 1.8);
    game.apply(&level(COURSE), Command::Restart);
    assert_eq!(
        (
            game.run_time(),
            game.progress.coins(),
            game.progress.checkpoint,
            game.tick
        ),
        (0.0, 0, None, 110)
    );
}

#[test]
fn a_hazard_or_a_fall_leads_back_to_the_checkpoint_with_the_coins_kept() {
    for (x, ticks) in [(1.0, 18), (-1.0, 94)] {
        let mut game = start();
        play(&mut game, COURSE, 54, 0.0, -1.0);
        let fell =
            (0..ticks + 6).position(|_| play(&mut game, COURSE, 1, x, 0.0).contains(&Event::Fell));
        assert!(fell.is_some_and(|tick| tick + 6 > ticks), "{fell:?}");
        assert_eq!(
            (
                game.body.feet(),
                game.facing,
                game.progress.coins(),
                game.progress.falls
            ),
            (Point::new(0.0, 0.01, -6.0), 90.0, 1, 1)
        );
    }
}

#[test]
fn a_reload_keeps_the_body_and_its_progress_and_digs_it_out() {
    let mut game = GameState::new(&level(COURSE), Kind::Raycast, 60);
    play(&mut game, COURSE, 54, 0.0, -1.0);
    let feet = game.body.feet();
    let velocity = game.body.velocity();
    let edited = COURSE.replace("coin = [", "coin = [{ at = [2, 1, 2] }, ");
    let mut timeline = Timeline::new(game);
    timeline.reload(&level(COURSE), &level(&edited));
    let game = &timeline.now().player;
    assert_eq!(
        (game.body.feet(), game.body.velocity().xz(), game.kind()),
        (feet, velocity.xz(), Kind::Raycast)
    );
    assert!(
        game.progress.has_coin(1)
            && game.progress.coins() == 1
            && game.progress.checkpoint == Some(0)
    );
    timeline.reload(
        &level(&edited),
        &level(&edited.replace("to = [4, 0, -14]", "to = [4, 1.5, -14]")),
    );
    let game = &timeline.now().player;
    assert!(
        (game.body.feet() - Point::new(feet.x, 1.51, feet.z)).norm() < 1e-6
            && game.body.is_grounded()
    );
}

/// The game after running along `x` and `z` for `ticks` in a level.
fn after(text: &str, ticks: u32, x: f64, z: f64) -> GameState {
    let mut game = GameState::new(&level(text), Kind::Corrected, 60);
    play(&mut game, text, ticks, x, z);
    game
}

const YARD: &str = "spawn = { at = [0, 0, 0] }\n[[box]]\nfrom = [-9, -1, 9]\nto = [9, 0, -9]\n";

#[test]
fn a_flag_is_not_reached_through_a_floor() {
    let text = "spawn = { at = [-6, 2.8, 0] }
        box = [{ from = [-8, -0.3, -4], to = [8, 0, 4], repeat = { count = 2, offset = [0, 2.8, 0] } }]
        checkpoint = [{ at = [1, 0, 1] }, { at = [0, 2.8, 0] }]";
    assert_eq!(after(text, 100, 1.0, 0.0).progress.checkpoint, Some(1));
    let only_below = text.replace(", { at = [0, 2.8, 0] }]", "]");
    assert_eq!(after(&only_below, 100, 1.0, 0.0).progress.checkpoint, None);
}

#[test]
fn of_two_flags_in_reach_the_nearer_counts() {
    let text = format!("checkpoint = [{{ at = [0, 0, -3] }}, {{ at = [0, 0, -5] }}]\n{YARD}");
    assert_eq!(after(&text, 30, 0.0, -1.0).progress.checkpoint, Some(0));
    assert_eq!(after(&text, 43, 0.0, -1.0).progress.checkpoint, Some(1));
}

#[test]
fn a_goal_is_not_reached_through_a_wall_but_is_in_a_plinth() {
    let is_reached_with = |solid: &str| {
        let text = format!("goal = {{ at = [0, 0, -5] }}\n{YARD}[[box]]\n{solid}");
        after(&text, 90, 0.0, -1.0).progress.finished.is_some()
    };
    assert!(!is_reached_with("from = [-9, 0, -4]\nto = [9, 4, -4.1]"));
    assert!(is_reached_with("at = [0, 0, -5]\nsize = [1, 1.2, 1]"));
    assert!(is_reached_with("at = [0, 0, -5]\nsize = [1, 4, 1]"));
}

#[test]
fn no_event_is_dropped_however_many_a_tick_has() {
    let text = format!(
        "goal = {{ at = [0, 0, -5], radius = 0.85 }}
        coin = [{{ at = [0, 0.5, -5], repeat = {{ count = 20, offset = [0, 0.04, 0] }} }}]\n{YARD}"
    );
    let mut game = GameState::new(&level(&text), Kind::Corrected, 60);
    let events = play(&mut game, &text, 60, 0.0, -1.0);
    assert_eq!(events.len(), 21);
    assert!(events.contains(&Event::Finished));
}

#[test]
fn no_tuning_within_the_ranges_can_break_a_tick() {
    let course = level(COURSE);
    let mut dice = crate::support::dice::Dice::new(3);
    let mut game = start();
    for _ in 0..2000 {
        let tunable = &surefoot::level::TUNABLES[dice.between(0.0, 11.0) as usize];
        game.apply(
            &course,
            Command::Set(
                tunable,
                dice.pick(&[tunable.min, tunable.max, tunable.get(course.player)]),
            ),
        );
        game.step(
            &course,
            PlayerInput {
                x: dice.between(-1.0, 1.0),
                z: -0.3,
                jump: dice.chance(0.3),
            },
            None,
        );
        assert!(
            (game.drawn_feet() + game.body.velocity())
                .iter()
                .all(|value| value.is_finite()),
            "{game:?}"
        );
    }
}

#[test]
fn the_counts_are_fixed_at_the_goal() {
    let text = "fall_limit = -2
        spawn = { at = [0, 0, 0] }
        goal = { at = [0, 0, -9] }
        box = [{ from = [-5, -1, 5], to = [5, 0, -11] }]
        coin = [{ at = [0, 1, -3] }, { at = [0, 1, -9] }]";
    let mut game = GameState::new(&level(text), Kind::Corrected, 60);
    assert!(play(&mut game, text, 200, 0.0, -1.0).contains(&Event::Fell));
    assert_eq!((game.progress.coins(), game.progress.falls), (1, 0));
}
