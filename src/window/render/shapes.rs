//! The unit shapes that props are made of, and the sky.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use macroquad::math::{Quat, Vec2, Vec3, vec2, vec3};

use strum::VariantArray;

use super::mesh::Vertex;
use super::rgb;
use crate::level::Look;

/// A shape that reaches from -1 to 1, around the Y axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Primitive {
    Ball,
    /// A ball of few faces, for dust and sparks.
    Speck,
    Drum,
    /// A drum of few faces, for limbs and poles.
    Rod,
    Cone,
    Block,
    Ring,
    Gem,
}

impl Primitive {
    pub(super) fn vertices(self) -> Vec<Vertex> {
        let arc = |count: u8, from: f32, sweep: f32| {
            (0..=count)
                .map(move |i| Vec2::from_angle(from + sweep * f32::from(i) / f32::from(count)))
        };
        let ball = |count| Vec::from_iter(arc(count, -FRAC_PI_2, PI).map(|at| (at, at)));
        let prism = |radius| creased(&[[0.0, -1.0], [radius, -1.0], [radius, 1.0], [0.0, 1.0]]);
        let tube = arc(3, 0.0, TAU).map(|at| (vec2(0.94, 0.0) + at * 0.06, at));
        let gem = [[0.0, -1.0], [1.0, 0.25], [0.6, 0.75], [0.0, 0.75]];
        match self {
            Self::Ball => lathe(&ball(6), 12),
            Self::Speck => lathe(&ball(3), 6),
            Self::Drum => lathe(&prism(1.0), 12),
            Self::Rod => lathe(&prism(1.0), 6),
            Self::Cone => lathe(&creased(&[[0.0, -1.0], [1.0, -1.0], [0.0, 1.0]]), 7),
            Self::Block => faceted(lathe(&prism(2.0_f32.sqrt()), 4)),
            Self::Ring => lathe(&Vec::from_iter(tube), 24),
            Self::Gem => faceted(lathe(&creased(&gem), 6)),
        }
    }
}

/// An outline with a sharp crease at each point, as (point, normal) pairs.
fn creased(outline: &[[f32; 2]]) -> Vec<(Vec2, Vec2)> {
    let side = |pair: &[[f32; 2]]| {
        let [from, to] = [pair[0], pair[1]].map(Vec2::from);
        [from, to].map(|at| (at, -(to - from).perp().normalize()))
    };
    outline.windows(2).flat_map(side).collect()
}

/// Turns an outline of (radius, height) points and their normals, given from the bottom up, around the Y axis.
fn lathe(outline: &[(Vec2, Vec2)], sides: u8) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for side in 0..sides {
        let corner = |(at, normal): (Vec2, Vec2), next: u8| {
            let turn =
                Quat::from_rotation_y((f32::from(side + next) + 0.5) * TAU / f32::from(sides));
            Vertex::plain(turn * at.extend(0.0), turn * normal.extend(0.0), Vec3::ONE)
        };
        for pair in outline.windows(2).filter(|pair| pair[0].0 != pair[1].0) {
            let low = pair[0];
            let high = pair[1];
            if low.0.x > 1e-4 {
                vertices.extend([corner(low, 0), corner(low, 1), corner(high, 1)]);
            }
            if high.0.x > 1e-4 {
                vertices.extend([corner(low, 0), corner(high, 1), corner(high, 0)]);
            }
        }
    }
    vertices
}

fn faceted(mut vertices: Vec<Vertex>) -> Vec<Vertex> {
    for triangle in vertices.chunks_exact_mut(3) {
        let [a, b, c] = [0, 1, 2].map(|i| triangle[i].position);
        let normal = (b - a).cross(c - a).normalize();
        for vertex in triangle {
            vertex.normal = normal;
        }
    }
    vertices
}

/// The sky's dome ends this many degrees below the horizon, in the colour of the [`depths`].
const HAZE_DEPTH: f32 = 8.0;

pub(super) fn depths(look: &Look) -> Vec3 {
    look.depths
        .map_or(rgb(look.horizon).lerp(rgb(look.sky) * 0.9, 0.22), rgb)
}

/// A dome of directions with their colours, and the sun and clouds that are drawn over it.
pub(super) fn sky(look: &Look, sun: Vec3) -> [Vec<Vertex>; 2] {
    let zenith = rgb(look.sky);
    let horizon = rgb(look.horizon);
    let sunlight = rgb(look.sun);
    let tint = |way: Vec3| {
        let height = way.normalize().y;
        let above = horizon.lerp(zenith, (height * 1.9).clamp(0.0, 1.0).powf(0.7));
        let haze = (-height / HAZE_DEPTH.to_radians().sin()).clamp(0.0, 1.0);
        let strength = if height > 0.0 { 0.45 } else { 0.0 };
        let glare = way.normalize().dot(sun).max(0.0).powi(14) * strength;
        above.lerp(depths(look), haze).lerp(sunlight, glare)
    };
    let rings = [-HAZE_DEPTH, 0.0, 3.0, 8.0, 16.0, 30.0, 50.0, 90.0]
        .map(|it| Vec2::from_angle(it.to_radians()));
    let mut dome = lathe(&rings.map(|at| (at, at)), 20);
    for vertex in &mut dome {
        *vertex = Vertex::plain(vertex.position, vertex.position, tint(vertex.position));
    }
    let mut vertices = Vec::new();

    // The upper `share` of a disc that faces the eye.
    let mut disc =
        |centre: Vec3, size: Vec2, share: f32, layer: u8, color: &dyn Fn(Vec3) -> Vec3| {
            let right = centre.cross(Vec3::Y).normalize();
            let rim = |i: u8| Vec2::from_angle(f32::from(i) / 16.0 * TAU) * size;
            let corners = (0..(16.0 * share) as u8).flat_map(|i| [Vec2::ZERO, rim(i), rim(i + 1)]);
            let ways = corners.map(|at| centre + right * at.x + right.cross(centre) * at.y);
            vertices.extend(ways.map(|way| {
                let mut vertex = Vertex::plain(way, way, color(way));
                vertex.paint[3] = layer;
                vertex
            }));
        };
    disc(sun, Vec2::splat(0.035), 1.0, 1, &|_| {
        sunlight.lerp(Vec3::ONE, 0.7)
    });
    for cloud in (0..13_u8).map(f32::from) {
        // The golden angle spreads them evenly without a pattern.
        let yaw = cloud * 2.4;
        let base = 0.025 + (cloud * 0.713).fract() * 0.14;
        let size = 0.04 + (cloud * 0.37).fract() * 0.035;
        let bright = horizon
            .lerp(sunlight, 0.5)
            .lerp(Vec3::ONE, 0.45 * horizon.max_element());
        let color =
            |way: Vec3| tint(way).lerp(bright, (0.3 + (way.y - base) / size * 0.6).min(0.85));
        for (layer, (aside, scale)) in
            (2..).zip([(-1.7, 0.45), (1.6, 0.55), (0.7, 0.8), (-0.5, 1.0)])
        {
            let centre = Quat::from_rotation_y(yaw + aside * size) * vec3(0.0, base, -1.0);
            disc(centre, vec2(1.35, 0.85) * size * scale, 0.5, layer, &color);
        }
    }
    [dome, vertices]
}
