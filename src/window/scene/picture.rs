//! What is seen and heard of a level in play: the figures, the effects and their sounds.

use std::collections::HashMap;

use macroquad::math::Vec3;

use super::cutaway::{Cutaway, Sightline};
use super::figure::{Figure, controller_color};
use super::props::{Effects, FLAG, GOLD};
use crate::collision::{Point, up};
use crate::controller::Kind;
use crate::game::Event;
use crate::level::Level;
use crate::play::{Aid, Attempt, Play, RECOVERY, Stance};
use crate::window::render::{Blob, Frame, Layer, Lens, Prop, Renderer, Scene, rgb};
use crate::window::sound::{Effect, Speaker};

/// A landing slower than this makes no dust or sound, in metres a second.
const SOFT_LANDING: f64 = 2.5;
/// The figure is this see-through while it would hide the probes at its feet.
const PROBED_OPACITY: f32 = 0.6;
const RIVAL: Vec3 = Vec3::new(0.62, 0.45, 1.0);
/// How far under the figure its shadow is looked for, in metres.
const SHADOW_REACH: f64 = 40.0;
/// Coins taken within this many seconds of one another ring higher and higher, by up to so many semitones.
const STREAK_GAP: f32 = 1.0;
const MAX_STREAK: u8 = 7;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ghost {
    Controller(Kind),
    BestRun,
}

pub struct Picture {
    /// How much of the picture a respawn still veils, from 1 down to 0.
    pub veil: f32,
    pub since_coin: f32,
    scene: Scene,
    cutaway: Cutaway,
    /// The game's count of placements when the cutaway was last updated, unless the follow camera was not in use.
    cut_for: Option<u32>,
    player: Figure,
    ghosts: HashMap<Ghost, Figure>,
    effects: Effects,
    streak: u8,
}

impl Picture {
    pub fn new(level: &Level) -> Self {
        Self {
            veil: 0.0,
            since_coin: f32::MAX,
            scene: Scene::new(level),
            cutaway: Cutaway::default(),
            cut_for: None,
            player: Figure::default(),
            ghosts: HashMap::new(),
            effects: Effects::default(),
            streak: 0,
        }
    }

    /// Becomes the picture of another level.
    pub fn start_over(&mut self, level: &Level) {
        self.scene.delete();
        *self = Self::new(level);
    }

    pub fn reload(&mut self, level: &Level) {
        self.scene.delete();
        self.scene = Scene::new(level);
    }

    pub fn react(&mut self, event: Event, play: &Play, speaker: &Speaker) {
        let level = &play.visit.attempt.level;
        let feet = play.visit.attempt.game().body.feet();
        let reduced_motion = play.preferences.reduced_motion;
        let count = |count: u8| if reduced_motion { 0 } else { count };
        let motion = f32::from(!reduced_motion);
        match event {
            Event::Jumped => {
                self.player.kick(4.5 * motion);
                self.effects.puff(feet, count(5), 1.2);
                speaker.play(Effect::Jump, 1.0, 1.0);
            }
            Event::Landed(speed) if speed > SOFT_LANDING => {
                let force = (speed as f32 / 12.0).min(1.2);
                self.player.kick(-8.0 * force * motion);
                self.effects.puff(feet, count(10), 3.5 * force);
                speaker.play(Effect::Land, 1.0, force);
            }
            Event::Landed(_) => {}
            Event::Coin(index) => {
                let is_streak = self.since_coin < STREAK_GAP;
                self.streak = if is_streak {
                    (self.streak + 1).min(MAX_STREAK)
                } else {
                    0
                };
                self.since_coin = 0.0;
                self.effects
                    .sparkle(level.coins[index].at, count(10), 2.5, GOLD);
                speaker.play(Effect::Coin, (f32::from(self.streak) / 12.0).exp2(), 1.0);
            }
            Event::Checkpoint(index) => {
                self.effects.hoist_flag();
                let at = level.checkpoints[index].spot.at + up(0.3);
                self.effects.sparkle(at, count(16), 4.0, FLAG);
                speaker.play(Effect::Checkpoint, 1.0, 1.0);
            }
            Event::Finished => {
                for (color, speed) in [(GOLD, 8.0), (FLAG, 6.5), (Vec3::ONE, 5.0)] {
                    self.effects
                        .sparkle(feet + up(1.5), count(18), speed, color);
                }
                speaker.play(Effect::Goal, 1.0, 1.0);
            }
            Event::Fell => {
                self.veil = motion;
                speaker.play(Effect::Fall, 1.0, 1.0);
            }
        }
    }

    /// Cuts away what is in the way of the follow camera, after `seconds` of real time.
    pub fn cut_away(&mut self, play: &Play, seconds: f64) {
        let visit = &play.visit;
        if play.is_on_title() || visit.viewpoint.free.is_some() {
            self.cutaway = Cutaway::default();
            self.cut_for = None;
            return;
        }
        let game = visit.attempt.game();
        let sight = Sightline {
            world: self.scene.world(),
            time: visit.attempt.drawn_time(),
            figure: visit.attempt.stance(game),
            shot: visit.viewpoint.shot(&visit.attempt),
            is_side_view: visit.aids.has(Aid::Side),
        };
        if self.cut_for == Some(game.placements) {
            self.cutaway.update(&sight, seconds);
        } else {
            self.cutaway = Cutaway::settled(&sight);
            self.cut_for = Some(game.placements);
        }
    }

