//! The window's size: scaled with the display, and given back after full screen.

use macroquad::miniquad::window;

pub const USUAL_SIZE: [u16; 2] = [1280, 720];
/// The most of the screen's width or height that a window takes, which leaves room for its frame and the desktop's bars.
const MAX_SHARE: f32 = 0.85;

/// The pixels for a window of the usual size on a display of this `scale`, or as many as fit on the `screen`.
pub fn fitted_size(scale: f32, screen: [u32; 2]) -> [u32; 2] {
    let [across, down] =
        [0, 1].map(|axis| MAX_SHARE * screen[axis] as f32 / f32::from(USUAL_SIZE[axis]));
    let scale = scale.min(across).min(down).max(1.0);
    USUAL_SIZE.map(|side| (f32::from(side) * scale).round() as u32)
}

/// Follows the setting for full screen.
pub struct WindowSize {
    is_full: bool,
    /// The window's pixels when it was last a window.
    windowed: [u32; 2],
}

impl WindowSize {
    /// For a window that has just opened, which is enlarged if it `has_usual_size` and the display is scaled.
    pub fn new(is_full: bool, has_usual_size: bool) -> Self {
        let scale = window::dpi_scale();
        let screen = (scale > 1.0 && has_usual_size)
            .then(screen_pixels)
            .flatten();
        let scaled = screen.map(|screen| fitted_size(scale, screen));
        if let Some([width, height]) = scaled.filter(|_| !is_full) {
            window::set_window_size(width, height);
        }
        Self {
            is_full,
            windowed: scaled.unwrap_or(USUAL_SIZE.map(u32::from)),
        }
    }

    pub fn set_full_screen(&mut self, is_full: bool) {
        if is_full == self.is_full {
            return;
        }
        self.is_full = is_full;
        window::set_fullscreen(is_full);
        if is_full {
            self.windowed = <[f32; 2]>::from(window::screen_size()).map(|side| side as u32);
        } else if cfg!(windows) {
            // Elsewhere the system gives the old size back.
            let [width, height] = self.windowed;
            window::set_window_size(width, height);
        }
    }
}

/// The size of the screen, where a window is measured in pixels. Wayland and macOS scale windows themselves.
#[cfg(target_os = "linux")]
fn screen_pixels() -> Option<[u32; 2]> {
    use x11rb::connection::Connection;
    let (connection, number) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(number)?;
    Some([screen.width_in_pixels, screen.height_in_pixels].map(u32::from))
}

#[cfg(windows)]
fn screen_pixels() -> Option<[u32; 2]> {
    use winsafe::co::SM;
    Some([SM::CXSCREEN, SM::CYSCREEN].map(|side| winsafe::GetSystemMetrics(side) as u32))
}

#[cfg(not(any(target_os = "linux", windows)))]
fn screen_pixels() -> Option<[u32; 2]> {
    None
}
