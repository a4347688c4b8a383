//! The game running on a display of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::files::{Folder, column};

/// How long anything may take before a test gives up. It is no measure of speed.
const PATIENCE: Duration = Duration::from_secs(60);
/// Versions of OpenGL and GLSL for Mesa to keep to.
pub const NEWER: [&str; 2] = ["3.0", "130"];
pub const OLDER: [&str; 2] = ["2.1", "120"];
const PIXELS: usize = 400 * 300;

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Starts a display that keeps its picture in `folder`, and returns its name.
fn serve(folder: &Folder) -> (Process, String) {
    let mut server = Command::new("Xvfb");
    server
        .args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "400x300x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
        ])
        .arg(folder.path(""));
    let mut server = Process(
        server
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed"),
    );
    let number = BufReader::new(server.0.stdout.as_mut().unwrap())
        .lines()
        .next()
        .expect("Xvfb starts")
        .unwrap();
    (server, format!(":{number}"))
}

/// The brightness of each pixel of `level` after a moment at its spawn, with Mesa held to these versions of OpenGL
/// and GLSL.
pub fn picture(level: &str, quality: &str, driver: [&str; 2]) -> Vec<i32> {
    // The tests look at fixed pixels, so the view is fixed too.
    let view = "[[camera]]\nfrom = [-99, -99, -99]\nto = [99, 99, 99]\npitch = 17\ndistance = 7.5";
    let pictures = capture(&format!("{level}\n{view}"), "30 0 0", 30, quality, driver);
    let brightness = |pixel: &Pixel| pixel.iter().sum::<i32>() / 3;
    pictures[0].iter().map(brightness).collect()
}

/// Red, green and blue.
pub type Pixel = [i32; 3];

/// A picture after `every` so many ticks of `script`.
pub fn capture(
    level: &str,
    script: &str,
    every: u32,
    quality: &str,
    [gl, glsl]: [&str; 2],
) -> Vec<Vec<Pixel>> {
    let folder = Folder::new();
    folder.write("level.toml", level);
    folder.write("script", script);
    folder.write(
        "config/surefoot/settings.toml",
        format!("format = 1\nquality = '{quality}'"),
    );
    let (_server, display) = serve(&folder);
    let arguments =
        format!("level.toml --script script --size 400x300 --capture shots --every {every}");
    let mut game = folder.command();
    game.env("MESA_GL_VERSION_OVERRIDE", gl)
        .env("MESA_GLSL_VERSION_OVERRIDE", glsl);
    assert!(
        game.env("DISPLAY", display)
            .args(arguments.split(' '))
            .status()
            .unwrap()
            .success()
    );
    let shots = folder.path("shots").read_dir().unwrap();
    let mut paths: Vec<_> = shots.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| read_png(path)).collect()
}

fn read_png(path: &Path) -> Vec<Pixel> {
    let mut bytes = vec![0; 3 * PIXELS];
    let decoder = png::Decoder::new(std::fs::File::open(path).unwrap());
    decoder.read_info().unwrap().next_frame(&mut bytes).unwrap();
    let (pixels, _) = bytes.as_chunks::<3>();
    pixels.iter().map(|pixel| pixel.map(i32::from)).collect()
}

pub struct Window {
    game: Process,
    _server: Process,
    display: String,
    pub folder: Folder,
}

impl Window {
    /// Starts the game in `folder`, and waits until it has drawn and has the keyboard.
    pub fn open(folder: Folder, arguments: &[&str]) -> Self {
        let (server, display) = serve(&folder);
        let game = Process(
            folder
                .command()
                .env("DISPLAY", &display)
                .args(arguments)
                .spawn()
                .unwrap(),
        );
        let window = Self {
            game,
            _server: server,
            display,
            folder,
        };
        window.until("the first frame", |window| {
            window.share_of_pixels(|pixel| pixel != [0; 3]) > 0.5
        });
        window.press("search --name Surefoot windowfocus --sync");
        if arguments.contains(&"--trace") {
            window.until("the trace", |window| window.trace().lines().count() > 2);
        }
        window
    }

    /// Runs xdotool.
    pub fn press(&self, commands: &str) {
        let status = Command::new("xdotool")
            .env("DISPLAY", &self.display)
            .args(commands.split_whitespace())
            .status();
        assert!(status.expect("xdotool is installed").success());
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(
                started.elapsed() < PATIENCE,
                "gave up waiting for {what}; the last row is {:?}",
                self.trace().lines().last()
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn trace(&self) -> String {
        self.folder.read("trace")
    }

    /// A column of the trace's last row.
    pub fn last<T: std::str::FromStr>(&self, name: &str) -> T {
        column(&self.trace(), name).pop().unwrap()
    }

    pub fn tick(&self) -> u64 {
        self.last("tick")
    }

    /// Waits for this many more ticks.
    pub fn ticks(&self, count: u64) {
        let due = self.tick() + count;
        self.until("more ticks", |window| window.tick() >= due);
    }

    /// The share of the screen whose red, green and blue pass `test`.
    pub fn share_of_pixels(&self, test: impl Fn([i32; 3]) -> bool) -> f64 {
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 4 * PIXELS..].chunks_exact(4);
        pixels
            .filter(|pixel| test([pixel[2], pixel[1], pixel[0]].map(i32::from)))
            .count() as f64
            / PIXELS as f64
    }

    /// Leaves through the pause menu.
    pub fn quit(mut self) -> Folder {
        self.press("key Escape Up Return");
        let started = Instant::now();
        while self.game.0.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < PATIENCE, "the game did not quit");
            std::thread::sleep(Duration::from_millis(20));
        }
        assert!(self.game.0.wait().unwrap().success());
        self.folder
    }
}
