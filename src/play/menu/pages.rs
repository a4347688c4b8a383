//! The rows of each menu. A new entry is a [`Row`] here, and a [`Choice`] that `choices` carries out.

use strum::VariantArray;

use crate::play::action::Action;
use crate::play::key::Key;
use crate::play::level_list::{LevelList, Listing};
use crate::play::medal::Medal;
use crate::play::platform::Platform;
use crate::play::preferences::{Preferences, Setting};
use crate::play::record::clock;

/// It opens the lab from the title, whatever it is bound to in play.
pub(super) const LAB_KEY: Key = Key::L;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Results,
    /// The times and medals of the whole game, after its last level.
    Ending,
    Settings,
    Keys,
    /// The question before every key is reset.
    ResetKeys(Preset),
    /// The question before a run is given up for the next level, or the one before.
    LeaveRun {
        forward: bool,
    },
    /// The main keys, only to be read.
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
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
    /// Go to the next level, or the one before.
    StepLevel {
        forward: bool,
    },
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

pub struct MenuContext<'a> {
    pub preferences: &'a Preferences,
    pub levels: &'a LevelList,
    pub platform: Platform,
    /// Which entry of the level list is being played.
    pub current: Option<usize>,
}

impl Page {
    pub(in crate::play) fn rows(self, context: &MenuContext) -> Vec<Row> {
        let mut rows = match self {
            Self::Title => title(context.levels),
            Self::Pause => pause(),
            Self::Results => results(context),
            Self::Ending => vec![
                Row::new("All levels", Choice::Title),
                Row::new("Back", Choice::Back),
            ],
            Self::Settings => settings(context.preferences),
            Self::Keys => keys(context),
            Self::ResetKeys(preset) => vec![
                Row::new("Keep my keys", Choice::Back),
                Row::new("Reset them", Choice::Reset(preset)),
            ],
            Self::LeaveRun { forward } => leave_run(forward),
            Self::Help => vec![Row::new("Back", Choice::Back)],
        };
        rows.retain(|row| row.choice != Choice::Quit || context.platform.can_quit);
        rows
    }
}

fn title(levels: &LevelList) -> Vec<Row> {
    let level = |label: String, index: usize| {
        Row::new(label, Choice::Play(index)).showing(score(&levels.listings[index]))
    };
    let mut rows = Vec::new();
    for (index, listing) in (1..).zip(levels.campaign()) {
        rows.push(level(format!("{index}   {}", listing.name), index));
    }
    let lab = Row::new("The lab: three controllers", Choice::Play(LevelList::LAB));
    rows.push(lab.showing(format!("press {}", LAB_KEY.label())));
    for (index, listing) in levels
        .listings
        .iter()
        .enumerate()
        .skip(LevelList::FINALE + 1)
    {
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
    let earned = Medal::VARIANTS.iter().filter(|&&medal| listing.has(medal));
    let signs: String = earned.flat_map(|medal| [medal.sign(), ' ']).collect();
    format!("{signs} {}", clock(best.seconds))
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

fn leave_run(forward: bool) -> Vec<Row> {
    let action = if forward {
        Action::NextLevel
    } else {
        Action::PreviousLevel
    };
    vec![
        Row::new("Resume", Choice::Back),
        Row::new(action.label(), Choice::StepLevel { forward }),
    ]
}

fn results(context: &MenuContext) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Some(current) = context.current
        && let Some(next) = context.levels.next(current)
    {
        let label = format!("Next: {}", next.name);
        rows.push(Row::new(label, Choice::Play(current + 1)));
    }
    if context.current == Some(LevelList::FINALE) {
        rows.push(Row::new("Next: the ending", Choice::Open(Page::Ending)));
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

fn keys(context: &MenuContext) -> Vec<Row> {
    let mut rows = Vec::new();
    for &action in Action::VARIANTS {
        let key = context.preferences.keys.label(action);
        rows.push(Row::new(action.label(), Choice::Rebind(action)).showing(key));
    }
    let reset = |label, preset| Row::new(label, Choice::Open(Page::ResetKeys(preset)));
    if context.platform.keys_follow_layout {
        rows.push(reset("Reset for QWERTY", Preset::Qwerty));
        rows.push(reset("Reset for AZERTY", Preset::Azerty));
    } else {
        rows.push(reset("Reset", Preset::Qwerty));
    }
    rows
}
