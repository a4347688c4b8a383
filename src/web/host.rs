//! Starting the game in a page, and doing what the page asks between frames.

use std::sync::mpsc::Receiver;

use serde_json::{Value, json};
use toml::de::DeTable;

use super::bridge::{ask, fetch, tell};
use super::protocol::{Bundled, Errand, Message, Verdict, View};
use super::storage::{PageStore, origin_of};
use crate::controller::Kind;
use crate::game::{Script, write_trace};
use crate::level::{BUILT_IN, Level, STARTER, limits};
use crate::play::{Launch, Machine, Play};
use crate::text::{Source, printable};
use crate::window::Fonts;
use crate::window::canvas::{self, Surroundings};
use crate::window::sound::{Effect, Request, SAMPLE_RATE, Speaker};

/// Opens the title. The page may ask for a level before the first frame is drawn.
pub fn main() {
    let launch = Launch {
        machine: Machine::BROWSER,
        ..Launch::default()
    };
    let play = Play::new(Box::new(PageStore), launch).expect("the lab loads");
    let bundled = BUILT_IN.map(|level| Bundled {
        id: level.name,
        text: level.text,
    });
    let has_depth_textures = ask(&Message::Hello {
        bundled: bundled.into(),
        starter: STARTER,
        level_bytes: limits::LEVEL_BYTES,
        smooth_edges: play.preferences.smooth_edges,
    });
    tell(&Message::Sounds {
        rate: SAMPLE_RATE,
        sounds: Effect::ALL.map(Effect::samples).into(),
    });
    let font = |name| &*fetch(&Message::Font { name }).leak();
    let fonts = Fonts {
        regular: font("regular"),
        bold: font("bold"),
        fixed: font("fixed"),
    };
    let (speaker, sounds) = Speaker::new();
    let host = Host { sounds, told: None };
    canvas::open(play, fonts, speaker, has_depth_textures, host);
}

struct Host {
    sounds: Receiver<Request>,
    /// What the page last heard.
    told: Option<View>,
}

impl Surroundings for Host {
    fn before_frame(&mut self, play: &mut Play) {
        for errand in ask::<Vec<Errand>>(&Message::Errands) {
            let outcome = run(errand, play);
            tell(&Message::Done { outcome });
        }
    }

    fn after_frame(&mut self, play: &Play) {
        for request in self.sounds.try_iter() {
            tell(&match request {
                Request::Play(effect, pitch, loudness) => Message::Play {
                    sound: effect as usize,
                    pitch,
                    loudness,
                },
                Request::Volume(volume) => Message::Volume { volume },
            });
        }
        let view = view_of(play);
        if self.told.as_ref() != Some(&view) {
            tell(&Message::View { view: &view });
            self.told = Some(view);
        }
    }

    fn give_up(&mut self, cause: &str) {
        tell(&Message::Failed { cause });
    }
}

fn view_of(play: &Play) -> View {
    let attempt = &play.visit.attempt;
    View {
        id: play.asked_for().label(),
        name: attempt.level.name.clone(),
        controller: attempt.game().kind().name(),
        is_on_title: play.is_on_title(),
        wants_tab: play.menus.last().is_none_or(|menu| menu.is_listening),
        has_menu: !play.menus.is_empty(),
        text_to_copy: play.text_to_copy(),
        full_screen: play.preferences.full_screen,
    }
}

fn run(errand: Errand, play: &mut Play) -> Value {
    let attempt = &play.visit.attempt;
    match errand {
        Errand::Name { text } => return json!(name_in(&text)),
        Errand::Check => return json!(verdict(play)),
        Errand::Decode { bytes } => {
            return json!(Source::decode("", &bytes).ok().map(|it| it.text));
        }
        Errand::Simulate { script } => return json!(simulate(&attempt.level, script)),
        Errand::Feet => return json!(attempt.game().body.feet().coords.as_slice()),
        Errand::Open { id, controller } => {
            play.go_to(origin_of(&id), controller.as_deref().and_then(kind_named))
        }
        Errand::Title { controller } => {
            play.go_to_title(kind_named(&controller).unwrap_or_default())
        }
        Errand::Edit { id } => play.take_edit(origin_of(&id)),
        Errand::Pause => play.pause(),
    }
    Value::Null
}

fn kind_named(name: &str) -> Option<Kind> {
    Kind::ALL.into_iter().find(|kind| kind.name() == name)
}

/// It is found even in a text that has errors.
fn name_in(text: &str) -> Option<String> {
    let (table, _) = DeTable::parse_recoverable(text);
    let mut entries = table.get_ref().iter();
    let (_, name) = entries.find(|(key, _)| key.get_ref().eq_ignore_ascii_case("name"))?;
    name.get_ref().as_str().map(printable)
}

fn verdict(play: &Play) -> Verdict {
    match play.errors() {
        Some(errors) => Verdict {
            errors: errors.marks.clone(),
            warnings: Vec::new(),
        },
        None => Verdict {
            errors: Vec::new(),
            warnings: play.visit.attempt.level.warnings().marks,
        },
    }
}

/// The trace, or what is wrong with the script.
fn simulate(level: &Level, script: String) -> String {
    let script = match Script::parse(&Source::new("script", script)) {
        Ok(script) => script,
        Err(errors) => return errors.to_string(),
    };
    let mut trace = Vec::new();
    let game = script.start(level, None, None);
    write_trace(&mut trace, level, &script, game, true).expect("memory takes every row");
    String::from_utf8_lossy(&trace).into_owned()
}
