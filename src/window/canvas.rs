//! The main loop in a browser, which draws into the page's canvas.

use macroquad::miniquad::conf::Conf;
use macroquad::time::get_time;
use macroquad::window::next_frame;

use super::frontend::{Frontend, MAX_CATCH_UP};
use super::keyboard::Keyboard;
use super::overlay::Fonts;
use super::render::Capabilities;
use super::sound::Speaker;
use crate::play::App;

pub trait PageHooks {
    fn before_frame(&mut self, app: &mut App);

    fn after_frame(&mut self, app: &App);

    fn give_up(&mut self, cause: &str);
}

/// Starts showing `app`, and returns at once.
pub fn open(
    mut app: App,
    fonts: Fonts<'static>,
    speaker: Speaker,
    has_depth_textures: bool,
    mut page: impl PageHooks + 'static,
) {
    let conf = Conf {
        high_dpi: true,
        icon: None,
        ..Conf::default()
    };
    let capabilities = Capabilities {
        has_depth_textures,
        // WebGL 1 multisamples only the canvas itself, which the page asks for.
        can_multisample: false,
        has_coarse_depth: false,
    };
    macroquad::Window::from_config(conf, async move {
        let mut frontend = match Frontend::new(&app, fonts, speaker, capabilities) {
            Ok(frontend) => frontend,
            Err(error) => {
                return page.give_up(&format!("the graphics driver refused it: {error:?}"));
            }
        };
        let mut keyboard = Keyboard::new();
        let mut last_frame = get_time();
        loop {
            let now = get_time();
            keyboard.feed(&mut app, &frontend);
            page.before_frame(&mut app);
            frontend.advance(&mut app, (now - last_frame).clamp(0.0, MAX_CATCH_UP));
            last_frame = now;
            frontend.draw(&app);
            page.after_frame(&app);
            next_frame().await;
        }
    });
}
