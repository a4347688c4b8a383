//! What the character wears, which tells the controllers apart by shape as well as by colour.
//!
//! Naive is a daredevil, with a crash helmet, a cape and roller skates. The others are hikers, with
//! a pack and bare horns. Parts are in the space of the hips or of the head, where -Z is forward.

use macroquad::math::{Mat4, Quat, Vec3, vec3};

use super::legs::Sole;
use crate::controller::Kind;
use crate::level::Color;
use crate::window::render::Primitive::{Ball, Block, Cone, Rod, Speck};
use crate::window::render::{Prop, rgb};

pub const DARK: Vec3 = vec3(0.17, 0.15, 0.18);
const HORN: Vec3 = vec3(0.66, 0.5, 0.33);
const PACK: Vec3 = vec3(0.93, 0.68, 0.25);
/// Of a skate's wheel, in metres.
const WHEEL_RADIUS: f32 = 0.075;

/// The colour of a controller's character, name and trail. They differ in brightness as well as hue.
pub fn controller_color(kind: Kind) -> Color {
    Color::hex(match kind {
        Kind::Naive => 0xff6b57,
        Kind::Raycast => 0xffd84a,
        Kind::Minimal => 0x6fdc7a,
        Kind::Corrected => 0x2fc4e8,
    })
}

#[derive(Clone, Copy)]
pub struct Outfit {
    pub kind: Kind,
    pub jumper: Vec3,
}

impl Outfit {
    pub fn of(kind: Kind) -> Self {
        let jumper = rgb(controller_color(kind));
        Self { kind, jumper }
    }

    /// The flat colour in which the character is drawn where something hides it.
    pub fn silhouette(self) -> Vec3 {
        self.jumper * 0.55
    }

    /// A skater glides, and takes no steps.
    pub fn has_skates(self) -> bool {
        self.kind == Kind::Naive
    }

    /// `wind` lifts a cape, from 0 where it hangs to 1 where it streams.
    pub fn on_back(self, wind: f32) -> Prop {
        if self.kind != Kind::Naive {
            return Prop::new(Ball, [0.0, 0.33, 0.24], [0.16, 0.17, 0.11], PACK);
        }
        let lift = Quat::from_rotation_x(-0.3 - 0.9 * wind);
        let shoulders = Mat4::from_rotation_translation(lift, vec3(0.0, 0.68, 0.16));
        Prop::new(Cone, Vec3::Y * -0.46, [0.52, 0.5, 0.07], self.jumper * 0.85).within(shoulders)
    }

    pub fn on_head(self) -> Vec<Prop> {
        if self.kind == Kind::Naive {
            let shell = Prop::new(Ball, [0.0, 0.1, 0.04], [0.33, 0.27, 0.32], self.jumper);
            let stripe = Prop::new(Ball, [0.0, 0.11, 0.04], [0.09, 0.285, 0.335], Vec3::ONE);
            let peak = Prop::new(Block, [0.0, 0.16, -0.29], [0.19, 0.02, 0.09], DARK);
            return vec![shell, stripe, peak];
        }
        let mut horns = Vec::new();
        for side in [-1.0, 1.0] {
            let at = |x: f32, y: f32, z: f32| vec3(side * x, y, z);
            let base = Prop::between(Rod, at(0.1, 0.18, -0.03), at(0.15, 0.37, 0.05), 0.056, HORN);
            let tip = Prop::between(
                Cone,
                at(0.145, 0.345, 0.025),
                at(0.21, 0.43, 0.28),
                0.06,
                HORN,
            );
            horns.extend([base, tip]);
        }
        horns
    }
}

/// The wheels of a skate that stands on `ground`, and the sole of the boot on top of them.
pub fn skate(ground: Sole) -> ([Prop; 2], Sole) {
    let tilt = Quat::from_rotation_arc(Vec3::Y, ground.normal);
    let place = Mat4::from_rotation_translation(tilt, ground.at);
    let size = vec3(0.12, WHEEL_RADIUS, WHEEL_RADIUS);
    let wheel = |along: f32| Prop::new(Speck, [0.0, WHEEL_RADIUS, along], size, DARK).within(place);
    let sole = Sole {
        at: ground.at + ground.normal * 1.4 * WHEEL_RADIUS,
        ..ground
    };
    ([wheel(-0.16), wheel(0.09)], sole)
}
