//! Coins, checkpoints, hazards, the goal, and going on in an edited level.

use surefoot::collision::Point;
use surefoot::controller::Kind;
use surefoot::game::{Command, Event, Game, Order};

use crate::support::scene::level;

const COURSE: &str = "
    spawn = { at = [0, 0, 0] }
    goal = { at = [0, 0, -12] }
    checkpoint = [{ at = [0, 0, -6], yaw = 90 }]
    coin = [{ at = [0, 1, -2] }, { at = [3, 1, -2] }]
    box = [{ from = [-4, -1, 4], to = [4, 0, -14] }, { from = [2, 0, -5], to = [4, 0.1, -7], hazard = true }]";

fn play(game: &mut Game, text: &str, ticks: u32, x: f64, z: f64) -> Vec<Event> {
    let level = level(text);
    (0..ticks)
        .flat_map(|_| {
            game.step(&level, Command { x, z, jump: false }, None)
                .to_vec()
        })
        .collect()
}

fn start() -> Game {
    Game::new(&level(COURSE), Kind::Corrected, 60)
}

#[test]
fn a_run_takes_its_coins_and_checkpoints_once_and_the_goal_stops_the_clock() {
    let mut game = start();
    assert_eq!(
        play(&mut game, COURSE, 110, 0.0, -1.0),
        [Event::Coin(0), Event::Checkpoint(0), Event::Finished]
    );
    assert!((game.run_time() - 1.55).abs() < 0.02 && game.time() > 1.8);
    game.apply(&level(COURSE), Order::Restart);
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
    let mut game = Game::new(&level(COURSE), Kind::Raycast, 60);
    play(&mut game, COURSE, 54, 0.0, -1.0);
    let feet = game.body.feet();
    let velocity = game.body.velocity();
    let edited = COURSE.replace("coin = [", "coin = [{ at = [2, 1, 2] }, ");
    game.reload(&level(COURSE), &level(&edited));
    assert_eq!(
        (game.body.feet(), game.body.velocity().xz(), game.kind()),
        (feet, velocity.xz(), Kind::Raycast)
    );
    assert!(
        game.progress.has_coin(1)
            && game.progress.coins() == 1
            && game.progress.checkpoint == Some(0)
    );
    game.reload(
        &level(&edited),
        &level(&edited.replace("to = [4, 0, -14]", "to = [4, 1.5, -14]")),
    );
    assert!(
        (game.body.feet() - Point::new(feet.x, 1.51, feet.z)).norm() < 1e-6
            && game.body.is_grounded()
    );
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
            Order::Set(
                tunable,
                dice.pick(&[tunable.min, tunable.max, tunable.get(course.player)]),
            ),
        );
        game.step(
            &course,
            Command {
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
