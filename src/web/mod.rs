//! The game in a browser.
//!
//! `bridge` is the only connection to the page, and `protocol` defines the messages on it.
//! `storage` keeps files in the page. This file handles the page's requests between frames. The
//! page's script is in `page`, and `build` makes the site.

mod bridge;
mod protocol;
mod storage;

use std::sync::mpsc::Receiver;

use serde_json::{Value, json};

use crate::controller::Kind;
use crate::game::{Script, write_trace};
use crate::level::{BUILT_IN, Level, STARTER, limits, name_in};
use crate::play::{App, Graphics, LaunchOptions, Platform};
use crate::text::Source;
use crate::window::Fonts;
use crate::window::canvas::{self, PageHooks};
use crate::window::sound::{Effect, Request, SAMPLE_RATE, Speaker};
use bridge::{ask, send};
use protocol::{Bundled, Marks, Message, PageRequest, View};
use storage::{PageStore, origin_of};

/// Opens the title. The page may ask for a level before the first frame is drawn.
pub fn main() {
    let launch = LaunchOptions {
        platform: Platform::BROWSER,
        ..LaunchOptions::default()
    };
    let mut app = App::new(Box::new(PageStore), launch).expect("the lab loads");
    app.set_graphics(Graphics::of(&ask::<String>(&Message::Renderer)));
    let bundled = BUILT_IN.map(|level| Bundled {
        id: level.name,
        text: level.text,
    });
    let has_depth_textures = ask(&Message::Hello {
        bundled: bundled.into(),
        starter: STARTER,
        level_bytes: limits::LEVEL_BYTES,
        smooth_edges: app.preferences.smooth_edges,
    });
    send(&Message::Sounds {
        rate: SAMPLE_RATE,
        sounds: Effect::all_samples(),
    });
    let font = |name| &*send(&Message::Font { name }).leak();
    let fonts = Fonts {
        regular: font("regular"),
        bold: font("bold"),
        fixed: font("fixed"),
    };
    let (speaker, sounds) = Speaker::new();
    let host = Host {
        sounds,
        told: None,
        smooth_edges: app.preferences.smooth_edges,
    };
    canvas::open(app, fonts, speaker, has_depth_textures, host);
}

struct Host {
    sounds: Receiver<Request>,
    /// What the page last heard.
    told: Option<View>,
    /// That setting in the last frame. A canvas keeps the antialiasing that it was made with.
    smooth_edges: bool,
}

impl PageHooks for Host {
    fn before_frame(&mut self, app: &mut App) {
        for request in ask::<Vec<PageRequest>>(&Message::Requests) {
            let outcome = answer(request, app);
            send(&Message::Done { outcome });
        }
        if self.smooth_edges != app.preferences.smooth_edges {
            self.smooth_edges = app.preferences.smooth_edges;
            app.notices.show("Edges change when the page is reloaded.");
        }
    }

    fn after_frame(&mut self, app: &App) {
        for request in self.sounds.try_iter() {
            send(&match request {
                Request::Play(effect, pitch, loudness) => Message::Play {
                    sound: effect as usize,
                    pitch,
                    loudness,
                },
                Request::Volume(volume) => Message::Volume { volume },
            });
        }
        let view = view_of(app);
        if self.told.as_ref() != Some(&view) {
            send(&Message::View { view: &view });
            self.told = Some(view);
        }
    }

    fn give_up(&mut self, cause: &str) {
        send(&Message::Failed { cause });
    }
}

fn view_of(app: &App) -> View {
    let run = &app.session.run;
    let texts = app.texts_to_copy().into_iter();
    View {
        id: app.asked_for().label(),
        name: run.level.name.clone(),
        controller: run.game().kind().name(),
        is_on_title: app.is_on_title(),
        wants_tab: app.menus.last().is_none_or(|menu| menu.is_listening),
        has_menu: !app.menus.is_empty(),
        texts_to_copy: texts.map(|(key, text)| (key.name(), text)).collect(),
        full_screen: app.preferences.full_screen,
    }
}

fn answer(request: PageRequest, app: &mut App) -> Value {
    let run = &app.session.run;
    match request {
        PageRequest::Name { text } => return json!(name_in(&text)),
        PageRequest::Check => return json!(marks(app)),
        PageRequest::Decode { bytes } => {
            return json!(Source::decode("", &bytes).ok().map(|it| it.text));
        }
        PageRequest::Simulate { script } => return json!(simulate(&run.level, script)),
        PageRequest::Feet => return json!(run.game().body.feet().coords.as_slice()),
        PageRequest::Open { id, controller } => {
            app.go_to(origin_of(&id), controller.as_deref().and_then(kind_named))
        }
        PageRequest::Title { controller } => {
            app.go_to_title(kind_named(&controller).unwrap_or_default())
        }
        PageRequest::Edit { id } => app.take_edit(origin_of(&id)),
        PageRequest::Pause => app.pause(),
    }
    Value::Null
}

fn kind_named(name: &str) -> Option<Kind> {
    Kind::ALL.into_iter().find(|kind| kind.name() == name)
}

fn marks(app: &App) -> Marks {
    match app.errors() {
        Some(errors) => Marks {
            errors: errors.marks.clone(),
            warnings: Vec::new(),
        },
        None => Marks {
            errors: Vec::new(),
            warnings: app.session.run.level.warnings().marks,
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
