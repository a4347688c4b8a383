//! Direct OpenGL queries that miniquad does not offer.
#![allow(unsafe_code)]

use std::ffi::CStr;

use macroquad::miniquad::{gl, window};

use crate::window::render::{flush, with_device};

/// OpenGL's `GL_RENDERER`, which miniquad does not name.
const RENDERER: u32 = 0x1f01;

/// The oldest OpenGL that the game runs on. miniquad draws everything with an instanced call, which
/// came with 3.1. On Linux an older driver provides it as an extension.
pub const MIN_VERSION: [u32; 2] = if cfg!(target_os = "linux") {
    [2, 1]
} else {
    [3, 1]
};

/// The major and minor version of the window's OpenGL, unless it is OpenGL ES.
pub fn version() -> Option<[u32; 2]> {
    let text = with_device(|device| device.info().gl_version_string);
    let mut numbers = text.split(['.', ' ']).map(str::parse);
    Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
}

/// Whether a render target can have several samples for each pixel.
pub fn can_multisample() -> bool {
    with_device(|device| device.info().features.resolve_attachments)
}

/// Waits until all that was drawn is done, so that its cost can be timed.
pub fn finish() {
    flush();
    // SAFETY: the window's GL context is current, and the call takes no arguments.
    unsafe { gl::glFinish() };
}

/// Such as "llvmpipe (LLVM 15.0.6, 256 bits)".
pub fn renderer_name() -> String {
    // SAFETY: the window's GL context is current.
    let name = unsafe { gl::glGetString(RENDERER) };
    if name.is_null() {
        return String::new();
    }
    // SAFETY: OpenGL keeps the string, which ends in a zero, for as long as the context.
    unsafe { CStr::from_ptr(name.cast()) }
        .to_string_lossy()
        .into_owned()
}

/// The window's size, and its red, green, blue and alpha from the bottom row up.
/// macroquad's own way copies into a texture first, which comes out black where the window has no alpha, as on Wayland.
pub fn read_pixels() -> ([u32; 2], Vec<u8>) {
    flush();
    let [width, height] = <[f32; 2]>::from(window::screen_size()).map(|side| side as u32);
    let mut bytes = vec![0_u8; 4 * width as usize * height as usize];
    // SAFETY: the context is current, and `bytes` has four for each pixel, so rows need no padding.
    unsafe {
        gl::glReadPixels(
            0,
            0,
            width as i32,
            height as i32,
            gl::GL_RGBA,
            gl::GL_UNSIGNED_BYTE,
            bytes.as_mut_ptr().cast(),
        );
    }
    ([width, height], bytes)
}
