//! Direct Win32 calls that miniquad does not offer.

use winsafe::{HWND, POINT, RECT, SIZE, co};

/// Stops Explorer from dropping files on the window. The game has no use for them, and miniquad
/// reads each one whole, and aborts on a folder.
pub fn refuse_dropped_files() {
    if let Some(window) = game_window() {
        let mut style = window.style_ex();
        style &= !co::WS_EX::ACCEPTFILES;
        window.set_style_ex(style);
    }
}

/// The size of the work area, which is the window's monitor without the taskbar.
pub fn work_area_size() -> Option<[u32; 2]> {
    let area = size_of(work_area(&game_window()?)?);
    Some([area.cx, area.cy].map(|side| side as u32))
}

/// Moves the window to the middle of the work area, with its top left corner inside it.
pub fn centre_window() -> Option<()> {
    let window = game_window()?;
    let area = work_area(&window)?;
    let room = size_of(area);
    let size = size_of(window.GetWindowRect().ok()?);
    let corner = POINT {
        x: area.left + (room.cx - size.cx).max(0) / 2,
        y: area.top + (room.cy - size.cy).max(0) / 2,
    };
    window.MoveWindow(corner, size, true).ok()
}

/// The one visible window of this thread. miniquad also makes a hidden one.
fn game_window() -> Option<HWND> {
    let mut found = None;
    let visit = |window: HWND| {
        if window.IsWindowVisible() {
            found = Some(window);
        }
        true
    };
    winsafe::EnumThreadWindows(winsafe::GetCurrentThreadId(), visit).ok()?;
    found
}

fn work_area(window: &HWND) -> Option<RECT> {
    let monitor = window.MonitorFromWindow(co::MONITOR::DEFAULTTONEAREST);
    Some(monitor.GetMonitorInfo().ok()?.rcWork)
}

fn size_of(rect: RECT) -> SIZE {
    SIZE {
        cx: rect.right - rect.left,
        cy: rect.bottom - rect.top,
    }
}
