//! The clock and the moving solids wait together for the player's first key.

use surefoot::controller::Kind;
use surefoot::game::Metrics;

use crate::harness::Harness;
use crate::support::files::Folder;
use crate::support::scene::{level, script};

/// The body drops onto a ferry, which takes it to the goal in about 3 s.
const FERRY: &str = "
    spawn = { at = [0, 0.5, 0] }
    goal = { at = [0, 0, -13.5] }
    box = [{ at = [0, -0.3, 0], size = [4, 0.3, 4], motion = { by = [0, 0, -20], seconds = 5 } }]";

#[test]
fn a_ferry_waits_for_the_first_key_at_the_start_and_after_a_restart() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, FERRY);
    for _ in 0..2 {
        harness.wait(400);
        let game = harness.app.session.run.game();
        assert!(game.body.is_grounded() && game.body.feet().z.abs() < 0.1);
        assert_eq!(game.time(), 0.0);

        harness.tap("A");
        harness.wait(200);
        let time = harness.app.session.best.as_ref().unwrap().seconds;
        assert!((time - 3.0).abs() < 0.05, "{time}");
        harness.tap("Backspace");
    }
}

#[test]
fn a_recording_replays_the_wait() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, FERRY);
    harness.record(&folder);
    harness.wait(100);
    harness.tap("Space");
    harness.wait(100);
    harness.tap("Backspace");
    harness.wait(50);
    harness.app.session.run.outputs.flush();
    let replayed = folder.simulate("level.toml", "recording");
    assert!(replayed == folder.read("trace"));
}

#[test]
fn in_a_script_the_world_moves_from_the_first_tick_unless_it_says_to_wait() {
    let finish =
        |text| Metrics::measure(&level(FERRY), &script(text), Kind::Corrected, None).finish;
    assert!(finish("400 0 0").is_some());
    assert!(finish("wait_for_key\n400 0 0").is_none());
}
