//! Draws coins, flags, signposts and the goal, and the dust and spark particles.

use std::f32::consts::{FRAC_PI_2, TAU};

use macroquad::math::{Mat4, Quat, Vec3, vec3};

use super::cutaway::Cutaway;
use super::resting::Surface;
use crate::collision::{Point, World, heading, up};
use crate::game::Pose;
use crate::level::{Level, Marker};
use crate::play::Run;
use crate::window::render::Primitive::{Ball, Block, Cone, Drum, Gem, Ring, Rod, Speck};
use crate::window::render::{self, Prop, View, standing};

pub const GOLD: Vec3 = vec3(1.0, 0.8, 0.2);
pub const DUST: Vec3 = vec3(0.96, 0.94, 0.9);
pub const FLAG: Vec3 = vec3(0.3, 0.85, 0.55);
const BEAM: Vec3 = vec3(1.0, 0.92, 0.55);
const BOARD: Vec3 = vec3(0.95, 0.85, 0.65);
const WOOD: Vec3 = vec3(0.55, 0.38, 0.24);
/// Over the goal, in metres.
const GEM_HEIGHT: f32 = 1.5;
const BEAM_HEIGHT: f32 = 70.0;
/// The radius of the ring at a checkpoint, in metres.
const FLAG_RING: f32 = 0.7;
/// The seconds in which the gem comes to the character.
const GEM_FLIGHT: f64 = 0.5;
/// How far a coin is taken to be over the ground that it belongs to, in metres.
const COIN_HOVER: f64 = 1.0;
/// Small things further away than this are not drawn, in metres.
const SMALL_THINGS_RANGE: f64 = 80.0;

#[derive(Clone, Copy)]
struct Particle {
    at: Vec3,
    velocity: Vec3,
    color: Vec3,
    size: f32,
    gravity: f32,
    /// From 1 down to 0.
    life: f32,
    seconds: f32,
}

impl Particle {
    /// Dust swells and fades, and sparks shrink away.
    fn prop(&self) -> Prop {
        let sized = |shape, by| Prop::new(shape, self.at, Vec3::splat(self.size * by), self.color);
        if self.gravity == 0.0 {
            let dust = sized(Ball, 1.7 - self.life);
            dust.glowing(0.9).glass(0.6 * self.life)
        } else {
            sized(Gem, self.life.sqrt()).glowing(0.8)
        }
    }
}

/// What is in the air, and the clock of all that spins and bobs.
#[derive(Default)]
pub struct Effects {
    particles: Vec<Particle>,
    clock: f32,
    /// How far the current checkpoint's flag has risen, from 0 to 1.
    pub hoisted: f32,
}

impl Effects {
    pub fn puff(&mut self, at: Point, count: u8, speed: f32) {
        let dust = Particle {
            at: render::vec3(at),
            velocity: vec3(speed, 0.5, 0.0),
            color: DUST,
            size: 0.09 + speed * 0.02,
            gravity: 0.0,
            life: 1.0,
            seconds: 0.4,
        };
        self.burst(count, dust);
    }

    pub fn sparkle(&mut self, at: Point, count: u8, speed: f32, color: Vec3) {
        let spark = Particle {
            at: render::vec3(at),
            velocity: vec3(0.7, 1.3, 0.0) * speed,
            color,
            size: 0.09,
            gravity: 7.0,
            life: 1.0,
            seconds: 0.3 + speed * 0.12,
        };
        self.burst(count, spark);
    }

