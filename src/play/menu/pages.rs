//! The rows of each menu. A new entry is a [`Row`] here, and a [`Choice`] that `choices` carries out.

use crate::play::action::Action;
use crate::play::platform::Machine;
use crate::play::preferences::{Preferences, Setting};
use crate::play::record::clock;
use crate::play::shelf::{Listing, Shelf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Results,
    Settings,
    Keys,
    /// The question before every key is reset.
    ResetKeys(Preset),
    /// The same, only to be read.
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// Plays this entry of the shelf.
    Play(usize),
    Open(Page),
    Back,
    Respawn,
    Restart,
    Title,
    Quit,
    Change(&'static Setting),
    Rebind(Action),
    Reset(Preset),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Qwerty,
    Azerty,
}

pub struct Row {
    pub label: String,
    pub value: String,
    pub choice: Choice,
}

impl Row {
    fn new(label: impl Into<String>, choice: Choice) -> Self {
        Self {
            label: label.into(),
            value: String::new(),
            choice,
        }
    }

    fn showing(mut self, value: impl Into<String>) -> Self {
        self.value = value.into();
        self
    }
}

pub struct Facts<'a> {
    pub preferences: &'a Preferences,
    pub shelf: &'a Shelf,
    pub machine: Machine,
    /// Which entry of the shelf is being played.
    pub current: Option<usize>,
}

impl Page {
    pub(in crate::play) fn rows(self, facts: &Facts) -> Vec<Row> {
        let mut rows = match self {
            Self::Title => title(facts.shelf),
            Self::Pause => pause(),
            Self::Results => results(facts),
            Self::Settings => settings(facts.preferences),
            Self::Keys => keys(facts),
            Self::ResetKeys(preset) => vec![
                Row::new("Keep my keys", Choice::Back),
                Row::new("Reset them", Choice::Reset(preset)),
            ],
            Self::Help => vec![Row::new("Back", Choice::Back)],
        };
        rows.retain(|row| row.choice != Choice::Quit || facts.machine.can_quit);
        rows
    }
}

fn title(shelf: &Shelf) -> Vec<Row> {
    let level = |label: String, index: usize| {
        Row::new(label, Choice::Play(index)).showing(score(&shelf.listings[index]))
    };
    let mut rows = Vec::new();
    for (index, listing) in (1..).zip(shelf.campaign()) {
        rows.push(level(format!("{index}   {}", listing.name), index));
    }
    rows.push(Row::new("The lab: three controllers", Choice::Play(Shelf::LAB)).showing("press L"));
    for (index, listing) in shelf.listings.iter().enumerate().skip(Shelf::FINALE + 1) {
        rows.push(level(format!("◆  {}", listing.name), index));
    }
    rows.push(Row::new("Settings", Choice::Open(Page::Settings)));
    rows.push(Row::new("Quit", Choice::Quit));
    rows
}

fn score(listing: &Listing) -> String {
    let Some(best) = &listing.best else {
        return String::new();
    };
    let mark = |is_earned: bool, mark: &'static str| if is_earned { mark } else { "" };
    let par = mark(listing.is_under_par(), "★ ");
    let coins = mark(listing.has_all_coins(), "● ");
    let fast = mark(listing.is_fast(), "▶ ");
    format!("{par}{coins}{fast} {}", clock(best.seconds))
}

fn pause() -> Vec<Row> {
    vec![
        Row::new("Resume", Choice::Back),
        Row::new("Back to the checkpoint", Choice::Respawn),
        Row::new("Restart the run", Choice::Restart),
        Row::new("Settings", Choice::Open(Page::Settings)),
        Row::new("All levels", Choice::Title),
        Row::new("Quit", Choice::Quit),
    ]
}

fn results(facts: &Facts) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Some(current) = facts.current
        && let Some(next) = facts.shelf.next(current)
    {
        let label = format!("Next: {}", next.name);
        rows.push(Row::new(label, Choice::Play(current + 1)));
    }
    rows.push(Row::new("Run it again", Choice::Restart));
    rows.push(Row::new("Look around", Choice::Back));
    rows.push(Row::new("All levels", Choice::Title));
    rows
}

fn settings(preferences: &Preferences) -> Vec<Row> {
    let mut rows = Vec::new();
    for setting in Setting::ALL {
        let value = format!("‹ {} ›", setting.shown(preferences));
        rows.push(Row::new(setting.label, Choice::Change(setting)).showing(value));
    }
    rows.push(Row::new("Keys", Choice::Open(Page::Keys)));
    rows.push(Row::new("Back", Choice::Back));
    rows
}

fn keys(facts: &Facts) -> Vec<Row> {
    let mut rows = Vec::new();
    for &action in Action::ALL {
        let key = facts.preferences.keys.label(action);
        rows.push(Row::new(action.label(), Choice::Rebind(action)).showing(key));
    }
    let reset = |label, preset| Row::new(label, Choice::Open(Page::ResetKeys(preset)));
    if facts.machine.keys_follow_layout {
        rows.push(reset("Reset for QWERTY", Preset::Qwerty));
        rows.push(reset("Reset for AZERTY", Preset::Azerty));
    } else {
        rows.push(reset("Reset", Preset::Qwerty));
    }
    rows
}
