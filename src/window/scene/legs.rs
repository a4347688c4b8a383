//! Leg IK: bends the knee so that the boot rests on the step or slope under it. It affects only the
//! drawing. Coordinates are in the model's space, where -Z is forward.

use macroquad::math::{Mat4, Quat, Vec3, vec3};

use crate::window::render::Primitive::{Ball, Rod, Speck};
use crate::window::render::Prop;

pub const FUR: Vec3 = vec3(0.98, 0.95, 0.88);
const BOOT: Vec3 = vec3(0.45, 0.27, 0.17);
/// Of the thigh, and of the shin.
const BONE: f32 = 0.275;
/// From the sole to the ankle.
const ANKLE: f32 = 0.09;
/// From the ankle to the toe.
const TOE: f32 = 0.17;
/// The cosine of the steepest face that a boot lies flat on.
const STEEPEST: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub struct Sole {
    pub at: Vec3,
    pub normal: Vec3,
}

impl Sole {
    pub fn level(at: Vec3) -> Self {
        Self {
            at,
            normal: Vec3::Y,
        }
    }

    /// On the `ground` at `place`, or on the next tread if the toe would be in its riser. Over a brink it stays level.
    pub fn planted(place: Vec3, ground: &impl Fn(Vec3) -> Option<Self>) -> Self {
        let standable = |place| ground(place).filter(|sole: &Self| sole.normal.y > STEEPEST);
        let heel = standable(place).unwrap_or(Self::level(place));
        match standable(place - Vec3::Z * TOE) {
            Some(toe) if (toe.at - heel.at).dot(heel.normal) > ANKLE => toe,
            _ => heel,
        }
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self {
            at: self.at.lerp(other.at, share),
            normal: self.normal.lerp(other.normal, share).normalize(),
        }
    }
}

/// The thigh, the knee, the shin and the boot. A leg that is too short for its sole is stretched.
pub fn leg(hip: Vec3, sole: Sole) -> [Prop; 4] {
    let ankle = sole.at + sole.normal * ANKLE;
    let span = ankle - hip;
    let bend = (BONE * BONE - span.length_squared() / 4.0).max(0.0).sqrt();
    let kneeward = Vec3::X.cross(span).normalize_or_zero();
    let knee = hip + span / 2.0 + kneeward * bend;
    let tilt = Quat::from_rotation_arc(Vec3::Y, sole.normal);
    let boot = Prop::new(Ball, Vec3::Z * -0.04, vec3(0.115, 0.095, 0.18), BOOT);
    [
        Prop::between(Rod, hip, knee, 0.078, FUR),
        Prop::new(Speck, knee, Vec3::splat(0.08), FUR),
        Prop::between(Rod, knee, ankle, 0.066, FUR),
        boot.within(Mat4::from_rotation_translation(tilt, ankle)),
    ]
}
