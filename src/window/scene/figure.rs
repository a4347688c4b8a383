//! The character model: a goat in a jumper, made of a few shapes and animated from the body's
//! motion.

use std::f32::consts::PI;

use macroquad::math::{Mat4, Quat, Vec3, dvec3, vec3};

use super::legs::{FUR, Sole, leg};
use super::outfit::{DARK, Outfit, skate};
use crate::collision::{CastHit, Point, ease, flat, heading, turn_between};
use crate::game::Pose;
use crate::window::render::Primitive::{Ball, Cone, Drum, Rod, Speck};
use crate::window::render::{self, Layer, Prop};

/// The height that the parts below are laid out for, in metres.
const MODEL_HEIGHT: f64 = 1.8;
/// The radius that they are laid out for.
const MODEL_RADIUS: f64 = 0.35;
const SIDES: [f32; 2] = [-1.0, 1.0];

#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// Through the cycle of two steps, from 0 to 1.
    phase: f32,
    speed: f32,
    /// From 0 on the ground to 1 in the air.
    airborne: f32,
    /// Forward, in radians.
    lean: f32,
    /// To the left, in radians.
    bank: f32,
    /// How much taller than usual it is.
    stretch: f32,
    /// How fast that changes. A jump adds to it, and a landing takes from it.
    pub stretching: f32,
    last_facing: f64,
    breath: f32,
    /// How far its arms are raised for a cheer, from 0 to 1.
    pub cheer: f32,
}

impl Figure {
    /// Moves the animation on by `seconds`. Returns whether a foot came down.
    pub fn animate(&mut self, pose: &Pose, seconds: f64) -> bool {
        let dt = seconds as f32;
        let follow = |lag: f64| ease(seconds, lag) as f32;
        let speed = (flat(pose.velocity).norm() * MODEL_HEIGHT / pose.height) as f32;
        self.speed += (speed - self.speed) * follow(0.05);
        self.airborne += (f32::from(!pose.grounded) - self.airborne) * follow(0.06);
        self.breath = (self.breath + dt * 2.2) % (2.0 * PI);

        let turning = turn_between(self.last_facing, pose.facing) / seconds.max(1e-3);
        self.last_facing = pose.facing;
        let climb = if pose.grounded {
            pose.velocity.y as f32 * 0.035
        } else {
            0.0
        };
        let lean = (self.speed * 0.024 + climb).clamp(-0.1, 0.4);
        let bank = (turning as f32 * self.speed * 2e-4).clamp(-0.35, 0.35);
        self.lean += (lean - self.lean) * follow(0.08);
        self.bank += (bank - self.bank) * follow(0.08);

        // A spring, in steps small enough to stay stable at any frame rate.
        let steps = (dt * 240.0).ceil().max(1.0);
        for _ in 0..steps as u32 {
            self.stretching -= (self.stretch * 320.0 + self.stretching * 17.0) * dt / steps;
            self.stretch += self.stretching * dt / steps;
        }

        let before = self.phase;
        self.phase = (self.phase + speed * dt / self.cycle()).fract();
        pose.grounded && speed > 0.3 && (before < 0.5) != (self.phase < 0.5)
    }

    /// Metres covered in two steps.
    fn cycle(&self) -> f32 {
        0.8 + 0.27 * self.speed
    }

    /// How far forward and how high a foot is. On the ground it goes back exactly as fast as the body goes on.
    fn foot(&self, side: f32, outfit: Outfit) -> (f32, f32) {
        if outfit.has_skates() {
            return (side * 0.16 * (self.speed / 3.0).min(1.0), 0.0);
        }
        let phase = (self.phase + (side + 1.0) / 4.0).fract();
        let vigour = (self.speed / 1.2).min(1.0);
        let reach = (self.cycle() / 4.0).min(0.4);
        let planted = 2.0 * reach / self.cycle();
        if phase < planted {
            return (reach * (1.0 - 2.0 * phase / planted) * vigour, 0.0);
        }
        let swing = (phase - planted) / (1.0 - planted) * PI;
        (
            -reach * swing.cos() * vigour,
            swing.sin() * (0.1 + 0.03 * self.speed).min(0.3) * vigour,
        )
    }

    /// Where the boot on one `side` is: planted, swinging or tucked up.
    fn sole(&self, side: f32, outfit: Outfit, floor: &impl Fn(Vec3) -> Option<Sole>) -> Sole {
        let (forward, lift) = self.foot(side, outfit);
        // At rest one foot is a little ahead, so that on stairs each can have a tread.
        let stagger = side * 0.08 * (1.0 - self.speed).max(0.0);
        let mut sole = Sole::planted(vec3(side * 0.14, 0.0, stagger - forward), floor);
        sole.at.y += lift;
        let tucked = Sole::level(vec3(side * 0.15, 0.07 + side * 0.07, -side * 0.2));
        sole.toward(tucked, self.airborne)
    }

