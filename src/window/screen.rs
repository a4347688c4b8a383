//! What shows and sounds a [`Play`].

use super::overlay::{self, Fonts, Ui};
use super::render::{DepthBuffer, Renderer};
use super::scene::{self, Picture};
use super::sound::{Effect, Speaker};
use crate::controller::Kind;
use crate::play::{Cue, Play};

/// The most real time that one frame makes up for, in seconds. After a longer stall the game just goes on.
pub const MAX_CATCH_UP: f64 = 0.25;

pub struct Screen {
    renderer: Renderer,
    ui: Ui,
    speaker: Speaker,
    picture: Picture,
    /// The volume that the speaker was last told of.
    volume: u32,
}

impl Screen {
    pub fn new(
        play: &Play,
        fonts: Fonts,
        speaker: Speaker,
        depth: DepthBuffer,
    ) -> Result<Self, macroquad::Error> {
        speaker.set_volume(play.preferences.volume);
        Ok(Self {
            renderer: Renderer::new(depth)?,
            ui: Ui::new(fonts)?,
            speaker,
            picture: Picture::new(&play.visit.attempt.level),
            volume: play.preferences.volume,
        })
    }

    /// Lets `seconds` of real time pass. Returns the cues, for those that only the platform can answer.
    pub fn advance(&mut self, play: &mut Play, seconds: f64) -> Vec<Cue> {
        play.advance(seconds);
        let cues = play.take_cues();
        self.react(play, &cues);
        self.picture.cut_away(play, seconds);
        if play.menus.is_empty() {
            self.picture.advance(play, &self.speaker, seconds);
        }
        cues
    }

    fn react(&mut self, play: &Play, cues: &[Cue]) {
        let level = &play.visit.attempt.level;
        // Only the last level opened is still there to be uploaded.
        if cues.contains(&Cue::LevelOpened) {
            self.picture.start_over(level);
        }
        for cue in cues {
            match *cue {
                Cue::Game(event) => self.picture.react(event, play, &self.speaker),
                Cue::Clicked => self.speaker.play(Effect::Blip, 1.0, 1.0),
                Cue::Switched(kind) => self.speaker.play(Effect::Blip, pitch_of(kind), 1.0),
                Cue::LevelOpened | Cue::Copied(_) | Cue::Warned(_) => {}
                Cue::LevelEdited => self.picture.reload(level),
            }
        }
        if self.volume != play.preferences.volume {
            self.volume = play.preferences.volume;
            self.speaker.set_volume(self.volume);
        }
    }

    pub fn draw(&mut self, play: &Play) {
        self.ui.begin(overlay::space_needed(play));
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
        Kind::Minimal | Kind::Corrected => 1.25,
    }
}