    /// Whether the top of something that stands at `foot` is in the picture, and so may be labelled.
    pub fn shows(&self, foot: Point, top: Point, eye: Point, time: f64) -> bool {
        let hit = self.scene.world().cast_ray(top, eye - top, time);
        let is_left = |point| self.cutaway.presence(point) > 0.5;
        is_left(foot) && !hit.is_some_and(|hit| is_left(hit.point))
    }

    pub fn advance(&mut self, play: &Play, speaker: &Speaker, seconds: f64) {
        self.veil = (self.veil - (seconds / RECOVERY) as f32).max(0.0);
        self.since_coin += seconds as f32;
        let played = play.visit.played;
        if played == 0.0 {
            return;
        }
        self.effects.advance(played as f32);
        let game = play.visit.attempt.game();
        let player = play.visit.attempt.stance(game);
        if self.player.animate(&player, played) {
            let pace = (player.velocity.norm() as f32 / 7.0).min(1.0);
            let pitch = 0.9 + 0.25 * (game.tick as f32 * 0.618).fract();
            speaker.play(Effect::Step, pitch, 0.3 + 0.4 * pace);
            if pace > 0.8 && !play.preferences.reduced_motion {
                self.effects.puff(player.feet + up(0.05), 1, 0.3);
            }
        }
        for (ghost, stance) in ghosts(play) {
            let figure = self.ghosts.entry(ghost).or_default();
            figure.animate(&stance, played);
        }
    }

    pub fn draw(&mut self, renderer: &mut Renderer, play: &Play, lens: Lens) {
        let attempt = &play.visit.attempt;
        let game = attempt.game();
        let player = attempt.stance(game);
        let jumper = rgb(controller_color(game.kind()));

        let mut props = figure_props(&self.player, &player, jumper, attempt);
        if play.visit.aids.has(Aid::Probes) {
            for prop in &mut props {
                *prop = see_through(*prop, prop.color.truncate(), PROBED_OPACITY);
            }
        }
        for (ghost, stance) in ghosts(play) {
            let color = match ghost {
                Ghost::Controller(kind) => rgb(controller_color(kind)),
                Ghost::BestRun => RIVAL,
            };
            let opacity = ghost_opacity(&stance, &player, &lens);
            if opacity > 0.05 {
                let figure = self.ghosts.entry(ghost).or_default();
                for part in figure_props(figure, &stance, color, attempt) {
                    props.push(see_through(part, color, opacity));
                }
            }
        }
        self.effects
            .add_props(&mut props, attempt, &lens, &self.cutaway);

        let frame = Frame {
            lens,
            time: attempt.drawn_time(),
            props: &props,
            blob: shadow_under(&player, attempt),
            slot: self.cutaway.slot,
            storey: self.cutaway.storey,
            silhouette: jumper * 0.55,
            max_slope: game.player().max_slope,
            quality: renderer.possible(play.preferences.quality),
        };
        self.scene.draw(renderer, &frame);
    }
}

fn ghosts(play: &Play) -> Vec<(Ghost, Stance)> {
    let attempt = &play.visit.attempt;
    let mut ghosts = Vec::new();
    for game in &attempt.timeline.now().ghosts {
        ghosts.push((Ghost::Controller(game.kind()), attempt.stance(game)));
    }
    if let Some(stance) = play.rival().and_then(|best| attempt.rival_stance(best)) {
        ghosts.push((Ghost::BestRun, stance));
    }
    ghosts
}

fn figure_props(figure: &Figure, stance: &Stance, jumper: Vec3, attempt: &Attempt) -> Vec<Prop> {
    let reach = up(stance.height / 4.0);
    let world = &attempt.level.world;
    let ground = |at: Point| world.cast_ray(at + reach, -2.0 * reach, attempt.drawn_time());
    let mut props = Vec::new();
    figure.add_props(&mut props, stance, jumper, ground);
    props
}

/// A ghost fades as it nears the player, the eye or the line between them, so that it never hides the figure.
fn ghost_opacity(ghost: &Stance, player: &Stance, lens: &Lens) -> f32 {
    let from_player = (ghost.feet - player.feet).norm();
    let from_eye = (ghost.feet + up(1.0) - lens.eye).norm() - 2.0;
    let opacity = (from_player.min(from_eye) * 0.9).min(0.55);
    let sightline = player.feet - lens.eye;
    let to_ghost = ghost.feet - lens.eye;
    let along = to_ghost.dot(&sightline) / sightline.norm_squared();
    let aside = (to_ghost - sightline * along).norm() / player.height;
    // Both fades are gradual: across the line of sight, and along it.
    let cover = (1.5 - aside).clamp(0.0, 1.0) * ((1.0 - along) * 8.0).clamp(0.0, 1.0);
    (opacity * (1.0 - 0.8 * cover)) as f32
}

fn see_through(prop: Prop, color: Vec3, opacity: f32) -> Prop {
    Prop {
        color: color.extend(opacity),
        glow: 0.5,
        layer: Layer::Glass,
        ..prop
    }
}

/// The round shadow, which shrinks as the figure gets further above the ground.
fn shadow_under(player: &Stance, attempt: &Attempt) -> Option<Blob> {
    let from = player.feet + up(player.height / 2.0 + 0.1);
    let world = &attempt.level.world;
    let hit = world.cast_ball(from, 0.11, up(-SHADOW_REACH), attempt.drawn_time())?;
    let shrink = 1.0 + 0.06 * (player.feet.y - hit.point.y).clamp(0.0, 8.0);
    Some(Blob {
        centre: hit.point,
        radius: player.radius * 1.35 / shrink,
    })
}
