//! The title, the pause menu, the results and the settings. Each is a list of rows, worked by the keyboard.

mod draw;

use macroquad::input::KeyCode;

use super::keys::{ACTIONS, Action, Bindings};
use super::saves::{Quality, Settings};
use super::ui::clock;
use crate::level::BUILT_IN;

/// A screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Pause,
    Results,
    Settings,
    Keys,
    Help,
}

/// What a row does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Plays this entry of [`BUILT_IN`].
    Play(usize),
    Open(Page),
    Back,
    Respawn,
    Restart,
    Title,
    Quit,
    Change(Setting),
    Rebind(Action),
    Layout {
        azerty: bool,
    },
}

/// A row of the settings page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume,
    CameraSpeed,
    InvertOrbit,
    InvertTilt,
    FullScreen,
    Quality,
    SmoothEdges,
    ReducedMotion,
    RaceBest,
}

/// What the level list says about one level.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub name: String,
    pub about: String,
    pub par: Option<f64>,
    pub coins: usize,
    /// The best time and the most coins.
    pub best: Option<(f64, usize)>,
}

/// What the menus need to know.
pub struct Context<'a> {
    pub settings: &'a Settings,
    /// In the order of [`BUILT_IN`].
    pub listings: &'a [Listing],
    /// Which of them is being played.
    pub current: Option<usize>,
}

struct Row {
    label: String,
    value: String,
    choice: Choice,
}

/// One open screen.
pub struct Menu {
    pub page: Page,
    chosen: usize,
    /// Whether the next key is to be bound to the chosen action.
    listening: bool,
}

/// What a key did in a menu.
pub enum Outcome {
    Nothing,
    Moved,
    /// A row was picked, or turned up (1) or down (-1).
    Picked(Choice, i32),
    Bound(Action, KeyCode),
}

impl Menu {
    pub fn new(page: Page) -> Self {
        Self {
            page,
            chosen: 0,
            listening: false,
        }
    }

    /// The title, with this entry of [`BUILT_IN`] chosen.
    pub fn title(level: usize) -> Self {
        Self {
            chosen: (level + BUILT_IN.len() - 1) % BUILT_IN.len(),
            ..Self::new(Page::Title)
        }
    }

    /// What the chosen row does.
    pub fn choice(&self, context: &Context) -> Choice {
        self.rows(context)[self.chosen].choice
    }

    pub fn press(&mut self, key: KeyCode, repeat: bool, context: &Context) -> Outcome {
        let count = self.rows(context).len();
        let choice = self.choice(context);
        if let (true, Choice::Rebind(action)) = (self.listening, choice) {
            self.listening = repeat;
            return if repeat || key == KeyCode::Escape {
                Outcome::Nothing
            } else {
                Outcome::Bound(action, key)
            };
        }
        let action = context.settings.keys.action(key);
        let is_setting = matches!(choice, Choice::Change(_));
        // The arrows work here whatever they are bound to, so that no binding can lock the player out.
        let is_arrow = [
            KeyCode::Up,
            KeyCode::Down,
            KeyCode::Left,
            KeyCode::Right,
            KeyCode::Enter,
        ]
        .contains(&key);
        let is =
            |arrow: KeyCode, bound: Action| key == arrow || (!is_arrow && action == Some(bound));
        // A player who is still running when the results appear must not pick a row by accident.
        let is_steering = self.page == Page::Results && (repeat || !is_arrow);
        match key {
            _ if is(KeyCode::Up, Action::Forward) && !is_steering => {
                self.chosen = (self.chosen + count - 1) % count
            }
            _ if is(KeyCode::Down, Action::Back) && !is_steering => {
                self.chosen = (self.chosen + 1) % count
            }
            _ if is(KeyCode::Left, Action::Left) && is_setting => {
                return Outcome::Picked(choice, -1);
            }
            _ if is(KeyCode::Right, Action::Right) && is_setting => {
                return Outcome::Picked(choice, 1);
            }
            _ if repeat => return Outcome::Nothing,
            KeyCode::Enter | KeyCode::KpEnter | KeyCode::Space
                if key != KeyCode::Space || self.page != Page::Results =>
            {
                self.listening = matches!(choice, Choice::Rebind(_));
                return Outcome::Picked(choice, 1);
            }
            KeyCode::L if self.page == Page::Title => return Outcome::Picked(Choice::Play(0), 1),
            KeyCode::Escape if self.page == Page::Title => self.chosen = count - 1,
            KeyCode::Escape => return Outcome::Picked(Choice::Back, 1),
            _ if action == Some(Action::Help) => {
                return Outcome::Picked(
                    if self.page == Page::Help {
                        Choice::Back
                    } else {
                        Choice::Open(Page::Help)
                    },
                    1,
                );
            }
            _ if action == Some(Action::Restart)
                && matches!(self.page, Page::Pause | Page::Results) =>
            {
                return Outcome::Picked(Choice::Restart, 1);
            }
            _ => return Outcome::Nothing,
        }
        Outcome::Moved
    }

