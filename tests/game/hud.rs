//! The HUD, the signs and the menus match the state of the game, whatever keys are pressed.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;
use surefoot::collision::flat;
use surefoot::controller::{Kind, Probe};
use surefoot::game::Fix;
use surefoot::level::LevelOrigin;
use surefoot::play::{
    Action, Aid, AppEvent, Bindings, Choice, Key, LaunchOptions, Page, Platform, Unranked,
};
use surefoot::window::{controller_caption, space_needed, text_scale};

use crate::harness::{Harness, short_level};
use crate::support::dice::Dice;
use crate::support::files::Folder;

fn run(harness: &mut Harness, keys: &str, frames: usize) {
    harness.hold(keys);
    harness.wait(frames);
    harness.hold("");
}

/// Whether there are probes, and the first sweep starts within a tick's travel of the body.
fn probes_are_the_bodys(harness: &Harness) -> bool {
    let first = harness
        .app
        .session
        .run
        .probes
        .iter()
        .find_map(|probe| match probe {
            Probe::Sweep { from, .. } => Some(*from),
            _ => None,
        });
    first.is_some_and(|from| flat(from - harness.feet()).norm() < 0.2)
}

#[test]
fn a_rewind_keeps_the_controller_and_the_corrections_and_the_recording_replays() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.record(&folder);
    harness.tap("1");
    run(&mut harness, "W", 60);
    harness.tap("Tab F5 Enter F5");
    let fixes = |harness: &Harness| {
        let game = harness.app.session.run.game();
        let on = Fix::VARIANTS.iter().filter(|&&fix| game.has_fix(fix));
        on.collect::<Vec<_>>()
    };
    let chosen = fixes(&harness);
    assert!(chosen.len() < Fix::VARIANTS.len());
    run(&mut harness, "B", 25);
    assert!(harness.feet().z > -1.5);
    assert_eq!(harness.app.session.run.game().kind(), Kind::Corrected);
    assert_eq!(fixes(&harness), chosen);
    run(&mut harness, "W", 20);
    harness.app.session.run.outputs.flush();
    assert_eq!(
        folder.simulate("level.toml", "recording"),
        folder.read("trace")
    );
}

#[test]
fn the_probes_are_those_of_the_body_that_is_shown() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    run(&mut harness, "S", 60);
    harness.tap("P F3");
    assert!(probes_are_the_bodys(&harness));
    run(&mut harness, "B", 10);
    assert!(probes_are_the_bodys(&harness));
    harness.tap("R");
    assert!(probes_are_the_bodys(&harness));
}

#[test]
fn a_run_that_has_not_begun_cannot_be_voided() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.tap("Tab");
    assert!(harness.app.session.run.unranked.is_some());
    harness.tap("Tab F3 F3");
    folder.write("level.toml", short_level("B"));
    harness.until("the edit", |harness| harness.level_name() == "B");
    harness.run_to_results();
    assert!(harness.app.session.best.is_some());
}

#[test]
fn the_key_that_picked_a_row_does_nothing_until_it_is_pressed_again() {
    let folder = Folder::new();
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    harness.tap("Escape");
    harness.hold("Space");
    harness.tap("Space");
    harness.wait(10);
    assert_eq!(harness.page(), None);
    assert!(harness.feet().y < 0.02 && !harness.app.session.run.is_racing());
    harness.hold("");
    run(&mut harness, "Space", 10);
    assert!(harness.feet().y > 0.5);
}

fn in_the_lab(folder: &Folder) -> Harness {
    let launch = LaunchOptions {
        origins: vec![LevelOrigin::BuiltIn(0)],
        ..LaunchOptions::default()
    };
    Harness::launch(folder, launch)
}

fn sign_text(harness: &Harness) -> &str {
    let session = &harness.app.session;
    let sign = session.reading.sign;
    sign.map_or("", |index| &session.run.level.signs[index].text)
}

