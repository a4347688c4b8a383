//! What the screen says is true, whatever keys are pressed.

use surefoot::collision::flat;
use surefoot::controller::{Kind, Probe};
use surefoot::game::Fix;

use crate::seat::{Seat, short_level};
use crate::support::dice::Dice;
use crate::support::files::Folder;

fn run(seat: &mut Seat, keys: &str, frames: usize) {
    seat.hold(keys);
    seat.wait(frames);
    seat.hold("");
}

/// Whether there are probes, and the first sweep starts within a tick's travel of the body.
fn probes_are_the_bodys(seat: &Seat) -> bool {
    let first = seat
        .play
        .visit
        .attempt
        .probes
        .iter()
        .find_map(|probe| match probe {
            Probe::Sweep { from, .. } => Some(*from),
            _ => None,
        });
    first.is_some_and(|from| flat(from - seat.feet()).norm() < 0.2)
}

#[test]
fn a_rewind_keeps_the_controller_and_the_corrections_and_the_recording_replays() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("A"));
    seat.record(&folder);
    seat.tap("1");
    run(&mut seat, "W", 60);
    seat.tap("Tab F5 Enter F5");
    let fixes = |seat: &Seat| Fix::ALL.map(|fix| seat.play.visit.attempt.game().has_fix(fix));
    let chosen = fixes(&seat);
    assert!(chosen.contains(&false));
    run(&mut seat, "B", 25);
    assert!(seat.feet().z > -1.5);
    assert_eq!(seat.play.visit.attempt.game().kind(), Kind::Corrected);
    assert_eq!(fixes(&seat), chosen);
    run(&mut seat, "W", 20);
    seat.play.flush();
    assert_eq!(
        folder.simulate("level.toml", "recording"),
        folder.read("trace")
    );
}

#[test]
fn the_probes_are_those_of_the_body_that_is_shown() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("A"));
    run(&mut seat, "S", 60);
    seat.tap("P F3");
    assert!(probes_are_the_bodys(&seat));
    run(&mut seat, "B", 10);
    assert!(probes_are_the_bodys(&seat));
    seat.tap("R");
    assert!(probes_are_the_bodys(&seat));
}

#[test]
fn a_run_that_has_not_begun_cannot_be_voided() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("A"));
    seat.tap("Tab");
    assert!(seat.play.visit.attempt.unranked.is_some());
    seat.tap("Tab F3 F3");
    folder.write("level.toml", short_level("B"));
    seat.until("the edit", |seat| seat.level_name() == "B");
    seat.run_to_results();
    assert!(seat.play.visit.best.is_some());
}

#[test]
fn the_key_that_picked_a_row_does_nothing_until_it_is_pressed_again() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("A"));
    seat.tap("Escape");
    seat.hold("Space");
    seat.tap("Space");
    seat.wait(10);
    assert_eq!(seat.page(), None);
    assert!(seat.feet().y < 0.02 && !seat.play.visit.attempt.is_racing());
    seat.hold("");
    run(&mut seat, "Space", 10);
    assert!(seat.feet().y > 0.5);
}

#[test]
fn under_random_keys_no_altered_or_slower_run_sets_a_record_and_the_probes_keep_up() {
    let keys =
        "Tab Tab 1 3 3 R Backspace Backspace Backspace F2 F3 F5 P Escape Enter Down Right Space";
    let keys: Vec<&str> = keys.split(' ').collect();
    let mut records = 0;
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let folder = Folder::new();
        let mut seat = Seat::in_level(&folder, &short_level("A"));
        let mut best = f64::MAX;
        for _ in 0..40 {
            seat.hold(dice.pick(&["W", "W", "W", "", "S", "B"]));
            seat.wait(dice.pick(&[1, 20, 90]));
            seat.hold("");
            if seat.level_name() != "A" {
                break;
            }
            let visit = &seat.play.visit;
            let game = visit.attempt.game();
            let now = visit.best.as_ref().map_or(f64::MAX, |best| best.seconds);
            let is_altered = game.kind() != Kind::Corrected
                || game.is_tuned(&visit.attempt.level)
                || visit.aids.has_any_help();
            assert!(now == best || now < best && !is_altered, "seed {seed}");
            records += u32::from(now < best);
            best = now;
            assert!(
                visit.attempt.probes.is_empty() || probes_are_the_bodys(&seat),
                "seed {seed}"
            );
            seat.tap(dice.pick(&keys));
        }
    }
    assert!(records > 5, "{records}");
}
