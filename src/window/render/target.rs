//! Off-screen render targets, for when the scene is not drawn straight into the window.

use macroquad::miniquad::*;

use super::buffers::Device;

/// Samples for each pixel when edges are smooth. Every driver that can multisample offers four.
const SAMPLES: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TargetFormat {
    /// In pixels.
    pub size: [u32; 2],
    pub is_multisampled: bool,
}

/// Colour and depth buffers for the scene.
pub(super) struct SceneTarget {
    pub format: TargetFormat,
    pub pass: RenderPass,
    /// Holds the scene once the pass has ended.
    pub image: TextureId,
}

impl SceneTarget {
    pub fn new(device: Device, format: TargetFormat) -> Self {
        let image = render_texture(device, format.size, TextureFormat::RGBA8);
        let pass = if format.is_multisampled {
            let color = multisampled_buffer(device, format.size, TextureFormat::RGBA8);
            let depth = multisampled_depth_buffer(device, format.size);
            device.new_render_pass_mrt(&[color], Some(&[image]), Some(depth))
        } else {
            let depth = render_texture(device, format.size, TextureFormat::Depth32);
            device.new_render_pass(image, Some(depth))
        };
        Self {
            format,
            pass,
            image,
        }
    }

    /// Frees the pass and all its buffers.
    pub fn delete(self, device: Device) {
        device.delete_render_pass(self.pass);
    }
}

/// A texture to draw into, which is read without filtering.
pub(super) fn render_texture(device: Device, size: [u32; 2], format: TextureFormat) -> TextureId {
    device.new_render_texture(TextureParams {
        width: size[0],
        height: size[1],
        format,
        min_filter: FilterMode::Nearest,
        mag_filter: FilterMode::Nearest,
        ..Default::default()
    })
}

fn multisampled_buffer(device: Device, size: [u32; 2], format: TextureFormat) -> TextureId {
    device.new_render_texture(TextureParams {
        width: size[0],
        height: size[1],
        format,
        sample_count: SAMPLES,
        ..Default::default()
    })
}

/// A depth buffer of 24 bits, which every driver must offer. miniquad can ask only for 16, at which
/// far roofs flicker, or for 32, which OpenGL leaves optional and OpenGL ES refuses.
#[allow(unsafe_code)]
fn multisampled_depth_buffer(device: Device, size: [u32; 2]) -> TextureId {
    let buffer = multisampled_buffer(device, size, TextureFormat::Depth);
    let [width, height] = size.map(|side| side as i32);
    // SAFETY: the GL context is current, and the call takes no pointers. It replaces the storage of
    // the bound renderbuffer, which is the one that miniquad has just made.
    unsafe {
        gl::glRenderbufferStorageMultisample(
            gl::GL_RENDERBUFFER,
            SAMPLES,
            gl::GL_DEPTH_COMPONENT24,
            width,
            height,
        );
    }
    buffer
}