fn rebind(harness: &mut Harness, action: &str, key: &str) {
    harness.tap("Escape");
    for row in ["Settings", "Keys", action] {
        harness.pick(row);
    }
    harness.tap(key);
    harness.tap("Escape Escape Escape");
}

#[test]
fn the_first_lesson_is_read_at_the_start_and_stays_up_on_the_ramp() {
    let folder = Folder::new();
    let mut harness = in_the_lab(&folder);
    harness.wait(1);
    harness.hold("W");
    while harness.feet().y < 3.0 {
        assert!(sign_text(&harness).contains("let go of the key halfway"));
        harness.wait(1);
    }
    harness.hold("");
    harness.wait(600);
    assert_eq!(sign_text(&harness), "");
}

#[test]
fn the_stairs_right_edge_leads_to_the_top_flag() {
    let folder = Folder::new();
    let mut harness = in_the_lab(&folder);
    run(&mut harness, "D", 51);
    assert!(harness.feet().x > 8.45);
    run(&mut harness, "W", 85);
    harness.tap("R");
    assert!(harness.feet().y > 2.9);
}

#[test]
fn a_double_tap_on_the_title_only_picks_the_level() {
    let folder = Folder::new();
    let mut harness = Harness::at_title(&folder);
    harness.tap("1");
    harness.wait(15);
    harness.tap("1");
    assert_eq!(harness.level_name(), "Terraces");
    assert_eq!(harness.app.session.run.game().kind(), Kind::Corrected);
    harness.wait(60);
    harness.tap("1");
    assert_eq!(harness.app.session.run.game().kind(), Kind::Naive);
}

