//! Reaching the graphics device, and triangles that are kept on it.

use macroquad::miniquad::*;

use super::mesh::{Triangles, Vertex};

/// Runs `draw` on the device, after what macroquad has queued.
#[allow(unsafe_code)]
pub(super) fn with_device<T>(draw: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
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

/// Triangles on the device.
pub(super) struct Mesh {
    pub vertices: BufferId,
    pub indices: BufferId,
    pub count: usize,
}

impl Mesh {
    pub fn new(device: &mut dyn RenderingBackend, triangles: &Triangles) -> Self {
        let mut buffer = |kind, source| device.new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            vertices: buffer(
                BufferType::VertexBuffer,
                BufferSource::slice(&triangles.vertices),
            ),
            indices: buffer(
                BufferType::IndexBuffer,
                BufferSource::slice(triangles.indices.as_flattened()),
            ),
            count: 3 * triangles.indices.len(),
        }
    }

    /// An empty mesh with `room` for so many vertices and triangles.
    pub fn changing(device: &mut dyn RenderingBackend, room: [usize; 2]) -> Self {
        let mut buffer = |kind, source| device.new_buffer(kind, BufferUsage::Stream, source);
        Self {
            vertices: buffer(
                BufferType::VertexBuffer,
                BufferSource::empty::<Vertex>(room[0]),
            ),
            indices: buffer(
                BufferType::IndexBuffer,
                BufferSource::empty::<u32>(3 * room[1]),
            ),
            count: 0,
        }
    }

    /// Replaces the content of a `changing` mesh, which grows if it must.
    pub fn change(
        &mut self,
        device: &mut dyn RenderingBackend,
        Triangles { vertices, indices }: &Triangles,
    ) {
        if size_of_val(&vertices[..]) > device.buffer_size(self.vertices)
            || size_of_val(&indices[..]) > device.buffer_size(self.indices)
        {
            std::mem::replace(
                self,
                Self::changing(device, [2 * vertices.len(), 2 * indices.len()]),
            )
            .delete(device);
        }
        device.buffer_update(self.vertices, BufferSource::slice(vertices));
        device.buffer_update(self.indices, BufferSource::slice(indices.as_flattened()));
        self.count = 3 * indices.len();
    }

    pub fn delete(&self, device: &mut dyn RenderingBackend) {
        device.delete_buffer(self.vertices);
        device.delete_buffer(self.indices);
    }
}
