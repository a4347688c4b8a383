//! The game running on a display of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, PropMode};
use x11rb::wrapper::ConnectionExt;

use crate::support::files::{Folder, column};

/// How long anything may take before a test gives up. It is no measure of speed.
const PATIENCE: Duration = Duration::from_secs(60);
/// The size of the display in most tests. A small one keeps the software renderer quick.
pub const SMALL: [usize; 2] = [400, 300];

/// Environment variables that make Mesa behave as some other driver does.
pub type Driver = &'static [(&'static str, &'static str)];
pub const GL_3_0: Driver = &[
    ("MESA_GL_VERSION_OVERRIDE", "3.0"),
    ("MESA_GLSL_VERSION_OVERRIDE", "130"),
];
pub const GL_2_1: Driver = &[
    ("MESA_GL_VERSION_OVERRIDE", "2.1"),
    ("MESA_GLSL_VERSION_OVERRIDE", "120"),
];

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// An X server without a monitor, which keeps its pixels in a file.
pub struct Display {
    _server: Process,
    pub name: String,
    pub size: [usize; 2],
    framebuffer: Folder,
}

impl Display {
    pub fn new(size: [usize; 2]) -> Self {
        let framebuffer = Folder::new();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
        server.args(["-screen", "0", &format!("{}x{}x24", size[0], size[1])]);
        server.arg("-fbdir").arg(framebuffer.path(""));
        server.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
        let number = lines.next().expect("Xvfb starts").unwrap();
        Self {
            _server: server,
            name: format!(":{number}"),
            size,
            framebuffer,
        }
    }

    /// Sets the display's scale as a desktop does, for windows that open later.
    pub fn set_scale(&self, percent: u32) {
        let (connection, screen) = x11rb::connect(Some(&self.name)).unwrap();
        let resources = format!("Xft.dpi:\t{}\n", 96 * percent / 100);
        let request = connection.change_property8(
            PropMode::REPLACE,
            connection.setup().roots[screen].root,
            AtomEnum::RESOURCE_MANAGER,
            AtomEnum::STRING,
            resources.as_bytes(),
        );
        request.unwrap().check().unwrap();
    }

    /// Row by row, from the top.
    pub fn pixels(&self) -> Vec<Pixel> {
        let file = std::fs::read(self.framebuffer.path("Xvfb_screen0")).unwrap();
        let header = file.len() - 4 * self.size[0] * self.size[1];
        let (pixels, _) = file[header..].as_chunks::<4>();
        let rgb = |&[blue, green, red, _]: &[u8; 4]| [red, green, blue].map(i32::from);
        pixels.iter().map(rgb).collect()
    }
}

/// The brightness of each pixel of `level` after a moment at its spawn.
pub fn picture(level: &str, quality: &str, driver: Driver) -> Vec<i32> {
    // The tests look at fixed pixels, so the view is fixed too.
    let view = "[[camera]]\nfrom = [-99, -99, -99]\nto = [99, 99, 99]\npitch = 17\ndistance = 7.5";
    let pictures = capture(&format!("{level}\n{view}"), "30 0 0", 30, quality, driver);
    let brightness = |pixel: &Pixel| pixel.iter().sum::<i32>() / 3;
    pictures[0].iter().map(brightness).collect()
}

/// Red, green and blue.
pub type Pixel = [i32; 3];

/// The colour of a menu's chosen row.
pub fn is_gold([red, green, blue]: Pixel) -> bool {
    red > 250 && (200..215).contains(&green) && (70..85).contains(&blue)
}

/// A picture after `every` so many ticks of `script`.
pub fn capture(
    level: &str,
    script: &str,
    every: u32,
    quality: &str,
    driver: Driver,
) -> Vec<Vec<Pixel>> {
    let folder = Folder::new();
    folder.write("level.toml", level);
    folder.write("script", script);
    folder.write(
        "config/surefoot/settings.toml",
        format!("format = 1\nquality = '{quality}'"),
    );
    let display = Display::new(SMALL);
    let arguments =
        format!("level.toml --script script --size 400x300 --capture shots --every {every}");
    let mut game = folder.command();
    game.envs(driver.iter().copied());
    game.env("DISPLAY", &display.name);
    game.args(arguments.split(' '));
    assert!(game.status().unwrap().success());
    let shots = folder.path("shots").read_dir().unwrap();
    let mut paths: Vec<_> = shots.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| read_png(path)).collect()
}

fn read_png(path: &Path) -> Vec<Pixel> {
    let mut bytes = vec![0; 3 * SMALL[0] * SMALL[1]];
    let decoder = png::Decoder::new(std::fs::File::open(path).unwrap());
    decoder.read_info().unwrap().next_frame(&mut bytes).unwrap();
    let (pixels, _) = bytes.as_chunks::<3>();
    pixels.iter().map(|pixel| pixel.map(i32::from)).collect()
}

pub struct Window {
    game: Process,
    pub display: Display,
    pub folder: Folder,
}

impl Window {
    /// Starts the game in `folder`, on a small display.
    pub fn open(folder: Folder, arguments: &[&str]) -> Self {
        let mut game = folder.command();
        game.args(arguments);
        Self::start(game, folder, Display::new(SMALL))
    }

    /// Starts `game`, and waits until it has drawn and has the keyboard.
    pub fn start(mut game: Command, folder: Folder, display: Display) -> Self {
        let is_traced = game.get_args().any(|argument| argument == "--trace");
        let window = Self {
            game: Process(game.env("DISPLAY", &display.name).spawn().unwrap()),
            display,
            folder,
        };
        window.until("the first frame", |window| {
            window.share_of_pixels(|[_, _, blue]| (1..255).contains(&blue)) > 0.2
        });
        window.press("search --name Surefoot windowfocus --sync");
        if is_traced {
            window.until("the trace", |window| window.trace().lines().count() > 2);
        }
        window
    }

    /// Runs xdotool.
    pub fn press(&self, commands: &str) {
        let status = Command::new("xdotool")
            .env("DISPLAY", &self.display.name)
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
        let pixels = self.display.pixels();
        let passing = pixels.iter().filter(|&&pixel| test(pixel));
        passing.count() as f64 / pixels.len() as f64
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
