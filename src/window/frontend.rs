//! Draws an [`App`] and plays its sounds.

use macroquad::math::Vec2;

use super::overlay::{self, Fonts, Ui};
use super::render::{Capabilities, Renderer, View};
use super::scene::{Scene, lane_view};
use super::sound::{Effect, Speaker};
use crate::collision::{bounds, heading, up, yaw_of};
use crate::level::Level;
use crate::play::{App, AppEvent, Click};

/// The most real time that one frame makes up for, in seconds. After a longer stall the game just goes on.
pub const MAX_CATCH_UP: f64 = 0.25;

pub struct Frontend {
    renderer: Renderer,
    ui: Ui,
    speaker: Speaker,
    scene: Scene,
    /// The volume that the speaker was last told of.
    volume: u32,
}

impl Frontend {
    pub fn new(
        app: &App,
        fonts: Fonts,
        speaker: Speaker,
        capabilities: Capabilities,
    ) -> Result<Self, macroquad::Error> {
        speaker.set_volume(app.preferences.volume);
        Ok(Self {
            renderer: Renderer::new(capabilities)?,
            ui: Ui::new(fonts)?,
            speaker,
            scene: Scene::new(&app.session.run.level),
            volume: app.preferences.volume,
        })
    }

    /// Lets `seconds` of real time pass. Returns the events, for those that only the platform can answer.
    pub fn advance(&mut self, app: &mut App, seconds: f64) -> Vec<AppEvent> {
        app.advance(seconds);
        let events = std::mem::take(&mut app.notices.events);
        self.react(app, &events);
        self.scene.cut_away(app, seconds);
        if app.menus.is_empty() || app.session.celebration().is_some() {
            self.scene.advance(app, &self.speaker, seconds);
        }
        events
    }

    fn react(&mut self, app: &App, events: &[AppEvent]) {
        let level = &app.session.run.level;
        // Only the last level opened is still there to be uploaded.
        if events.contains(&AppEvent::LevelOpened) {
            self.scene.start_over(level);
        }
        for event in events {
            match *event {
                AppEvent::Game(event) => self.scene.react(event, app, &self.speaker),
                AppEvent::Clicked => self.speaker.play(Effect::Blip, 1.0, 1.0),
                AppEvent::Switched(kind) => self.scene.switch(kind, app, &self.speaker),
                AppEvent::LevelOpened | AppEvent::Copied(_) | AppEvent::Warned(_) => {}
                AppEvent::LevelEdited => self.scene.reload(level),
            }
        }
        if self.volume != app.preferences.volume {
            self.volume = app.preferences.volume;
            self.speaker.set_volume(self.volume);
        }
    }

    /// The menu row that was last drawn at this `point` of the window, in logical pixels.
    pub fn row_at(&self, point: Vec2) -> Option<Click> {
        self.ui.target_at(point)
    }

    pub fn draw(&mut self, app: &App) {
        self.ui.begin(overlay::space_needed(app));
        if let Some(demonstration) = &app.session.demonstration {
            let size = self.ui.size;
            let views = overlay::lane_areas(size).map(|area| lane_view(demonstration, size, area));
            self.scene
                .draw_lanes(&mut self.renderer, app, demonstration, &views);
            return overlay::draw_lanes(&mut self.ui, app, demonstration, &views);
        }
        let view = view(app, self.ui.size);
        self.scene.draw(&mut self.renderer, app, view);
        overlay::draw(&mut self.ui, app, &self.scene, &view);
    }
}

/// The title's view, the free camera's or the follow camera's, onto a `screen` of any unit.
fn view(app: &App, screen: Vec2) -> View {
    match app.session.viewpoint.free {
        _ if app.is_on_title() => portrait(&app.session.run.level, screen),
        Some(free) => View::new(free.eye, free.eye + free.forward(), screen),
        None => {
            let shot = app.session.shot();
            View::new(shot.eye, shot.eye + shot.look, screen)
        }
    }
}

/// A view of a whole level from behind its start, in the part of the window that the title's list leaves free.
fn portrait(level: &Level, screen: Vec2) -> View {
    let signs = level.signs.iter().map(|sign| &sign.spot);
    let goal = level.goal.iter().map(|goal| &goal.spot);
    let spots = level.coins.iter().chain(signs).chain(goal);
    let [low, high] = bounds(spots.chain([&level.spawn]).map(|spot| spot.at));
    let centre = nalgebra::center(&low, &high);
    let radius = ((high - low).norm() / 2.0).max(10.0);
    let yaw = yaw_of(centre - level.spawn.at) + 35.0;
    let eye = centre - heading(yaw) * radius * 1.7 + up(radius * 0.7);
    View::new(eye, centre + heading(yaw + 90.0) * radius * 0.62, screen)
}
