//! The window's size: scaled with the display, fitted to the screen, and restored after full screen.

use macroquad::miniquad::window;

pub const USUAL_SIZE: [u16; 2] = [1280, 720];
/// The most of the available width or height that a window takes, which leaves room for its frame.
const MAX_SHARE: f32 = 0.85;

/// The pixels for a window of the usual size on a display of this `scale`, or as many as fit in the
/// `available` ones.
fn fitted_size(scale: f32, available: [u32; 2]) -> [u32; 2] {
    let [across, down] =
        [0, 1].map(|axis| MAX_SHARE * available[axis] as f32 / f32::from(USUAL_SIZE[axis]));
    let scale = scale.min(across).min(down);
    USUAL_SIZE.map(|side| (f32::from(side) * scale).round() as u32)
}

/// Sizes the window, and follows the setting for full screen.
pub struct WindowSize {
    is_full: bool,
    /// The window's size in pixels when it was last not full screen.
    windowed: [u32; 2],
    /// Whether a new size has been asked for, which miniquad applies after the frame.
    is_resizing: bool,
}

impl WindowSize {
    /// For a window that has just opened. If it `has_usual_size`, it is fitted to the display.
    pub fn new(is_full: bool, has_usual_size: bool) -> Self {
        let mut size = Self {
            is_full,
            windowed: USUAL_SIZE.map(u32::from),
            is_resizing: false,
        };
        if has_usual_size && let Some(available) = available_pixels() {
            size.windowed = fitted_size(window::dpi_scale(), available);
            if !is_full {
                size.restore();
            }
        }
        size
    }

    /// To be called once after each frame has been shown.
    pub fn after_frame(&mut self) {
        // Windows leaves a resized window's corner where it was, so it can reach under the taskbar.
        if std::mem::take(&mut self.is_resizing) {
            #[cfg(windows)]
            super::win32::centre_window();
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
            self.restore();
        }
    }

    fn restore(&mut self) {
        let [width, height] = self.windowed;
        window::set_window_size(width, height);
        self.is_resizing = true;
    }
}

/// The size of an X11 screen that is scaled. Otherwise the window manager fits the window.
#[cfg(target_os = "linux")]
fn available_pixels() -> Option<[u32; 2]> {
    use x11rb::connection::Connection;
    if window::dpi_scale() <= 1.0 {
        return None;
    }
    let (connection, number) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(number)?;
    Some([screen.width_in_pixels, screen.height_in_pixels].map(u32::from))
}

#[cfg(windows)]
fn available_pixels() -> Option<[u32; 2]> {
    super::win32::work_area_size()
}

/// macOS scales and fits windows itself.
#[cfg(not(any(target_os = "linux", windows)))]
fn available_pixels() -> Option<[u32; 2]> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_grows_with_the_displays_scale_as_far_as_it_fits() {
        assert_eq!(fitted_size(2.0, [3840, 2160]), [2560, 1440]);
        assert_eq!(fitted_size(1.5, [1920, 1080]), [1632, 918]);
        // A small laptop has no room for 720 rows between a title bar and the taskbar.
        assert_eq!(fitted_size(1.0, [1366, 728]), [1100, 619]);
    }
}
