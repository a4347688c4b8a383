//! The Windows executable under Wine. `.ci/windows build` makes it, and the Wine prefix.

use std::process::{Command, Output};

use surefoot::level::BUILT_IN;

use crate::drivers::{expect_frame, is_naive};
use crate::screen::{Display, GL_2_1, Window};
use crate::support::files::{Folder, in_repo, read};

const GAME: &str = "target/cross/x86_64-pc-windows-msvc/debug/surefoot.exe";
/// Prints the game window's place, and whether it accepts dropped files.
const INSPECTOR: &str = "target/windows-kit/inspect.exe";

/// A Wine server, which stays with the display of the first program that has a window. So a test
/// has it alone, and ends it.
struct Wine {
    _turn: std::sync::MutexGuard<'static, ()>,
}

impl Wine {
    fn start() -> Self {
        static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
        assert!(in_repo(GAME).exists(), "run `.ci/windows build` first");
        let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        Self { _turn: turn }
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("WINEPREFIX", in_repo("target/windows-kit/prefix"));
        command.env("WINEDEBUG", "-all");
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command.env_remove("DISPLAY");
        command
    }

    fn game(&self, folder: &Folder, arguments: &str) -> Command {
        let mut command = self.tool("wine");
        command.current_dir(folder.path(""));
        command.arg(in_repo(GAME)).args(arguments.split(' '));
        command
    }

    fn run(&self, folder: &Folder, arguments: &str) -> (Option<i32>, String) {
        status_and_text(self.game(folder, arguments))
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for option in ["--kill", "--wait"] {
            self.tool("wineserver").arg(option).status().ok();
        }
    }
}

/// The exit status, and all that was printed.
fn status_and_text(mut command: Command) -> (Option<i32>, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().expect("Wine is installed");
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    (status.code(), text)
}

#[test]
#[ignore = "needs Wine"]
fn the_bundled_scripts_give_the_same_traces_as_on_linux() {
    let wine = Wine::start();
    let folder = Folder::new();
    for level in BUILT_IN.iter().filter(|level| level.name != "lab") {
        folder.write("script", read(&format!("levels/{}.script", level.name)));
        let arguments = format!("simulate {} --script script --camera", level.name);
        let on_linux = folder.run(&arguments.split(' ').collect::<Vec<_>>()).out;
        assert!(on_linux.lines().count() > 1000);
        let (status, on_windows) = wine.run(&folder, &arguments);
        assert_eq!(status, Some(0));
        assert!(on_windows == on_linux, "{} differs", level.name);
    }
}

#[test]
#[ignore = "needs Wine"]
fn wildcards_folders_and_device_names_are_handled() {
    let wine = Wine::start();
    let folder = Folder::new();
    for name in ["first.toml", "second.toml", "levels/third.toml"] {
        folder.write(name, read("src/level/starter.toml"));
    }
    let (status, text) = wine.run(&folder, "check *.toml");
    assert_eq!(status, Some(0), "{text}");
    assert!(text.contains("first.toml") && text.contains("second.toml"));

    let (_, text) = wine.run(&folder, "check levels");
    assert_eq!(text.replace('\\', "/"), {
        let on_linux = folder.run(&["check", "levels"]);
        on_linux.out + &on_linux.err
    });

    let (status, text) = wine.run(&folder, "new nul.toml");
    assert!(status != Some(0) && text.contains("nul.toml"), "{text}");
}

#[test]
#[ignore = "needs Wine, Xvfb and xdotool"]
fn a_level_is_played_in_a_centred_window_that_refuses_dropped_files() {
    let wine = Wine::start();
    let folder = Folder::new();
    let game = wine.game(&folder, "play terraces --trace trace");
    let window = Window::start(game, folder, Display::new([800, 600]));

    // 1280 by 720 does not fit on this display.
    let mut inspector = wine.tool("wine");
    inspector.arg(in_repo(INSPECTOR));
    inspector.env("DISPLAY", &window.display.name);
    let (_, report) = status_and_text(inspector);
    let numbers = report.split_whitespace().map(|word| word.parse().unwrap());
    let numbers: Vec<i32> = numbers.collect();
    let [left, top, right, bottom, accepts_files] = numbers[..] else {
        panic!("{report}");
    };
    assert!(left > 0 && (left + right - 800).abs() <= 1, "{report}");
    assert!(top > 0 && (top + bottom - 600).abs() <= 1, "{report}");
    assert_eq!(accepts_files, 0);

    let start: f64 = window.last("z");
    window.press("keydown w");
    window.until("a walk", |window| window.last::<f64>("z") < start - 2.0);
    window.press("keyup w key Tab");
    window.press("search --name Surefoot windowmove 0 0");
    expect_frame(&window, [640, 360], "the naive controller", is_naive);
}

#[test]
#[ignore = "needs Wine and Xvfb"]
fn on_opengl_2_1_the_error_says_which_version_is_needed() {
    let wine = Wine::start();
    let folder = Folder::new();
    let display = Display::new([800, 600]);
    let mut game = wine.game(&folder, "play terraces");
    game.env("DISPLAY", &display.name);
    game.envs(GL_2_1.iter().copied());
    let (status, text) = status_and_text(game);
    assert_eq!(status, Some(1), "{text}");
    assert!(text.contains("only OpenGL 2.1") && text.contains("needs OpenGL 3.1"));
    assert!(!text.contains("panicked"), "{text}");
}