    fn rows(&self, context: &Context) -> Vec<Row> {
        let row = |label: &str, choice| Row {
            label: label.into(),
            value: String::new(),
            choice,
        };
        let settings = row("Settings", Choice::Open(Page::Settings));
        let back = row("Back", Choice::Back);
        let levels = row("All levels", Choice::Title);
        match self.page {
            Page::Title => {
                let courses = context
                    .listings
                    .iter()
                    .enumerate()
                    .skip(1)
                    .map(|(index, listing)| listing.row(index));
                let lab = Row {
                    value: "press L".into(),
                    ..row("The lab: three controllers", Choice::Play(0))
                };
                courses
                    .chain([lab, settings, row("Quit", Choice::Quit)])
                    .collect()
            }
            Page::Pause => vec![
                row("Resume", Choice::Back),
                row("Back to the checkpoint", Choice::Respawn),
                row("Restart the run", Choice::Restart),
                settings,
                levels,
                row("Quit", Choice::Quit),
            ],
            Page::Results => {
                let next = context
                    .current
                    .map(|index| index + 1)
                    .filter(|&index| index < context.listings.len());
                let next = next.map(|index| {
                    row(
                        &format!("Next: {}", context.listings[index].name),
                        Choice::Play(index),
                    )
                });
                next.into_iter()
                    .chain([
                        row("Run it again", Choice::Restart),
                        row("Look around", Choice::Back),
                        levels,
                    ])
                    .collect()
            }
            Page::Settings => Setting::ALL
                .map(|it| it.row(context.settings))
                .into_iter()
                .chain([row("Keys", Choice::Open(Page::Keys)), back])
                .collect(),
            Page::Keys => {
                let key = |&(action, _, label): &(Action, KeyCode, &str)| Row {
                    value: context.settings.keys.label(action),
                    ..row(label, Choice::Rebind(action))
                };
                let layouts = [
                    row("Reset for QWERTY", Choice::Layout { azerty: false }),
                    row("Reset for AZERTY", Choice::Layout { azerty: true }),
                ];
                layouts
                    .into_iter()
                    .chain(ACTIONS.iter().map(key))
                    .chain([back])
                    .collect()
            }
            Page::Help => vec![back],
        }
    }
}

impl Listing {
    fn row(&self, index: usize) -> Row {
        let value = self.best.map_or(String::new(), |(seconds, coins)| {
            let star = if self.par.is_some_and(|par| seconds <= par) {
                "★ "
            } else {
                ""
            };
            format!("{star}{}   ● {coins}/{}", clock(seconds), self.coins)
        });
        Row {
            label: format!("{index}   {}", self.name),
            value,
            choice: Choice::Play(index),
        }
    }
}

impl Setting {
    const ALL: [Self; 9] = [
        Self::Volume,
        Self::CameraSpeed,
        Self::InvertOrbit,
        Self::InvertTilt,
        Self::FullScreen,
        Self::Quality,
        Self::SmoothEdges,
        Self::ReducedMotion,
        Self::RaceBest,
    ];

    fn row(self, settings: &Settings) -> Row {
        let switch = |on: bool| if on { "On" } else { "Off" }.to_owned();
        let (label, value) = match self {
            Self::Volume => ("Volume", format!("{}%", settings.volume)),
            Self::CameraSpeed => ("Camera speed", format!("{}%", settings.camera_speed)),
            Self::InvertOrbit => ("Invert left and right", switch(settings.invert_orbit)),
            Self::InvertTilt => ("Invert up and down", switch(settings.invert_tilt)),
            Self::FullScreen => ("Full screen", switch(settings.full_screen)),
            Self::Quality => ("Shadows and detail", format!("{:?}", settings.quality)),
            Self::SmoothEdges => (
                "Smooth edges (from the next start)",
                switch(settings.smooth_edges),
            ),
            Self::ReducedMotion => ("Reduced motion", switch(settings.reduced_motion)),
            Self::RaceBest => ("Race a ghost of the best run", switch(settings.race_best)),
        };
        Row {
            label: label.into(),
            value: format!("‹ {value} ›"),
            choice: Choice::Change(self),
        }
    }

    /// Turns the setting up (1) or down (-1).
    pub fn turn(self, settings: &mut Settings, by: i32) {
        let [slowest, fastest] = Settings::CAMERA_SPEEDS;
        match self {
            Self::Volume => {
                settings.volume = settings.volume.saturating_add_signed(10 * by).min(100)
            }
            Self::CameraSpeed => {
                settings.camera_speed = settings
                    .camera_speed
                    .saturating_add_signed(10 * by)
                    .clamp(slowest, fastest)
            }
            Self::InvertOrbit => settings.invert_orbit ^= true,
            Self::InvertTilt => settings.invert_tilt ^= true,
            Self::FullScreen => settings.full_screen ^= true,
            Self::Quality => {
                settings.quality =
                    Quality::ALL[(settings.quality as i32 + by).rem_euclid(4) as usize]
            }
            Self::SmoothEdges => settings.smooth_edges ^= true,
            Self::ReducedMotion => settings.reduced_motion ^= true,
            Self::RaceBest => settings.race_best ^= true,
        }
    }
}

/// The bindings that a [`Choice::Layout`] stands for.
pub fn layout(azerty: bool) -> Bindings {
    if azerty {
        Bindings::azerty()
    } else {
        Bindings::default()
    }
}
