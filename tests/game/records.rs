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
    format!("data/records/{:016x}.toml", level(STARTER).fingerprint)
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
fn the_text_of_each_bundled_level_is_accounted_for() {
    for (index, bundled) in BUILT_IN.iter().enumerate() {
        let fingerprint = LevelOrigin::BuiltIn(index).load().unwrap().fingerprint;
        assert!(
            bundled.same_course.contains(&fingerprint),
            "{} has changed. In src/level/built_in.rs, add {fingerprint:#018x} to its list if the course is the same, and \
             else make that the whole list",
            bundled.name
        );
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
fn a_record_of_releases_1_and_2_shows_for_the_bundled_level_and_for_their_exports() {
    // Both filed Clockwork's under this name.
    let folder = Folder::new();
    let text = "format = 1\nlevel = 'Clockwork'\nseconds = 42.5\ncoins = 3\npath = [[0, 0, 0]]";
    folder.write("data/records/ecb41de8800f1a6d.toml", text);
    let exports = [
        "tests/release-1/clockwork.toml",
        "tests/release-2/clockwork.toml",
    ];
    let exports = exports.map(|path| LevelOrigin::File(path.into()));
    for origin in exports.into_iter().chain([LevelOrigin::BuiltIn(6)]) {
        let best = saves(&folder).record(&origin.load().unwrap(), &mut Notices::default());
        assert_eq!(best.map(|best| best.seconds), Some(42.5), "{origin:?}");
    }
}