    fn burst(&mut self, count: u8, model: Particle) {
        for i in (0..count).map(f32::from) {
            let scatter =
                vec3((i * 0.618 + self.clock).fract(), (i * 0.377).fract(), 0.0) * 0.7 + 0.5;
            let velocity = Quat::from_rotation_y(i * TAU / f32::from(count) + self.clock * 7.0)
                * (model.velocity * scatter);
            self.particles.push(Particle { velocity, ..model });
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        // Every rate below is a multiple of a tenth, so the wrap is seamless.
        self.clock = (self.clock + seconds) % (10.0 * TAU);
        self.hoisted = (self.hoisted + seconds * 2.5).min(1.0);
        self.particles.retain_mut(|it| {
            it.velocity = it.velocity * (-2.5 * seconds).exp() - Vec3::Y * it.gravity * seconds;
            it.at += it.velocity * seconds;
            it.life -= seconds / it.seconds;
            it.life > 0.0
        });
    }

    /// Adds everything of the level that is not a solid, and the particles.
    /// A prop fades with the ground that it stands on in the `drawn` world, if that is cut away.
    pub fn add_props(
        &self,
        props: &mut Vec<Prop>,
        run: &Run,
        view: &View,
        cutaway: &Cutaway,
        drawn: &World,
    ) {
        let time = run.drawn_time();
        let ground = |foot: Point| cutaway.ground_remaining(drawn, foot, time);
        let opacity = |foot: Point, height: f64| ground(foot) * cutaway.prop_opacity(foot, height);
        let surface = |marker: Point| Surface::under(drawn, marker, time);
        let level = &run.level;
        let progress = &run.game().progress;
        let is_near = |at: Point| view.depth(at) < SMALL_THINGS_RANGE && view.sees(at, 3.0);
        let mut add = |parts: &[Prop], opacity: f64| {
            props.extend(parts.iter().filter_map(|part| part.faded(opacity as f32)));
        };
        for (index, coin) in level.coins.iter().enumerate() {
            if !progress.has_coin(index) && is_near(coin.at) {
                let parts = self.coin(index, coin.at);
                let detail = if view.depth(coin.at) < 25.0 { 2 } else { 1 };
                let foot = coin.at - up(COIN_HOVER);
                add(&parts[..detail], opacity(foot, COIN_HOVER));
            }
        }
        for (index, checkpoint) in level.checkpoints.iter().enumerate() {
            let spot = &checkpoint.spot;
            if is_near(spot.at) {
                let raised = self.hoisted * f32::from(progress.checkpoint == Some(index));
                let [ring, flag @ ..] = self.flag(checkpoint, raised, &surface(spot.at));
                let pole = spot.at + heading(spot.yaw + 90.0);
                add(&[ring], ground(spot.at));
                add(&flag, opacity(pole, 2.5));
            }
        }
        for sign in level.signs.iter().filter(|sign| is_near(sign.spot.at)) {
            let parts = signpost().map(|part| part.within(standing(sign.spot.at, sign.spot.yaw)));
            add(&parts, opacity(sign.spot.at, 1.2));
        }
        if let Some(goal) = &level.goal {
            let [ring, gem, beam] = self.goal(goal, &surface(goal.spot.at));
            add(&[ring], ground(goal.spot.at));
            let gem_opacity = opacity(goal.spot.at, 4.0);
            if progress.finished.is_none() {
                add(&[gem], gem_opacity);
            }
            // The beam passes through a roof to show from afar, so it goes when that roof does.
            let roof = drawn.cast_ray(goal.spot.at + up(1.0), up(BEAM_HEIGHT.into()), time);
            let roof_left =
                roof.map_or(1.0, |hit| cutaway.remaining(hit.solid, hit.point + up(0.2)));
            add(&[beam], gem_opacity * roof_left);
        }
        props.extend(self.particles.iter().map(Particle::prop));
    }

    /// A disc, and the mark on it.
    fn coin(&self, index: usize, at: Point) -> [Prop; 2] {
        let time = self.clock * 3.0 + index as f32 * 0.6;
        let upright = Quat::from_rotation_y(time) * Quat::from_rotation_x(FRAC_PI_2);
        let bob = Vec3::Y * 0.06 * time.sin();
        let place = Mat4::from_rotation_translation(upright, render::vec3(at) + bob);
        let dull = GOLD * vec3(0.9, 0.7, 0.4);
        [
            Prop::new(Drum, Vec3::ZERO, vec3(0.28, 0.04, 0.28), GOLD),
            Prop::new(Block, Vec3::ZERO, vec3(0.04, 0.05, 0.14), dull),
        ]
        .map(|part| part.glowing(0.6).within(place))
    }

    /// A ring, and a pole beside the way, whose pennant is `raised` from grey and low to green and high.
    fn flag(&self, checkpoint: &Marker, raised: f32, surface: &Surface) -> [Prop; 4] {
        let spot = &checkpoint.spot;
        let pole_height = surface.height(heading(spot.yaw + 90.0));
        let pole = vec3(-1.0, pole_height as f32, 0.0);
        let color = Vec3::splat(0.8).lerp(FLAG, raised);
        let flutter = Quat::from_rotation_y(0.3 * (self.clock * 4.0).sin() * raised);
        let hoist =
            Mat4::from_rotation_translation(flutter, pole + Vec3::Y * (0.9 + 1.25 * raised))
                * Mat4::from_scale(vec3(1.0, 1.0, 0.12));
        let ring = Prop::new(Ring, Vec3::Y * 0.02, vec3(FLAG_RING, 0.5, FLAG_RING), color)
            .glowing(0.5)
            .within(surface.lay_ring(FLAG_RING.into()));
        let [rod, knob, pennant] = [
            Prop::between(Rod, pole, pole + Vec3::Y * 2.5, 0.04, DUST),
            Prop::new(Speck, pole + Vec3::Y * 2.55, Vec3::splat(0.1), GOLD),
            Prop::between(Cone, Vec3::ZERO, Vec3::X * -0.85, 0.28, color)
                .glowing(0.5)
                .within(hoist),
        ]
        .map(|part| part.within(standing(spot.at, spot.yaw)));
        [ring, rod, knob, pennant]
    }

    /// The gem on its way from the goal to the character's raised hands, `time` seconds after it was reached.
    pub fn taken_gem(&self, level: &Level, figure: &Pose, time: f64) -> Option<Prop> {
        let share = (time / GEM_FLIGHT).min(1.0);
        let start = level.goal.as_ref()?.spot.at + up(GEM_HEIGHT.into());
        let held = figure.feet + up(figure.height * 1.25);
        let at = start.lerp(&held, share) + up(3.0 * share * (1.0 - share));
        Some(self.gem(render::vec3(at), 0.6 - 0.2 * share as f32))
    }

    fn gem(&self, at: Vec3, size: f32) -> Prop {
        let spun = Mat4::from_rotation_translation(Quat::from_rotation_y(self.clock * 1.5), at);
        let gem = Prop::new(Gem, Vec3::ZERO, Vec3::splat(size), GOLD);
        gem.glowing(0.5).within(spun)
    }

    /// A ring, and a gem under a beam that shows from anywhere.
    fn goal(&self, goal: &Marker, surface: &Surface) -> [Prop; 3] {
        let bob = 0.12 * (self.clock * 2.0).sin();
        let radius = goal.radius as f32;
        let ring = Prop::new(Ring, Vec3::Y * 0.03, [radius, 1.0, radius], GOLD)
            .glowing(0.8)
            .within(surface.lay_ring(goal.radius));
        let gem = self.gem(Vec3::Y * (GEM_HEIGHT + bob), 0.6);
        let beam = Prop::between(
            Cone,
            Vec3::Y * (GEM_HEIGHT + 0.8),
            Vec3::Y * BEAM_HEIGHT,
            0.4,
            BEAM,
        );
        let upright = standing(goal.spot.at, goal.spot.yaw);
        [
            ring,
            gem.within(upright),
            beam.glowing(1.0).glass(0.45).within(upright),
        ]
    }
}

fn signpost() -> [Prop; 4] {
    let post = Prop::between(Block, Vec3::ZERO, Vec3::Y * 1.24, 0.04, WOOD);
    let board = Prop::new(Block, Vec3::Y * 0.95, [0.38, 0.22, 0.05], BOARD);
    let line = |y, width| Prop::new(Block, [0.0, y, 0.0], [width, 0.02, 0.055], WOOD * 0.8);
    [post, board, line(1.01, 0.26), line(0.88, 0.18)]
}
