//! The lab's lessons, which one key plays with three controllers.

use surefoot::controller::{Decision, Kind};
use surefoot::game::Command;
use surefoot::level::LevelOrigin;
use surefoot::play::{LaunchOptions, LevelList};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;
use crate::support::scene::script;

/// The lab, with the body at one of its flags.
fn at_flag(folder: &Folder, flag: usize) -> Harness {
    let origin = LevelOrigin::BuiltIn(LevelList::LAB);
    let feet = origin.load().unwrap().checkpoints[flag].spot.at;
    let options = LaunchOptions {
        origins: vec![origin],
        script: script(&format!("{}\n1 0 0", Command::Place(feet))),
        ..LaunchOptions::default()
    };
    let mut harness = Harness::launch(folder, options);
    harness.wait(5);
    harness
}

fn watch(harness: &mut Harness) {
    harness.tap("Enter");
    harness.wait(600);
    let demonstration = harness.app.session.demonstration.as_ref();
    assert!(demonstration.unwrap().is_over());
}

#[test]
fn each_flag_plays_a_lesson_in_which_naive_fails_and_corrected_does_not() {
    let folder = Folder::new();
    for flag in 0..3 {
        let mut harness = at_flag(&folder, flag);
        watch(&mut harness);
        let demonstration = harness.app.session.demonstration.as_ref().unwrap();
        assert_eq!(demonstration.lesson, flag);
        let [naive, _, corrected] = &demonstration.lanes;
        assert_eq!([naive.kind, corrected.kind], [Kind::Naive, Kind::Corrected]);
        assert_eq!(corrected.metrics.airborne + corrected.metrics.blocked, 0.0);
        let remarks = [naive, corrected].map(|lane| demonstration.remark(lane));
        match (flag, remarks) {
            (
                0,
                [
                    Some(Decision::Deflected { .. }),
                    Some(Decision::Followed { .. }),
                ],
            ) => {
                assert!(naive.metrics.rise_after_stopping > 0.5);
            }
            (1, [Some(Decision::Stopped), Some(Decision::Stepped { .. })]) => {
                assert!(naive.metrics.blocked > 0.5);
            }
            (2, [None, Some(Decision::Snapped { .. })]) => assert!(naive.metrics.airborne > 0.4),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_key_hands_back_to_the_player_where_they_were_and_the_conclusion_stays() {
    let folder = Folder::new();
    let mut harness = at_flag(&folder, 1);
    let feet = harness.feet();
    watch(&mut harness);
    harness.tap("Space");
    harness.wait(10);
    assert!(harness.app.session.demonstration.is_none());
    assert_eq!(harness.feet(), feet);
    assert_eq!(harness.app.session.last_lesson, Some(1));
}

#[test]
fn a_mistake_in_a_lessons_script_is_reported_by_check_and_in_the_game() {
    let folder = Folder::new();
    let lesson = "lesson = [{ at = [0, 0, 0], title = 'T', script = '5 0 north', moment = 1, cause = 'C', fix = 'F' }]";
    let mut harness = Harness::in_level(&folder, &format!("{lesson}\n{}", short_level("A")));
    harness.tap("Enter");
    assert!(harness.app.session.demonstration.is_none());
    harness.is_told("north");
    let output = folder.run(&["check", "level.toml"]);
    assert_eq!(output.status, 1);
    assert!(
        output.err.contains("level.toml:1, script"),
        "{}",
        output.err
    );
}

#[test]
fn the_charts_keep_the_old_controllers_line_after_a_switch() {
    let folder = Folder::new();
    let mut harness = at_flag(&folder, 0);
    harness.wait(60);
    harness.tap("Tab");
    harness.wait(60);
    for kind in [Kind::Corrected, Kind::Naive] {
        assert!(harness.app.session.run.ticks_with(kind, 8).count() >= 60);
    }
}
