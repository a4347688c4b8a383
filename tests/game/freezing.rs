//! What the probes and their caption show while the game is frozen.

use surefoot::controller::{Decision, Probe};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

fn probes(harness: &Harness) -> String {
    format!("{:?}", harness.app.session.run.probes)
}

fn is_snapped(harness: &Harness) -> bool {
    matches!(
        harness.app.session.aids.decision,
        Some(Decision::Snapped { .. })
    )
}

/// With the probes on, in the tick in which corrected snaps down a stair.
fn going_down_stairs(folder: &Folder) -> Harness {
    let mut harness = Harness::in_level(folder, &short_level("A").replace("-8]", "-80]"));
    harness.run("W", 70);
    harness.tap("F3");
    harness.hold("S");
    for _ in 0..200 {
        harness.wait(1);
        if is_snapped(&harness) {
            return harness;
        }
    }
    panic!("it never snapped down");
}

#[test]
fn the_caption_belongs_to_the_controller_and_the_place_that_are_shown() {
    for keys in ["P Tab", "P R", "P Backspace", "Tab", "R"] {
        let folder = Folder::new();
        let mut harness = going_down_stairs(&folder);
        harness.tap(keys);
        assert!(!is_snapped(&harness), "{keys}");
        let session = &harness.app.session;
        let is_shown = |probe: &Probe| matches!(probe, Probe::Decision(it) if Some(*it) == session.aids.decision);
        assert!(session.aids.decision.is_none() || session.run.probes.iter().any(is_shown));
    }
}

#[test]
fn one_tick_of_one_controller_always_shows_the_same_probes() {
    let folder = Folder::new();
    let mut harness = going_down_stairs(&folder);
    let live = probes(&harness);
    harness.tap("P Tab");
    assert_ne!(probes(&harness), live);
    for keys in ["Tab", "F3 F3", "2 3", "F5 Enter Enter F5"] {
        harness.tap(keys);
        assert_eq!(probes(&harness), live, "{keys}");
        assert!(is_snapped(&harness), "{keys}");
    }
    // So does the first tick after a switch, or after a respawn.
    for keys in ["Tab Period", "Tab R Period"] {
        harness.tap(keys);
        let live = probes(&harness);
        harness.tap("Tab Tab");
        assert_eq!(probes(&harness), live, "{keys}");
    }
}

#[test]
fn a_jump_that_is_tapped_while_frozen_does_not_fire_later() {
    for later in ["P", "Period Period"] {
        let mut harness = Harness::in_level(&Folder::new(), &short_level("A"));
        harness.tap("P Space");
        harness.tap(later);
        harness.wait(3);
        assert!(harness.feet().y < 0.02, "{later}");
    }
}