#[test]
fn a_jump_does_not_skip_the_results_whatever_its_key() {
    for (jump, select) in [("Space", "Enter"), ("Enter", "Space")] {
        let folder = Folder::new();
        let mut harness = Harness::in_level(&folder, &short_level("A"));
        rebind(&mut harness, "Jump", jump);
        harness.run_to_results();
        harness.tap(jump);
        assert_eq!(harness.page(), Some(Page::Results));
        let named = harness.app.menus[0].select_key(&harness.app.preferences.keys);
        assert_eq!(named.label(), select);
        harness.tap(select);
        assert_eq!(harness.page(), None);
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
        let level = LevelOrigin::BuiltIn(index).load().unwrap();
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
    let mut harness = Harness::in_level(&folder, &short_level("A"));
    run(&mut harness, "S", 5);
    harness.tap("F4");
    assert!(!harness.app.needs_restart());
    harness.tap("F4");
    assert!(harness.app.needs_restart());
    harness.tap("Backspace");
    assert_eq!(harness.app.session.run.unranked, None);
}

#[test]
fn a_spawn_inside_the_goal_says_that_it_sets_no_record() {
    let folder = Folder::new();
    let text = short_level("A").replace("[0, 2, -8]", "[0, 0, 0]");
    let mut harness = Harness::in_level(&folder, &text);
    harness.wait(120);
    assert_eq!(harness.page(), Some(Page::Results));
    assert_eq!(harness.app.session.run.unranked, Some(Unranked::NoKey));
    assert_eq!(harness.app.session.best, None);
}

#[test]
fn a_reset_asks_first_and_starts_like_any_change_from_what_is_stored() {
    let folder = Folder::new();
    let [mut harness, mut other] = [(); 2].map(|()| Harness::at_title(&folder));
    harness.pick("Settings");
    other.tap("L");
    rebind(&mut other, "Jump", "J");
    other.tap("Escape");
    other.pick("Settings");
    other.tap("Left Left");

    harness.pick("Keys");
    harness.tap("Up Enter Enter");
    assert!(folder.read("config/settings.toml").contains("\"J\""));
    harness.pick("QWERTY");
    harness.pick("Reset them");
    assert_eq!(
        Harness::at_title(&folder).app.preferences.keys,
        Bindings::default()
    );

    other.tap("Left");
    harness.tap("Escape");
    harness.point_at("Volume");
    harness.tap("Left");
    assert_eq!(harness.app.preferences.volume, 30);
}

#[test]
fn a_key_that_a_browser_keeps_is_bound_only_on_a_desktop() {
    for (platform, walk) in [
        (Platform::BROWSER, "Shift"),
        (Platform::default(), "LeftControl"),
    ] {
        let folder = Folder::new();
        let launch = LaunchOptions {
            platform,
            ..Harness::level(&folder, &short_level("A"))
        };
        let mut harness = Harness::launch(&folder, launch);
        rebind(&mut harness, "Walk", "LeftControl");
        assert_eq!(harness.app.preferences.keys.label(Action::Walk), walk);
    }
}

#[test]
fn text_keeps_three_quarters_of_its_size_in_a_small_page() {
    let folder = Folder::new();
    for harness in [Harness::at_title(&folder), in_the_lab(&folder)] {
        assert_eq!(text_scale([640.0, 320.0], space_needed(&harness.app)), 0.75);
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
        let mut harness = Harness::at_title(&folder);
        harness.point_at("◆  A");
        let mut bests = BTreeMap::new();
        let mut chosen = Kind::Corrected;
        // Whether the body has been moved by an altered game since the run began.
        let mut was_altered = false;
        for _ in 0..60 {
            let key = dice.pick(&keys);
            let was_playing = harness.page().is_none();
            let picked = harness.app.menus.last();
            let picked = picked.map(|menu| harness.app.rows(menu.page)[menu.chosen].choice);
            let is_restart = match (key, harness.page()) {
                ("Backspace", None | Some(Page::Pause | Page::Results)) => true,
                ("Space", Some(Page::Results)) => false,
                ("Enter" | "Space", _) => picked == Some(Choice::Restart),
                _ => false,
            };
            harness.tap(key);
            let is_new_level =
                std::mem::take(&mut harness.app.notices.events).contains(&AppEvent::LevelOpened);
            if is_restart && harness.app.session.run.level.goal.is_some() {
                chosen = Kind::Corrected;
            } else if was_playing {
                chosen = controller_asked_for(key, chosen).unwrap_or(chosen);
            } else if is_new_level && !matches!(picked, Some(Choice::StepLevel { .. })) {
                chosen = Kind::Corrected;
            }
            if harness.app.session.demonstration.is_some() {
                harness.tap("Escape");
            }
            was_altered &= harness.app.session.run.run_time() > 0.0;
            harness.hold(dice.pick(&["W", "W", "W", "", "S", "B"]));
            harness.wait(dice.pick(&[1, 45, 90]));
            harness.hold("");

            let session = &harness.app.session;
            let game = session.run.game();
            let is_tuned = game.is_tuned(&session.run.level);
            let (shown, _) = controller_caption(&session.run);
            assert_eq!(game.kind(), chosen, "seed {seed}");
            assert_eq!(shown.trim_end_matches('*').to_lowercase(), chosen.name());
            assert_eq!(shown.ends_with('*'), is_tuned && chosen == Kind::Corrected);
            assert_eq!(
                session.run.probes.is_empty(),
                !session.aids.has(Aid::Probes)
            );
            assert!(
                !session.aids.has(Aid::Probes) || probes_are_the_bodys(&harness),
                "seed {seed}"
            );

            let is_altered = chosen != Kind::Corrected || is_tuned || session.aids.has_any_help();
            was_altered |= is_altered && session.run.run_time() > 0.0;
            let now = session.best.as_ref().map_or(f64::MAX, |best| best.seconds);
            let best = bests
                .insert(harness.level_name().to_owned(), now)
                .unwrap_or(f64::MAX);
            assert!(now == best || now < best && !was_altered, "seed {seed}");
            records += u32::from(now < best);
        }
        levels.extend(bests.into_keys());
    }
    assert!(records > 10 && levels.len() > 4, "{records} {levels:?}");
}
