//! Access to the graphics context, and vertex and index buffers on the GPU.

use macroquad::miniquad::*;

use super::mesh::{Triangles, Vertex};

pub type Device<'a> = &'a mut dyn RenderingBackend;

/// Runs `work` on the device, after drawing what macroquad has queued.
///
/// miniquad caches which textures are bound, and does not update that cache when one is deleted. If
/// the driver then gives the same name to a new texture, miniquad skips binding it. So no texture is
/// left bound, before `work` or after it, and both it and macroquad may delete any.
#[allow(unsafe_code)]
pub fn with_device<T>(work: impl FnOnce(Device) -> T) -> T {
    // SAFETY: this runs on the window's thread, and `work` is given no way to reach macroquad's
    // context a second time.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    let device = gl.quad_context;
    unbind_all(device);
    let result = work(device);
    unbind_all(device);
    result
}

/// With OpenGL, `commit_frame` only unbinds every buffer and texture. It does not show a frame.
fn unbind_all(device: Device) {
    device.commit_frame();
}

/// Draws what macroquad has queued, and leaves no texture bound.
pub fn flush() {
    with_device(|_| ());
}

pub(super) struct Mesh {
    pub vertices: BufferId,
    pub indices: BufferId,
    pub count: usize,
}

impl Mesh {
    pub fn new(device: Device, triangles: &Triangles) -> Self {
        let vertices = BufferSource::slice(&triangles.vertices);
        let indices = BufferSource::slice(triangles.indices.as_flattened());
        let usage = BufferUsage::Immutable;
        Self {
            vertices: device.new_buffer(BufferType::VertexBuffer, usage, vertices),
            indices: device.new_buffer(BufferType::IndexBuffer, usage, indices),
            count: 3 * triangles.indices.len(),
        }
    }

    /// An empty mesh with `room` for so many vertices and triangles.
    pub fn changing(device: Device, room: [usize; 2]) -> Self {
        let vertices = BufferSource::empty::<Vertex>(room[0]);
        let indices = BufferSource::empty::<u32>(3 * room[1]);
        let usage = BufferUsage::Stream;
        Self {
            vertices: device.new_buffer(BufferType::VertexBuffer, usage, vertices),
            indices: device.new_buffer(BufferType::IndexBuffer, usage, indices),
            count: 0,
        }
    }

    /// Replaces the content of a `changing` mesh, which grows if it must.
    pub fn change(&mut self, device: Device, triangles: &Triangles) {
        let Triangles { vertices, indices } = triangles;
        if size_of_val(&vertices[..]) > device.buffer_size(self.vertices)
            || size_of_val(&indices[..]) > device.buffer_size(self.indices)
        {
            self.delete(device);
            *self = Self::changing(device, [2 * vertices.len(), 2 * indices.len()]);
        }
        device.buffer_update(self.vertices, BufferSource::slice(vertices));
        device.buffer_update(self.indices, BufferSource::slice(indices.as_flattened()));
        self.count = 3 * indices.len();
    }

    pub fn delete(&self, device: Device) {
        device.delete_buffer(self.vertices);
        device.delete_buffer(self.indices);
    }
}
