//! The game's main path on other graphics drivers, for which Mesa stands in.

use crate::screen::{Display, Driver, GL_2_1, Pixel, Window, capture, is_gold};
use crate::support::files::Folder;

const FULL_HD: [usize; 2] = [1920, 1080];
/// NVIDIA's and AMD's drivers give the name of a deleted texture to the next new one.
const NAMES_REUSED: Driver = &[("force_gl_names_reuse", "true")];
/// As on macOS.
const CORE_PROFILE: Driver = &[
    ("MESA_GL_VERSION_OVERRIDE", "3.2FC"),
    ("MESA_GLSL_VERSION_OVERRIDE", "150"),
];
/// OpenGL on Vulkan, which has another shader compiler.
const ZINK: Driver = &[
    ("MESA_LOADER_DRIVER_OVERRIDE", "zink"),
    ("LIBGL_ALWAYS_SOFTWARE", "1"),
];
/// A renderer whose name makes the game choose the defaults for a GPU.
const GPU_NAME: Driver = &[("force_gl_renderer", "Some Graphics Card")];

fn is_black(pixel: Pixel) -> bool {
    pixel == [0; 3]
}

/// The colour of text.
fn is_ink(pixel: Pixel) -> bool {
    pixel.iter().all(|channel| (245..=251).contains(channel)) && pixel[2] > pixel[0]
}

/// The colours of the controllers' names and badges in the HUD.
fn is_corrected(pixel: Pixel) -> bool {
    pixel == [0x2f, 0xc4, 0xe8]
}

pub fn is_naive(pixel: Pixel) -> bool {
    pixel == [0xff, 0x6b, 0x57]
}

/// Waits for a frame that fills `size`, and has text and some pixels that pass `is_expected`. Nothing
/// in the game is black, but text is once it has lost its texture.
#[track_caller]
pub fn expect_frame(window: &Window, size: [usize; 2], what: &str, is_expected: fn(Pixel) -> bool) {
    window.until(what, |window| {
        let pixels = window.display.pixels();
        let rows = pixels.chunks(window.display.size[0]).take(size[1]);
        let frame: Vec<Pixel> = rows.flat_map(|row| &row[..size[0]]).copied().collect();
        let count = |test: fn(Pixel) -> bool| frame.iter().filter(|&&pixel| test(pixel)).count();
        count(is_black) == 0 && count(is_ink) > 200 && count(is_expected) > 50
    });
}

fn resize(window: &Window, [width, height]: [usize; 2]) {
    window.press(&format!(
        "search --name Surefoot windowmove 0 0 windowsize {width} {height}"
    ));
}

/// The title, a resize that makes the fonts' atlases grow, a level and Tab.
fn play_main_path(drivers: &[Driver], scale_percent: usize) {
    let folder = Folder::new();
    let display = Display::new(FULL_HD);
    display.set_scale(scale_percent as u32);
    let mut game = folder.command();
    game.envs(drivers.concat());
    let window = Window::start(game, folder, display);
    let first_size = [1280, 720].map(|side| side * scale_percent / 100);

    expect_frame(&window, first_size, "the title", is_gold);
    resize(&window, FULL_HD);
    expect_frame(&window, FULL_HD, "the enlarged title", is_gold);
    window.press("key Return");
    expect_frame(&window, FULL_HD, "the level", is_corrected);
    window.press("key Tab");
    expect_frame(&window, FULL_HD, "the naive controller", is_naive);
    window.press("key Escape");
    expect_frame(&window, FULL_HD, "the pause menu", is_gold);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_main_path_is_drawn_when_texture_names_are_reused() {
    play_main_path(&[NAMES_REUSED], 100);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_main_path_is_drawn_on_a_display_scaled_to_125_percent() {
    play_main_path(&[NAMES_REUSED], 125);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_main_path_is_drawn_on_a_core_profile_with_the_defaults_for_a_gpu() {
    play_main_path(&[CORE_PROFILE, NAMES_REUSED, GPU_NAME], 100);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_main_path_is_drawn_on_opengl_2_1() {
    play_main_path(&[GL_2_1], 100);
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa's Vulkan drivers"]
fn the_main_path_is_drawn_on_zink() {
    play_main_path(&[ZINK], 100);
}

#[test]
#[ignore = "needs Xvfb"]
fn edges_are_smooth_by_default_on_a_gpu_and_not_on_a_software_renderer() {
    // A red plate with a slanted edge, against a background with no red in it.
    let level = "
        spawn = { at = [0, 0, 0] }
        look = { sky = '#0000ff', horizon = '#0000ff', depths = '#0000ff', fog = 10000 }
        box = [
          { at = [0, -1, 0], size = [0.2, 1, 0.2], color = '#0000ff' },
          { at = [-6, -9, -9], size = [4, 0.01, 9], yaw = 20, color = '#ff0000', decor = true, glow = true },
        ]";
    let blended_pixels = |driver| {
        let picture = &capture(level, "30 0 0", 30, "low", driver)[0];
        let is_blend = |&&[red, green, blue]: &&Pixel| red > 50 && green == 0 && blue > 50;
        picture.iter().filter(is_blend).count()
    };
    assert_eq!(blended_pixels(&[]), 0);
    assert!(blended_pixels(GPU_NAME) > 50);
}