    /// Adds the figure's parts. `ground` finds the floor near a point, for the boots.
    pub fn add_props(
        &self,
        props: &mut Vec<Prop>,
        pose: &Pose,
        outfit: Outfit,
        ground: impl Fn(Point) -> Option<CastHit>,
    ) {
        let jumper = outfit.jumper;
        let wide = pose.radius / MODEL_RADIUS;
        let tall = pose.height / MODEL_HEIGHT;
        let stretch = 1.0 + self.stretch.clamp(-0.35, 0.3);
        let across = wide as f32 / stretch.sqrt();
        let size = vec3(across, tall as f32 * stretch, across);
        let root = render::standing(pose.feet, pose.facing) * Mat4::from_scale(size);

        let floor = |place| floor_under(place, pose, size, &ground);
        let soles = SIDES.map(|side| self.sole(side, outfit, &floor));
        // At a run the hips stay level, or each tread would jolt them.
        let stillness = (1.0 - self.speed / 1.5).max(0.0);
        let crouch = soles[0].at.y.min(soles[1].at.y).min(0.0) * stillness;
        let striding = f32::from(!outfit.has_skates()) * (1.0 - self.airborne);
        let stride_bob = (self.phase * 4.0 * PI).sin() * self.speed.min(7.0) * striding;
        let bob = 0.006 * (stride_bob + self.breath.sin());
        let tilt = Quat::from_rotation_z(self.bank) * Quat::from_rotation_x(-self.lean);
        let hips = Mat4::from_rotation_translation(tilt, vec3(0.0, 0.56 + bob + crouch, 0.0));
        let mut parts = trunk(jumper).map(|part| part.within(hips)).to_vec();
        let wind = (self.speed / 8.0 + 0.3 * self.airborne).min(1.0);
        parts.push(outfit.on_back(wind).within(hips));
        let nod = Quat::from_rotation_x(self.lean * 0.7);
        let neck = hips * Mat4::from_rotation_translation(nod, vec3(0.0, 0.8, -0.02));
        let on_neck = head().into_iter().chain(outfit.on_head());
        parts.extend(on_neck.map(|part| part.within(neck)));

        for (side, mut sole) in SIDES.into_iter().zip(soles) {
            if outfit.has_skates() {
                let wheels;
                (wheels, sole) = skate(sole);
                parts.extend(wheels);
            }
            let hip = hips.transform_point3(vec3(side * 0.12, 0.06, 0.0));
            parts.extend(leg(hip, sole));

            let (forward, _) = self.foot(side, outfit);
            let shoulder = vec3(side * 0.23, 0.47, 0.0);
            let hand = vec3(side * 0.34, 0.14 + forward.abs() * 0.3, forward * 0.7)
                .lerp(vec3(side * 0.52, 0.58, 0.0), self.airborne)
                .lerp(vec3(side * 0.44, 0.98, -0.05), self.cheer);
            parts.push(Prop::between(Rod, shoulder, hand, 0.062, jumper).within(hips));
            parts.push(Prop::new(Speck, hand, Vec3::splat(0.09), FUR).within(hips));
            parts.extend(half_face(side, self.airborne).map(|part| part.within(neck)));
        }
        props.extend(parts.into_iter().map(|part| Prop {
            layer: Layer::Figure,
            ..part.within(root).glowing(0.35)
        }));
    }
}

/// The floor at `place`, both in the space of a figure that is scaled by `size`.
fn floor_under(
    place: Vec3,
    pose: &Pose,
    size: Vec3,
    ground: &impl Fn(Point) -> Option<CastHit>,
) -> Option<Sole> {
    let right = heading(pose.facing - 90.0);
    let back = -heading(pose.facing);
    let offset = (place * size).as_dvec3();
    let hit = ground(pose.feet + right * offset.x + back * offset.z)?;
    let height = (hit.point.y - pose.feet.y) as f32 / size.y;
    let normal = dvec3(hit.normal.dot(&right), hit.normal.y, hit.normal.dot(&back));
    Some(Sole {
        at: vec3(place.x, height, place.z),
        normal: (normal.as_vec3() * size).normalize(),
    })
}

fn trunk(jumper: Vec3) -> [Prop; 3] {
    let body = Prop::new(Ball, [0.0, 0.28, 0.0], [0.29, 0.35, 0.25], jumper);
    let collar = Prop::new(Drum, [0.0, 0.57, -0.01], [0.19, 0.045, 0.18], jumper * 0.8);
    let rump = vec3(0.0, 0.04, 0.16);
    let tail = Prop::between(Cone, rump, vec3(0.0, 0.13, 0.38), 0.07, FUR);
    [body, collar, tail]
}

fn head() -> [Prop; 4] {
    let skull = Prop::new(Ball, Vec3::ZERO, [0.28, 0.26, 0.27], FUR);
    let muzzle = Prop::new(Ball, [0.0, -0.08, -0.23], [0.15, 0.12, 0.17], FUR);
    let nose = Prop::new(Speck, [0.0, -0.04, -0.39], [0.055, 0.04, 0.035], DARK);
    let chin = vec3(0.0, -0.15, -0.24);
    let beard = Prop::between(Cone, chin, vec3(0.0, -0.35, -0.28), 0.06, FUR * 0.9);
    [skull, muzzle, nose, beard]
}

/// The ear flaps up in the air.
fn half_face(side: f32, airborne: f32) -> [Prop; 2] {
    let at = |x: f32, y: f32, z: f32| vec3(side * x, y, z);
    let eye = Prop::new(Speck, at(0.135, 0.07, -0.22), [0.042, 0.06, 0.04], DARK);
    let ear_tip = at(0.48, -0.04 + 0.2 * airborne, 0.06);
    let ear = Prop::between(Speck, at(0.2, 0.06, 0.02), ear_tip, 0.075, FUR * 0.92);
    [eye, ear]
}
