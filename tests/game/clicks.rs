//! Clicks on the rows of the menus.

use surefoot::play::{Click, Page};

use crate::harness::{Harness, short_level};
use crate::support::files::Folder;

fn click(harness: &mut Harness, label: &str, is_on_left_arrow: bool) {
    let rows = harness.app.rows(harness.page().unwrap());
    let row = rows.iter().position(|it| it.label.contains(label)).unwrap();
    harness.app.click(Some(Click {
        row,
        is_on_left_arrow,
    }));
}

#[test]
fn a_click_picks_a_row_or_turns_a_setting() {
    let folder = Folder::new();
    let mut harness = Harness::at_title(&folder);
    click(&mut harness, "Settings", false);
    for (is_on_left_arrow, volume) in [(false, 80), (true, 70), (true, 60)] {
        click(&mut harness, "Volume", is_on_left_arrow);
        assert_eq!(harness.app.preferences.volume, volume);
    }
    click(&mut harness, "Back", false);
    click(&mut harness, "Quarry", false);
    assert_eq!((harness.page(), harness.level_name()), (None, "Quarry"));
}

#[test]
fn the_click_that_brings_the_focus_back_does_not_give_up_the_run() {
    let mut harness = Harness::in_level(&Folder::new(), &short_level("A"));
    harness.run("W", 20);
    harness.app.lose_focus();
    click(&mut harness, "Restart", false);
    assert_eq!(harness.page(), Some(Page::Pause));
    click(&mut harness, "Resume", false);
    assert!(harness.page().is_none() && harness.app.session.run.is_racing());
}
