//! The window. This is the only module that names macroquad, and the only one that reads a clock or a key.
//!
//! `drive` runs the frames of a `shell`, which holds the menus and one `session`. A session turns keys into the
//! commands of a `run`, and its `view` draws that run.

mod drive;
mod figure;
mod gfx;
mod hud;
mod keys;
mod lab;
mod menu;
mod props;
mod reload;
mod run;
pub mod saves;
mod session;
mod shell;
pub mod sound;
mod ui;
mod view;

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;

pub use lab::Aid;
use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform};
pub use ui::controller_color;

use crate::controller::Kind;
use crate::game::Script;
use crate::level::{Diagnostics, Origin};
use run::{Outputs, Run};
use saves::{Saves, Settings};
use shell::Shell;

/// What the window is opened for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To be played.
    Play,
    /// To save pictures of a script's run.
    Capture {
        /// Where they go.
        folder: PathBuf,
        /// Ticks between two.
        every: u32,
    },
    /// To time the frames of a script's run.
    Bench,
}

/// How the game starts.
pub struct Options {
    /// The level; without one, the title.
    pub origin: Option<Origin>,
    /// The controller.
    pub controller: Option<Kind>,
    /// Commands to play before the keyboard takes over.
    pub script: Option<Script>,
    /// Where to write what is played.
    pub record: Option<PathBuf>,
    /// Where to write each tick.
    pub trace: Option<PathBuf>,
    /// The aids to switch on.
    pub show: Vec<Aid>,
    /// The window's width and height.
    pub size: Option<[u16; 2]>,
    /// What it is for.
    pub purpose: Purpose,
}

/// Opens the window and runs the game in it until it closes.
pub fn play(options: Options) -> Result<(), Diagnostics> {
    let origin = options.origin.clone().unwrap_or(Origin::BuiltIn(0));
    let (level, watcher) = reload::Watcher::load(&origin)?;
    let mut saves = Saves::usual();
    let backend = find_display()?;
    let settings = saves.settings();
    let conf = window(&options, &settings, backend);

    open(conf, async move {
        let broken = |error: &dyn std::fmt::Debug| {
            no_window(&format!("the graphics driver refused the game: {error:?}"))
        };
        let renderer = gfx::Renderer::new().map_err(|it| broken(&it))?;
        let ui = ui::Ui::new().map_err(|it| broken(&it))?;
        let script = options.script.unwrap_or_default();
        let game = script.start(&level, options.controller, None);
        let outputs = Outputs::create(options.record.as_deref(), options.trace.as_deref(), &game)?;
        let mut session = session::Session::new(
            origin,
            Run::new(level, game, script.lines, outputs),
            watcher,
            &mut saves,
        );
        for aid in options.show {
            if !session.lab.has(aid) {
                session.toggle(aid);
            }
        }
        let mut shell = Shell::new(session, settings, saves, renderer, ui);
        if options.origin.is_none() {
            shell.open_title(false);
        }
        match options.purpose {
            Purpose::Play => drive::play(&mut shell).await,
            Purpose::Capture { folder, every } => {
                drive::capture(&mut shell, &folder, every).await?
            }
            Purpose::Bench => drive::bench(&mut shell).await,
        }
        shell.session.run.outputs.flush();
        Ok(())
    })
}

fn window(options: &Options, settings: &Settings, linux_backend: LinuxBackend) -> Conf {
    let [width, height] = options.size.unwrap_or([1280, 720]);
    let is_play = options.purpose == Purpose::Play;
    Conf {
        window_title: "Surefoot".into(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        fullscreen: settings.full_screen && is_play && options.size.is_none(),
        sample_count: if settings.smooth_edges { 4 } else { 1 },
        platform: Platform {
            linux_backend,
            swap_interval: Some(is_play.into()),
            linux_wm_class: "surefoot",
            ..Default::default()
        },
        ..Default::default()
    }
}

fn find_display() -> Result<LinuxBackend, Diagnostics> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match (
        cfg!(target_os = "linux"),
        is_set("DISPLAY"),
        is_set("WAYLAND_DISPLAY"),
    ) {
        (true, false, false) => Err(no_window("there is no display")),
        (true, false, true) => Ok(LinuxBackend::WaylandOnly),
        _ => Ok(LinuxBackend::X11Only),
    }
}

/// Runs `game` in a new window. miniquad reports a window that will not open by panicking, so that is caught until
/// the first frame; a panic after it is a bug, and is left to show as one.
fn open(
    conf: Conf,
    game: impl Future<Output = Result<(), Diagnostics>> + 'static,
) -> Result<(), Diagnostics> {
    let usual_hook = panic::take_hook();
    let outcome = Rc::new(RefCell::new(None));
    panic::set_hook(Box::new(|_| {}));
    let shared = outcome.clone();
    let opened = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async move {
            panic::set_hook(usual_hook);
            shared.replace(Some(Ok(())));
            shared.replace(Some(game.await));
        });
    }));
    match (opened, outcome.take()) {
        (Ok(()), Some(result)) => result,
        (Err(payload), Some(_)) => panic::resume_unwind(payload),
        (opened, None) => {
            let payload = opened.err();
            let text = payload.as_ref().and_then(|it| {
                it.downcast_ref::<&str>()
                    .copied()
                    .or(it.downcast_ref::<String>().map(String::as_str))
            });
            Err(no_window(&format!(
                "the display would not open one ({})",
                text.unwrap_or("no reason given")
            )))
        }
    }
}

fn no_window(cause: &str) -> Diagnostics {
    let help = "to run a level without one, use `surefoot simulate LEVEL --script FILE`";
    Diagnostics {
        messages: vec![format!(
            "error: `play` needs a window, and {cause}\n = help: {help}"
        )],
    }
}
