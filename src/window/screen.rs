//! What shows and sounds a [`Play`].

use std::io::{self, Write};

use macroquad::prelude::*;

use super::overlay::{self, Ui};
use super::render::Renderer;
use super::scene::{self, Picture};
use super::sound::{Effect, Speaker};
use crate::controller::Kind;
use crate::play::{Cue, Play};

pub struct Screen {
    renderer: Renderer,
    ui: Ui,
    speaker: Speaker,
    picture: Picture,
    /// The preferences that the window and the speaker were last told of.
    volume: u32,
    full_screen: bool,
}

impl Screen {
    pub fn new(play: &Play) -> Result<Self, macroquad::Error> {
        let speaker = Speaker::open();
        speaker.set_volume(play.preferences.volume);
        Ok(Self {
            renderer: Renderer::new()?,
            ui: Ui::new()?,
            speaker,
            picture: Picture::new(&play.visit.attempt.level),
            volume: play.preferences.volume,
            full_screen: play.preferences.full_screen,
        })
    }

    /// Answers what has just happened in `play`.
    pub fn react(&mut self, play: &Play, cues: Vec<Cue>) {
        let level = &play.visit.attempt.level;
        // Only the last level opened is still there to be uploaded.
        if cues.contains(&Cue::LevelOpened) {
            self.picture.start_over(level);
        }
        for cue in cues {
            match cue {
                Cue::Game(event) => self.picture.react(event, play, &self.speaker),
                Cue::Clicked => self.speaker.play(Effect::Blip, 1.0, 1.0),
                Cue::Switched(kind) => self.speaker.play(Effect::Blip, pitch_of(kind), 1.0),
                Cue::LevelOpened => {}
                Cue::LevelEdited => self.picture.reload(level),
                Cue::Copied(text) => {
                    miniquad::window::clipboard_set(&text);
                    io::stdout().write_all(text.as_bytes()).ok();
                }
                Cue::Warned(text) => {
                    writeln!(io::stderr(), "warning: {text}").ok();
                }
            }
        }
        if self.volume != play.preferences.volume {
            self.volume = play.preferences.volume;
            self.speaker.set_volume(self.volume);
        }
        if self.full_screen != play.preferences.full_screen {
            self.full_screen = play.preferences.full_screen;
            set_fullscreen(self.full_screen);
        }
    }

    /// Moves the figures and the effects on by `seconds` of real time.
    pub fn animate(&mut self, play: &Play, seconds: f64) {
        if play.menus.is_empty() {
            self.picture.advance(play, &self.speaker, seconds);
        }
    }

    pub fn draw(&mut self, play: &Play) {
        self.ui.begin();
        let lens = scene::lens(play, self.ui.size);
        self.picture.draw(&mut self.renderer, play, lens);
        overlay::draw(&mut self.ui, play, &self.picture, &lens);
        self.renderer.close_frame();
    }
}

/// The better the controller, the higher its blip.
fn pitch_of(kind: Kind) -> f32 {
    match kind {
        Kind::Naive => 0.75,
        Kind::Raycast => 1.0,
        Kind::Corrected => 1.25,
    }
}
