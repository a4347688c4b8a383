//! Reaching the graphics device, and triangles that are kept on it.

use macroquad::miniquad::*;

use super::mesh::{Triangles, Vertex};

pub(super) type Device<'a> = &'a mut dyn RenderingBackend;

/// Runs `draw` on the device, after what macroquad has queued.
#[allow(unsafe_code)]
pub(super) fn with_device<T>(draw: impl FnOnce(Device) -> T) -> T {
    // SAFETY: this runs on the window's thread, and `draw` is given no way to reach macroquad's context a second time.
    let mut gl = unsafe { macroquad::window::get_internal_gl() };
    gl.flush();
    draw(gl.quad_context)
}

/// Draws what macroquad has queued.
pub fn flush() {
    with_device(|_| ());
}

/// Has the device start on what was drawn so far, instead of waiting for the end of the frame.
#[allow(unsafe_code)]
pub(super) fn start_work() {
    // SAFETY: the window's GL context is current, and the call takes no arguments.
    unsafe { gl::glFlush() };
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
