//! What the screen says is true, whatever keys are pressed.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::collision::flat;
use surefoot::controller::{Fix, Kind, Probe};
use surefoot::level::Origin;
use surefoot::play::{Action, Aid, Bindings, Cue, Key, Launch, Machine, Page, Unranked};
use surefoot::window::{controller_caption, space_needed, text_scale};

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

fn in_the_lab(folder: &Folder) -> Seat {
    let launch = Launch {
        origins: vec![Origin::BuiltIn(0)],
        ..Launch::default()
    };
    Seat::launch(folder, launch)
}

fn sign_text(seat: &Seat) -> &str {
    let visit = &seat.play.visit;
    let sign = visit.reading.sign;
    sign.map_or("", |index| &visit.attempt.level.signs[index].text)
}

fn rebind(seat: &mut Seat, action: &str, key: &str) {
    seat.tap("Escape");
    for row in ["Settings", "Keys", action] {
        seat.pick(row);
    }
    seat.tap(key);
    seat.tap("Escape Escape Escape");
}

#[test]
fn the_first_lesson_is_read_at_the_start_and_stays_up_on_the_ramp() {
    let folder = Folder::new();
    let mut seat = in_the_lab(&folder);
    seat.wait(1);
    seat.hold("W");
    while seat.feet().y < 3.0 {
        assert!(sign_text(&seat).contains("let go of the key halfway"));
        seat.wait(1);
    }
    seat.hold("");
    seat.wait(600);
    assert_eq!(sign_text(&seat), "");
}

#[test]
fn the_stairs_right_edge_leads_to_the_top_flag() {
    let folder = Folder::new();
    let mut seat = in_the_lab(&folder);
    run(&mut seat, "D", 51);
    assert!(seat.feet().x > 8.45);
    run(&mut seat, "W", 85);
    seat.tap("R");
    assert!(seat.feet().y > 2.9);
}

#[test]
fn a_double_tap_on_the_title_only_picks_the_level() {
    let folder = Folder::new();
    let mut seat = Seat::at_title(&folder);
    seat.tap("1");
    seat.wait(15);
    seat.tap("1");
    assert_eq!(seat.level_name(), "Terraces");
    assert_eq!(seat.play.visit.attempt.game().kind(), Kind::Corrected);
    seat.wait(60);
    seat.tap("1");
    assert_eq!(seat.play.visit.attempt.game().kind(), Kind::Naive);
}

#[test]
fn a_jump_does_not_skip_the_results_whatever_its_key() {
    for (jump, select) in [("Space", "Enter"), ("Enter", "Space")] {
        let folder = Folder::new();
        let mut seat = Seat::in_level(&folder, &short_level("A"));
        rebind(&mut seat, "Jump", jump);
        seat.run_to_results();
        seat.tap(jump);
        assert_eq!(seat.page(), Some(Page::Results));
        let named = seat.play.menus[0].select_key(&seat.play.preferences.keys);
        assert_eq!(named.label(), select);
        seat.tap(select);
        assert_eq!(seat.page(), None);
    }
}

#[test]
fn the_bundled_levels_name_only_keys_that_are_bound() {
    let mut keys = Bindings::default();
    let usual = "Tab Space Shift WASD R Q E F3";
    let moved = [
        (Action::Toggle, "G"),
        (Action::Jump, "J"),
        (Action::Walk, "M"),
        (Action::Forward, "Up"),
        (Action::Respawn, "N"),
        (Action::OrbitLeft, "O"),
        (Action::OrbitRight, "U"),
        (Action::Probes, "Y"),
    ];
    for (action, key) in moved {
        keys.bind(action, Key::named(key).unwrap());
    }
    let mut all = String::new();
    for index in 0..7 {
        let level = Origin::BuiltIn(index).load().unwrap();
        all += &level.about;
        for sign in &level.signs {
            all += &format!(" {} {} ", sign.title, sign.text);
        }
    }
    let shown = keys.fill_in(&all);
    assert!(shown.contains("J jumps") && shown.contains("Up/A/S/D") && !shown.contains('{'));
    for word in shown.split(|letter: char| !letter.is_alphanumeric()) {
        assert!(!usual.split(' ').any(|key| key == word), "{word}");
    }
}

#[test]
fn a_restart_is_advised_only_when_it_is_enough() {
    let folder = Folder::new();
    let mut seat = Seat::in_level(&folder, &short_level("A"));
    run(&mut seat, "S", 5);
    seat.tap("Tab");
    assert!(!seat.play.visit.attempt.needs_restart());
    seat.tap("Tab");
    assert!(seat.play.visit.attempt.needs_restart());
    seat.tap("Backspace");
    assert_eq!(seat.play.visit.attempt.unranked, None);
}

#[test]
fn a_spawn_inside_the_goal_says_that_it_sets_no_record() {
    let folder = Folder::new();
    let text = short_level("A").replace("[0, 2, -8]", "[0, 0, 0]");
    let mut seat = Seat::in_level(&folder, &text);
    seat.wait(120);
    assert_eq!(seat.page(), Some(Page::Results));
    assert_eq!(seat.play.visit.attempt.unranked, Some(Unranked::NoKey));
    assert_eq!(seat.play.visit.best, None);
}

