//! A respawn leads to a place to stand.

use surefoot::collision::Point;
use surefoot::game::GameState;

use crate::support::scene::Scene;

/// A pier with a checkpoint at its end, and beyond that a raft with another. The raft leaves after
/// 2 s, and is back after 16.
fn harbour() -> Scene {
    let raft = "from = [-2, -0.3, -6]; to = [2, 0, -10]; \
        motion = { by = [30, 0, 0], seconds = 6, pause = 2, phase = 0.875 }";
    Scene::empty()
        .block([-2.0, -1.0, 2.0], [2.0, 0.0, -6.0])
        .with("box", raft)
        .with("checkpoint", "at = [0, 0, -4]; radius = 1")
        .with("checkpoint", "at = [0, 0, -8]; radius = 1")
        .walk(0.0, 8.0)
}

/// The game a moment after a respawn at the end of `scene`.
#[track_caller]
fn after_respawn(scene: Scene) -> GameState {
    let game = scene.command("respawn").rest(0.4).run().last().clone();
    assert_eq!(game.progress.falls, 0);
    assert!(game.body.is_grounded());
    game
}

fn is_at(game: &GameState, x: f64, z: f64) -> bool {
    (game.body.feet() - Point::new(x, 0.01, z)).norm() < 0.01
}

#[test]
fn a_checkpoint_on_a_raft_counts_only_while_the_raft_is_there() {
    assert!(is_at(&after_respawn(harbour()), 0.0, -8.0));
    assert!(is_at(&after_respawn(harbour().rest(4.0)), 0.0, -4.0));
    let back_again = harbour().rest(15.2);
    assert!(is_at(&after_respawn(back_again), 0.0, -8.0));
}

#[test]
fn a_checkpoint_is_passed_over_while_a_hazard_is_on_it_or_about_to_be() {
    let press = "at = [0, 6, -6]; size = [3, 1, 3]; hazard = true; \
        motion = { by = [0, -6, 0], seconds = 3, pause = 5 }";
    let scene = Scene::floor()
        .with("box", press)
        .with("checkpoint", "at = [0, 0, -6]")
        .walk(0.0, 10.5);
    // It comes down to the head after 2.1 s, and the walk takes 1.5.
    assert!(is_at(&after_respawn(scene.clone()), 0.0, -6.0));
    for wait in [0.3, 3.0] {
        assert!(is_at(&after_respawn(scene.clone().rest(wait)), 0.0, 0.0));
    }
}

#[test]
fn a_spawn_on_a_raft_that_has_left_goes_with_the_raft() {
    let raft = "at = [0, -0.3, 0]; size = [4, 0.3, 4]; motion = { by = [40, 0, 0], seconds = 10 }";
    let game = after_respawn(Scene::empty().with("box", raft).rest(3.0));
    assert!(is_at(&game, 4.0 * game.time(), 0.0));
}
