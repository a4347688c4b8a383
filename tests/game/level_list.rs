//! The list of levels, which is made from summaries and builds no level.

use surefoot::level::{BUILT_IN, LevelOrigin, STARTER, Summary};
use surefoot::play::{Medal, Page, hundredths, par_verdict};

use crate::harness::{Harness, short_level};
use crate::support::files::{Folder, in_repo};

/// Solids and coins in every form that TOML has for them, and text that only looks like a solid.
const EVERY_FORM: &str = r#"Name = "Every form"
about = """
[[box]]
box = ["""
par = 12.5
spawn.at = [0, 0, 0]
"BOX" = [
  { at = [0, -1, 0], size = [9, 1, 9] }, # ]
]
part.a.hull = [{ points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] }]
part.a.coin = [{ at = [0, 1, 0], repeat = { count = 3, offset = [1, 0, 0] } }]
[[ramp]]
at = [0, 0, 0]
width = 1
length = 2
height = 1
[ramp.repeat]
count = 2
offset = [2, 0, 0]
[[coin]]
at = [1, 1, 1]
[part.box]
place = [{ part = "a", repeat = { count = 2, offset = [0, 0, 2] } }]
mesh = [{ file = "porch.obj" }]
[[ part . only_solids . box ]]
at = [0, 0, 0]
size = [1, 1, 1]
[[place]]
part = "only_solids"
[[place]]
part = "box"
[[mesh]]
file = "hall.map"
"#;

#[test]
fn a_summary_agrees_with_the_loaded_level() {
    let folder = Folder::with_samples();
    folder.write("starter.toml", STARTER);
    let every_form = LevelOrigin::File(folder.write("every-form.toml", EVERY_FORM));
    assert_eq!(every_form.summary().unwrap().coins, 7);
    let mut origins = LevelOrigin::in_folder(&folder.path(""));
    origins.extend(LevelOrigin::in_folder(&in_repo("tests/release-1")));
    origins.extend((0..BUILT_IN.len()).map(LevelOrigin::BuiltIn));
    origins.push(LevelOrigin::File(folder.path("porch.obj")));
    for origin in origins {
        let loaded = Summary::from(&origin.load().unwrap());
        assert_eq!(origin.summary(), Some(loaded), "{origin:?}");
    }
}

#[test]
fn neither_the_title_nor_a_finish_builds_the_other_levels() {
    let crates =
        "\ncylinder = [{ at = [0, 0, 9], radius = 1, height = 1, repeat = { count = 20000 } }]";
    let [without, with] = ["", crates].map(|more| {
        let folder = Folder::new();
        folder.write("levels/a.toml", short_level("Short"));
        let other = LevelOrigin::File(folder.write("levels/b.toml", short_level("Next") + more));
        let memory = allocation_counter::measure(|| {
            // The list does this on another thread, which is not counted.
            other.summary();
            let mut harness = Harness::at_title(&folder);
            harness.pick("Short");
            harness.run_to_results();
            assert_eq!(harness.app.rows(Page::Results)[0].label, "Next: Next");
        });
        memory.bytes_max
    });
    assert!(with < without + without / 2, "{with} and {without} bytes");
}

#[test]
fn a_level_with_a_typo_is_listed_by_its_name() {
    for text in [
        short_level("Keep") + "\noops",
        short_level("Keep").replace("width = 40", "width = "),
        short_level("Keep").replace("spawn", "spwan"),
        short_level("Keep").replace("'Keep'", "'Keep"),
        short_level("Keep").replace("'Keep'", "Keep"),
    ] {
        let folder = Folder::new();
        folder.write("levels/draft-4.toml", &text);
        let rows = Harness::at_title(&folder).app.rows(Page::Title);
        assert_eq!(rows[BUILT_IN.len()].label, "◆  Keep", "{text}");
    }
}

#[test]
fn the_title_counts_the_coins_of_a_level_without_a_par() {
    let folder = Folder::new();
    let coins = "\ncoin = [{ at = [0, 1, -1] }, { at = [9, 1, 9] }]";
    folder.write("levels/a.toml", short_level("Mine") + coins);
    let mut harness = Harness::at_title(&folder);
    assert_eq!(
        harness.app.levels.listings[BUILT_IN.len()].targets(),
        "● 0/2 coins"
    );
    harness.pick("Mine");
    harness.run_to_results();
    assert_eq!(
        harness.app.levels.listings[BUILT_IN.len()].targets(),
        "● 1/2 coins"
    );
}

#[test]
fn a_time_that_is_shown_as_the_par_meets_it() {
    assert_eq!(par_verdict(1.274, 1.27), "★ 0:01.27, matched");
    assert_eq!(par_verdict(1.276, 1.274), "0:01.27, missed by 0.01 s");
    assert_eq!(par_verdict(1.264, 1.266), "★ 0:01.27, beaten by 0.01 s");

    let mut first = Harness::in_level(&Folder::new(), &short_level("A"));
    first.run_to_results();
    let time = first.app.session.run.run_time();
    let par = time - 0.001;
    assert_eq!(hundredths(par), hundredths(time));
    let folder = Folder::new();
    let text = format!("par = {par}\nfast_par = {par}\n{}", short_level("A"));
    let mut harness = Harness::in_level(&folder, &text);
    harness.run_to_results();
    let listing = &harness.app.levels.listings[BUILT_IN.len()];
    assert!(listing.has(Medal::Par) && listing.has(Medal::FastRoute));
}
