//! Flat polygons with antialiased edges, for the overlay. The window itself is not multisampled.

use macroquad::prelude::*;

/// Corners that are closer together than this count as one, in macroquad's pixels.
const SAME_CORNER: f32 = 0.01;

/// Fills a convex polygon whose `corners` run clockwise on the screen. Its edges fade out over one
/// pixel.
pub fn fill_convex(mut corners: Vec<Vec2>, color: Color) {
    corners.dedup_by(|a, b| a.abs_diff_eq(*b, SAME_CORNER));
    if corners.len() > 1 && corners[0].abs_diff_eq(corners[corners.len() - 1], SAME_CORNER) {
        corners.pop();
    }
    let count = corners.len();
    if count < 3 {
        return;
    }
    let half_pixel = 0.5 / screen_dpi_scale();
    let transparent = Color { a: 0.0, ..color };
    let vertex = |at: Vec2, color: Color| Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, color);

    // Each corner gets an opaque vertex inside the outline, and then a transparent one outside it.
    let mut vertices = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let before = outward_normal(corners[(index + count - 1) % count], corner);
        let after = outward_normal(corner, corners[(index + 1) % count]);
        let mitre = (before + after) / (1.0 + before.dot(after)).max(0.25);
        vertices.push(vertex(corner - mitre * half_pixel, color));
        vertices.push(vertex(corner + mitre * half_pixel, transparent));
    }

    let inner = |corner: usize| 2 * (corner % count) as u16;
    let outer = |corner: usize| inner(corner) + 1;
    let mut indices = Vec::new();
    for corner in 2..count {
        indices.extend([inner(0), inner(corner - 1), inner(corner)]);
    }
    for corner in 0..count {
        indices.extend([inner(corner), outer(corner), outer(corner + 1)]);
        indices.extend([inner(corner), outer(corner + 1), inner(corner + 1)]);
    }
    draw_mesh(&Mesh {
        vertices,
        indices,
        texture: None,
    });
}

fn outward_normal(from: Vec2, to: Vec2) -> Vec2 {
    -(to - from).normalize_or_zero().perp()
}
