//! Records are never lost, and never stop the game.

use surefoot::cli::Disk;
use surefoot::collision::Point;
use surefoot::level::{BUILT_IN, LevelOrigin, STARTER};
use surefoot::play::{Notices, Record, Saves};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;
use crate::support::scene::level;

fn saves(folder: &Folder) -> Saves {
    Saves::new(Box::new(Disk::within(&folder.path(""))))
}

fn record() -> Record {
    Record {
        level: "A".into(),
        seconds: 12.5,
        coins: 3,
        path: vec![[0, 0, 0], [40, 0, 0], [900, 0, 0]],
        ..Record::default()
    }
}

fn record_file() -> String {
    format!("data/records/{:016x}.toml", level(STARTER).course)
}

fn with_record() -> Folder {
    let folder = Folder::new();
    saves(&folder).offer_record(&level(STARTER), &record(), &mut Notices::default());
    folder
}

#[test]
fn of_two_running_games_the_faster_run_is_kept_whichever_ends_first() {
    for delays in [[0, 60], [60, 0]] {
        let folder = Folder::new();
        let text = short_level("A");
        let launches = [
            Harness::level(&folder, &text),
            Harness::level(&folder, &text),
        ];
        let mut seats = launches.map(|launch| Harness::launch(&folder, launch));
        let mut times = Vec::new();
        for (harness, delay) in seats.iter_mut().zip(delays) {
            harness.hold("S");
            harness.wait(delay);
            harness.run_to_results();
            times.push(harness.app.session.run.run_time());
        }
        assert!((times[0] - times[1]).abs() > 1.0);
        let kept = Harness::in_level(&folder, &text).app.session.best.unwrap();
        assert_eq!(kept.seconds, times[0].min(times[1]));
    }
}

#[test]
fn a_slower_run_adds_its_coins_and_leaves_the_time() {
    let folder = with_record();
    let mut notices = Notices::default();
    let slower = Record {
        seconds: 20.0,
        coins: 5,
        ..record()
    };
    saves(&folder).offer_record(&level(STARTER), &slower, &mut notices);
    let kept = saves(&folder).record(&level(STARTER), &mut notices);
    let expected = Record {
        coins: 5,
        ..record()
    };
    assert_eq!(kept, Some(expected));
}

#[test]
fn an_edit_never_passes_an_old_time_off_as_new() {
    let folder = with_record();
    let edited = level(&STARTER.replace("at = [0, 2, -9]", "at = [0, 2, -8]"));
    let found = saves(&folder).record(&edited, &mut Notices::default());
    assert_eq!(found, None);
}

#[test]
fn a_record_cut_short_anywhere_is_kept_aside_and_reported() {
    let text = with_record().read(&record_file());
    for length in 0..text.trim_end().len() {
        let folder = Folder::new();
        let mut notices = Notices::default();
        folder.write(&record_file(), &text[..length]);
        assert_eq!(saves(&folder).record(&level(STARTER), &mut notices), None);
        let notice: String = notices.texts().collect();
        assert!(
            notice.starts_with(&format!("The record of {}, ", level(STARTER).name))
                && notice.contains("damaged")
                && notice.contains("kept"),
            "{notice}"
        );
        let kept = folder.path(&format!("{}.kept-1", record_file()));
        assert_eq!(std::fs::read_to_string(kept).unwrap(), text[..length]);
    }
}

#[test]
fn a_record_that_cannot_be_written_gets_a_notice() {
    let folder = Folder::new();
    let mut notices = Notices::default();
    // A file where the folder should be stops even an administrator, as permissions would not.
    folder.write("data", "in the way");
    saves(&folder).offer_record(&level(STARTER), &record(), &mut notices);
    assert!(
        notices
            .texts()
            .next()
            .unwrap()
            .starts_with("Could not save")
    );
}

