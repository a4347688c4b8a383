//! What shows and sounds a [`App`].

use super::overlay::{self, Fonts, Ui};
use super::render::{DepthBuffer, Renderer};
use super::scene::{self, Scene};
use super::sound::{Effect, Speaker};
use crate::controller::Kind;
use crate::play::{App, UiEvent};

/// The most real time that one frame makes up for, in seconds. After a longer stall the game just goes on.
pub const MAX_CATCH_UP: f64 = 0.25;

pub struct Screen {
    renderer: Renderer,
    ui: Ui,
    speaker: Speaker,
    scene: Scene,
    /// The volume that the speaker was last told of.
    volume: u32,
}

impl Screen {
    pub fn new(
        app: &App,
        fonts: Fonts,
        speaker: Speaker,
        depth: DepthBuffer,
    ) -> Result<Self, macroquad::Error> {
        speaker.set_volume(app.preferences.volume);
        Ok(Self {
            renderer: Renderer::new(depth)?,
            ui: Ui::new(fonts)?,
            speaker,
            scene: Scene::new(&app.session.run.level),
            volume: app.preferences.volume,
        })
    }

    /// Lets `seconds` of real time pass. Returns the events, for those that only the platform can answer.
    pub fn advance(&mut self, app: &mut App, seconds: f64) -> Vec<UiEvent> {
        app.advance(seconds);
        let events = app.take_events();
        self.react(app, &events);
        self.scene.cut_away(app, seconds);
        if app.menus.is_empty() {
            self.scene.advance(app, &self.speaker, seconds);
        }
        events
    }

    fn react(&mut self, app: &App, events: &[UiEvent]) {
        let level = &app.session.run.level;
        // Only the last level opened is still there to be uploaded.
        if events.contains(&UiEvent::LevelOpened) {
            self.scene.start_over(level);
        }
        for event in events {
            match *event {
                UiEvent::Game(event) => self.scene.react(event, app, &self.speaker),
                UiEvent::Clicked => self.speaker.play(Effect::Blip, 1.0, 1.0),
                UiEvent::Switched(kind) => self.speaker.play(Effect::Blip, pitch_of(kind), 1.0),
                UiEvent::LevelOpened | UiEvent::Copied(_) | UiEvent::Warned(_) => {}
                UiEvent::LevelEdited => self.scene.reload(level),
            }
        }
        if self.volume != app.preferences.volume {
            self.volume = app.preferences.volume;
            self.speaker.set_volume(self.volume);
        }
    }

    pub fn draw(&mut self, app: &App) {
        self.ui.begin(overlay::space_needed(app));
        let view = scene::view(app, self.ui.size);
        self.scene.draw(&mut self.renderer, app, view);
        overlay::draw(&mut self.ui, app, &self.scene, &view);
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