#[test]
fn a_reset_asks_first_and_starts_like_any_change_from_what_is_stored() {
    let folder = Folder::new();
    let [mut seat, mut other] = [(); 2].map(|()| Seat::at_title(&folder));
    seat.pick("Settings");
    other.tap("L");
    rebind(&mut other, "Jump", "J");
    other.tap("Escape");
    other.pick("Settings");
    other.tap("Left Left");

    seat.pick("Keys");
    seat.tap("Up Enter Enter");
    assert!(folder.read("config/settings.toml").contains("\"J\""));
    seat.pick("QWERTY");
    seat.pick("Reset them");
    assert_eq!(
        Seat::at_title(&folder).play.preferences.keys,
        Bindings::default()
    );

    other.tap("Left");
    seat.tap("Escape");
    seat.point_at("Volume");
    seat.tap("Left");
    assert_eq!(seat.play.preferences.volume, 30);
}

#[test]
fn a_key_that_a_browser_keeps_is_bound_only_on_a_desktop() {
    for (machine, walk) in [
        (Machine::BROWSER, "Shift"),
        (Machine::default(), "LeftControl"),
    ] {
        let folder = Folder::new();
        let launch = Launch {
            machine,
            ..Seat::level(&folder, &short_level("A"))
        };
        let mut seat = Seat::launch(&folder, launch);
        rebind(&mut seat, "Walk", "LeftControl");
        assert_eq!(seat.play.preferences.keys.label(Action::Walk), walk);
    }
}

#[test]
fn text_keeps_three_quarters_of_its_size_in_a_small_page() {
    let folder = Folder::new();
    for seat in [Seat::at_title(&folder), in_the_lab(&folder)] {
        assert_eq!(text_scale([640.0, 320.0], space_needed(&seat.play)), 0.75);
    }
}

/// The controller that a key asks for in play, if it is one of those that do.
fn controller_asked_for(key: &str, before: Kind) -> Option<Kind> {
    match key {
        "Tab" if before == Kind::Corrected => Some(Kind::Naive),
        "Tab" | "3" => Some(Kind::Corrected),
        "2" => Some(Kind::Raycast),
        _ => None,
    }
}

#[test]
fn under_random_keys_the_hud_the_probes_and_the_records_stay_true() {
    let keys = "Tab Tab 2 3 3 3 R Backspace Backspace Backspace Backspace F1 F2 F3 F5 P Escape Escape Enter Enter \
        Down Up Right Space PageUp PageDown";
    let keys: Vec<&str> = keys.split_whitespace().collect();
    let mut records = 0;
    let mut levels = BTreeSet::new();
    for seed in 0..40 {
        let mut dice = Dice::new(seed);
        let folder = Folder::new();
        for name in ["A", "B"] {
            folder.write(&format!("levels/{name}.toml"), short_level(name));
        }
        let mut seat = Seat::at_title(&folder);
        seat.point_at("◆  A");
        let mut bests = BTreeMap::new();
        let mut chosen = Kind::Corrected;
        // Whether the body has been moved by an altered game since the run began.
        let mut was_altered = false;
        for _ in 0..60 {
            let key = dice.pick(&keys);
            let was_playing = seat.page().is_none();
            seat.tap(key);
            let is_new_level = seat.play.take_cues().contains(&Cue::LevelOpened);
            if was_playing {
                chosen = controller_asked_for(key, chosen).unwrap_or(chosen);
            } else if is_new_level {
                chosen = Kind::Corrected;
            }
            was_altered &= seat.play.visit.attempt.run_time() > 0.0;
            seat.hold(dice.pick(&["W", "W", "W", "", "S", "B"]));
            seat.wait(dice.pick(&[1, 45, 90]));
            seat.hold("");

            let visit = &seat.play.visit;
            let game = visit.attempt.game();
            let is_tuned = game.is_tuned(&visit.attempt.level);
            let (shown, _) = controller_caption(&visit.attempt);
            assert_eq!(game.kind(), chosen, "seed {seed}");
            assert_eq!(shown.trim_end_matches('*').to_lowercase(), chosen.name());
            assert_eq!(shown.ends_with('*'), is_tuned && chosen == Kind::Corrected);
            assert_eq!(
                visit.attempt.probes.is_empty(),
                !visit.aids.has(Aid::Probes)
            );
            assert!(
                !visit.aids.has(Aid::Probes) || probes_are_the_bodys(&seat),
                "seed {seed}"
            );

            let is_altered = chosen != Kind::Corrected || is_tuned || visit.aids.has_any_help();
            was_altered |= is_altered && visit.attempt.run_time() > 0.0;
            let now = visit.best.as_ref().map_or(f64::MAX, |best| best.seconds);
            let best = bests
                .insert(seat.level_name().to_owned(), now)
                .unwrap_or(f64::MAX);
            assert!(now == best || now < best && !was_altered, "seed {seed}");
            records += u32::from(now < best);
        }
        levels.extend(bests.into_keys());
    }
    assert!(records > 10 && levels.len() > 4, "{records} {levels:?}");
}