#[test]
fn the_best_runs_ghost_glides_between_samples_and_jumps_at_a_respawn() {
    assert_eq!(record().at(0.025), Some(Point::new(0.2, 0.0, 0.0)));
    assert_eq!(record().at(0.075), Some(Point::new(0.4, 0.0, 0.0)));
    assert_eq!(record().at(0.2), None);
}

#[test]
fn a_record_outlasts_every_edit_that_leaves_the_course_the_same() {
    let text = "name = 'A'
        spawn = { at = [0, 0, 0] }
        goal = { at = [0, 0, -9] }
        box = [{ from = [-9, -1, 9], to = [9, 0, -19], color = 'sand' }]
        part.tree = { cylinder = [{ at = [0, 0, 0], radius = 1, height = 3 }] }
        place = [{ part = 'tree', at = [5, 0, 0] }, { part = 'tree', at = [7, 0, 0], decor = true }]
        ";
    let course = |from: &str, to: &str| {
        assert!(text.contains(from), "{from}");
        level(&text.replace(from, to)).course
    };
    let original = level(text).course;
    for (from, to) in [
        ("'A'", "'B'\npar = 5 # a comment\nlook = { fog = 20 }"),
        ("'A'", "'A'\nsign = [{ at = [1, 0, 1], text = 'Hello' }]"),
        (
            "'A'",
            "'A'\nramp = [{ at = [1, 0, 1], width = 1, length = 1, height = 1, decor = true }]",
        ),
        ("'sand'", "'red', glow = true"),
        (
            "from = [-9, -1, 9], to = [9, 0, -19]",
            "TO = [9.0, -0.0, -19], from = [-9, -1, 9]",
        ),
        ("tree", "oak"),
        ("[7, 0, 0]", "[8, 0, 0]"),
    ] {
        assert_eq!(course(from, to), original, "{to}");
    }
    for (from, to) in [
        ("'A'", "'A'\nplayer = { speed = 8 }"),
        ("'A'", "'A'\nswitching = true"),
        ("'A'", "'A'\ncoin = [{ at = [1, 1, 1] }]"),
        ("'sand'", "'sand', hazard = true"),
        ("[0, 0, -9]", "[0, 0, -8]"),
        ("radius = 1", "radius = 2"),
        ("[5, 0, 0]", "[0, 0, 5]"),
        ("decor = true", "decor = false"),
    ] {
        assert_ne!(course(from, to), original, "{to}");
    }
}

#[test]
fn a_changed_course_of_a_bundled_level_leaves_the_old_record_untouched() {
    let folder = Folder::new();
    let notices = &mut Notices::default();
    let bundled = LevelOrigin::BuiltIn(1).load().unwrap();
    saves(&folder).offer_record(&bundled, &record(), notices);

    let changed = level(&format!(
        "{}\n[[box]]\nat = [0, 0, 0]\nsize = [1, 1, 1]",
        BUILT_IN[1].text
    ));
    assert_eq!(saves(&folder).record(&changed, notices), None);
    let faster = Record {
        seconds: 0.27,
        ..record()
    };
    saves(&folder).offer_record(&changed, &faster, notices);
    assert_eq!(saves(&folder).record(&changed, notices), Some(faster));
    assert_eq!(saves(&folder).record(&bundled, notices), Some(record()));
}

#[test]
fn a_model_counts_for_the_record_unless_it_is_decor() {
    let folder = Folder::new();
    let course = |meshes: &str, size: u32| {
        let triangle = format!("v 9 0 0\nv 9 0 {size}\nv 10 0 0\nf 1 2 3");
        folder.write("model.obj", triangle);
        let path = folder.write("level.toml", format!("{meshes}\n{}", short_level("A")));
        LevelOrigin::File(path).load().unwrap().course
    };
    let decor = "mesh = [{ file = 'model.obj', decor = true }]";
    assert_eq!(course(decor, 1), course("", 1));
    assert_eq!(course(decor, 1), course(decor, 2));
    let both = "mesh = [{ file = 'model.obj', decor = true }, { file = 'model.obj' }]";
    assert_ne!(course(both, 1), course(both, 2));
}
