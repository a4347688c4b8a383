//! The desktop window, on Linux, Windows or macOS.

mod audio;
mod driver;
#[cfg(not(test))] // The top of `lib.rs` says why.
mod frames;
mod icon;
mod mixer;
mod pacing;
mod size;
#[cfg(windows)]
mod win32;

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;

use macroquad::miniquad::conf::{Conf, LinuxBackend, Platform, WaylandDecorations};

use crate::play::{App, Graphics, Preferences};
use crate::text::Diagnostics;
use crate::window::frontend::Frontend;
use crate::window::overlay::Fonts;
use crate::window::render::Capabilities;
use size::{USUAL_SIZE, WindowSize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Live,
    /// To save pictures of a script's run.
    Capture {
        folder: PathBuf,
        /// Ticks between two.
        every: u32,
    },
    /// To time the frames of a script's run.
    Bench,
}

#[cfg(not(test))] // The top of `lib.rs` says why.
pub fn open(
    mut app: App,
    mode: Mode,
    size: Option<[u16; 2]>,
    prepare: impl FnOnce(&mut App) -> Result<(), Diagnostics> + 'static,
) -> Result<(), Diagnostics> {
    let conf = configure(&app.preferences, &mode, size, find_display()?);
    let is_full_screen = conf.fullscreen;
    let is_wayland = conf.platform.linux_backend == LinuxBackend::WaylandOnly;
    in_window(conf, async move {
        check_opengl_version()?;
        // Otherwise Windows takes WASD for the start of a word in Chinese or Japanese.
        macroquad::miniquad::window::set_ime_enabled(false);
        #[cfg(windows)]
        win32::refuse_dropped_files();
        let graphics = Graphics::of(&driver::renderer_name());
        app.set_graphics(graphics);
        let capabilities = Capabilities {
            has_depth_textures: true,
            can_multisample: driver::can_multisample(),
            // On Wayland miniquad asks for 16 bits.
            has_coarse_depth: is_wayland,
        };
        let fonts = Fonts {
            regular: dejavu::sans::regular(),
            bold: dejavu::sans::bold(),
            fixed: dejavu::sans_mono::regular(),
        };
        let frontend = Frontend::new(&app, fonts, audio::open_speaker(), capabilities);
        let mut frontend = frontend.map_err(|error| {
            no_opengl(&format!("the graphics driver refused the game: {error:?}"))
        })?;
        prepare(&mut app)?;
        match mode {
            Mode::Live => {
                let window_size = WindowSize::new(is_full_screen, size.is_none());
                frames::live(&mut app, &mut frontend, window_size, graphics).await;
            }
            Mode::Capture { folder, every } => {
                frames::capture(&mut app, &mut frontend, &folder, every).await?
            }
            Mode::Bench => frames::bench(&mut app, &mut frontend).await,
        }
        app.session.run.outputs.flush();
        Ok(())
    })
}

fn configure(
    preferences: &Preferences,
    mode: &Mode,
    size: Option<[u16; 2]>,
    linux_backend: LinuxBackend,
) -> Conf {
    let [width, height] = size.unwrap_or(USUAL_SIZE);
    let is_live = *mode == Mode::Live;
    Conf {
        window_title: "Surefoot".into(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        fullscreen: preferences.full_screen && is_live && size.is_none(),
        // Edges are smoothed in an off-screen target. To Wayland, the default of 1 means several.
        sample_count: 0,
        icon: Some(icon::icon()),
        platform: Platform {
            linux_backend,
            // With the default, libdecor, miniquad fails to open a window in Weston.
            wayland_decorations: WaylandDecorations::ServerWithMiniquadFallback,
            swap_interval: Some(is_live.into()),
            linux_wm_class: "surefoot",
            ..Default::default()
        },
        ..Default::default()
    }
}

fn check_opengl_version() -> Result<(), Diagnostics> {
    match driver::version() {
        Some(version @ [major, minor]) if version < driver::MIN_VERSION => {
            let renderer = driver::renderer_name();
            Err(no_opengl(&format!(
                "the graphics driver, {renderer}, has only OpenGL {major}.{minor}"
            )))
        }
        _ => Ok(()),
    }
}

fn find_display() -> Result<LinuxBackend, Diagnostics> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") {
        Ok(LinuxBackend::X11Only)
    } else if is_set("WAYLAND_DISPLAY") {
        Ok(LinuxBackend::WaylandOnly)
    } else {
        Err(no_window("there is no display"))
    }
}

/// Runs `game` in a new window. miniquad reports a window that will not open by panicking, so that is caught until the
/// first frame; a panic after it is a bug, and is left to show as one.
fn in_window(
    conf: Conf,
    game: impl Future<Output = Result<(), Diagnostics>> + 'static,
) -> Result<(), Diagnostics> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = Rc::new(RefCell::new(None));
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
            let reason = opened.err().and_then(message);
            let reason = reason.as_deref().unwrap_or("no reason given");
            let cause = format!("the display would not open one ({reason})");
            Err(no_opengl(&cause))
        }
    }
}

fn message(panic: Box<dyn Any + Send>) -> Option<String> {
    match panic.downcast::<String>() {
        Ok(text) => Some(*text),
        Err(other) => other.downcast_ref::<&str>().map(|text| (*text).to_owned()),
    }
}

/// For a failure that the graphics driver may be the cause of.
fn no_opengl(cause: &str) -> Diagnostics {
    let [major, minor] = driver::MIN_VERSION;
    no_window(&format!(
        "{cause}\n = help: the game needs OpenGL {major}.{minor} or later; \
         a current driver from the maker of the graphics card has it"
    ))
}

fn no_window(cause: &str) -> Diagnostics {
    let help = "to run a level without a window, use `surefoot simulate LEVEL --script FILE`";
    Diagnostics::saying(format!(
        "error: `play` needs a window, and {cause}\n = help: {help}"
    ))
}
