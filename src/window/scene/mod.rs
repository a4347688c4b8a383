//! The 3D scene of the level being played: its solids, the characters, the props, the effects and
//! their sounds.

mod cutaway;
mod figure;
mod lanes;
mod legs;
mod outfit;
mod props;
mod resting;

pub use cutaway::{Cutaway, Sightline};
pub use lanes::lane_view;
pub use outfit::controller_color;

use std::collections::HashMap;

use macroquad::math::{Vec3, Vec4};

use crate::collision::{Point, turn_between, up, yaw_of};
use crate::controller::Kind;
use crate::game::{Event, Pose};
use crate::level::Level;
use crate::play::{Aid, App, Demonstration, LevelSession, RECOVERY};
use crate::window::render::{BlobShadow, Frame, Layer, LevelRenderer, Prop, Renderer, View};
use crate::window::sound::{Effect, Speaker};
use figure::Figure;
use lanes::Lanes;
use outfit::Outfit;
use props::{Effects, FLAG, GOLD};

/// A landing slower than this makes no dust or sound, in metres a second.
const SOFT_LANDING: f64 = 2.5;
/// The figure is this see-through while it would hide the probes at its feet.
const PROBED_OPACITY: f32 = 0.6;
const CLOSE_UP_OPACITY: f32 = 0.2;
const BEST_RUN: Vec3 = Vec3::new(0.62, 0.45, 1.0);
/// How far under the figure its shadow is looked for, in metres.
const SHADOW_REACH: f64 = 40.0;
/// Coins taken within this many seconds of one another ring higher and higher, by up to so many semitones.
const STREAK_GAP: f32 = 1.0;
const MAX_STREAK: u8 = 7;
/// The seconds for which the character shines after a switch of controller.
const FLASH_TIME: f32 = 0.25;
/// At the goal: the seconds in which the character turns to the camera and raises its arms, and then
/// its hops in each second, and their height in metres.
const CHEER_TURN: f64 = 0.5;
const CHEER_HOPS: f64 = 1.7;
const CHEER_HEIGHT: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ghost {
    Controller(Kind),
    BestRun,
}

pub struct Scene {
    /// How much of the picture is still faded after a respawn, from 1 down to 0.
    pub fade: f32,
    pub since_coin: f32,
    level: LevelRenderer,
    cutaway: Cutaway,
    /// The game's count of placements when the cutaway was last updated, unless the follow camera was not in use.
    cut_for: Option<u32>,
    player: Figure,
    ghosts: HashMap<Ghost, Figure>,
    lanes: Lanes,
    /// How brightly the character shines after a switch, from 1 down to 0.
    flash: f32,
    effects: Effects,
    streak: u8,
}

impl Scene {
    pub fn new(level: &Level) -> Self {
        Self {
            fade: 0.0,
            since_coin: f32::MAX,
            level: LevelRenderer::new(level),
            cutaway: Cutaway::default(),
            cut_for: None,
            player: Figure::default(),
            ghosts: HashMap::new(),
            lanes: Lanes::default(),
            flash: 0.0,
            effects: Effects::default(),
            streak: 0,
        }
    }

    /// Becomes the picture of another level.
    pub fn start_over(&mut self, level: &Level) {
        self.level.delete();
        *self = Self::new(level);
    }

    pub fn reload(&mut self, level: &Level) {
        self.level.delete();
        self.level = LevelRenderer::new(level);
    }

    pub fn react(&mut self, event: Event, app: &App, speaker: &Speaker) {
        let level = &app.session.run.level;
        let feet = app.session.run.game().body.feet();
        let reduced_motion = app.preferences.reduced_motion;
        let count = |count: u8| if reduced_motion { 0 } else { count };
        let motion = f32::from(!reduced_motion);
        match event {
            Event::Jumped => {
                self.player.stretching += 4.5 * motion;
                self.effects.puff(feet, count(5), 1.2);
                speaker.play(Effect::Jump, 1.0, 1.0);
            }
            Event::Landed(speed) if speed > SOFT_LANDING => {
                let force = (speed as f32 / 12.0).min(1.2);
                self.player.stretching -= 8.0 * force * motion;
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
                self.effects.hoisted = 0.0;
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
                self.fade = motion;
                speaker.play(Effect::Fall, 1.0, 1.0);
            }
        }
    }

    /// Shows and sounds a switch to the controller `kind`.
    pub fn switch(&mut self, kind: Kind, app: &App, speaker: &Speaker) {
        // The better the controller, the higher its sound.
        let pitch = match kind {
            Kind::Naive => 0.67,
            Kind::Raycast => 0.84,
            Kind::Minimal | Kind::Corrected => 1.0,
        };
        speaker.play(Effect::Switch, pitch, 1.0);
        if !app.preferences.reduced_motion && !app.is_paused() {
            let game = app.session.run.game();
            let waist = game.body.feet() + up(game.player().height / 2.0);
            self.effects
                .sparkle(waist, 14, 3.5, Outfit::of(kind).jumper);
            self.player.stretching -= 4.0;
            self.flash = 1.0;
        }
    }

    /// Cuts away what is in the way of the follow camera, after `seconds` of real time.
    pub fn cut_away(&mut self, app: &App, seconds: f64) {
        let session = &app.session;
        if app.is_on_title() || session.viewpoint.free.is_some() {
            self.cutaway = Cutaway::default();
            self.cut_for = None;
            return;
        }
        if session.cinematic.is_some_and(|it| it.moves_camera()) {
            return self.cutaway.close(seconds);
        }
        let game = session.run.game();
        let drawn = self.level.drawn();
        let sight = Sightline {
            world: &drawn.world,
            figure: session.run.pose(game),
            shot: session.viewpoint.shot(&session.run),
            is_side_view: session.aids.has(Aid::Side),
        };
        if self.cut_for == Some(game.placements) {
            self.cutaway.update(drawn, &sight, seconds);
        } else {
            self.cutaway = Cutaway::settled(drawn, &sight);
            self.cut_for = Some(game.placements);
        }
    }

    /// Whether the top of something that stands at `foot` is in the picture, and so may be labelled.
    pub fn shows(&self, foot: Point, top: Point, eye: Point, time: f64) -> bool {
        let world = &self.level.drawn().world;
        let hit = world.cast_ray(top, eye - top, time);
        let is_hidden = hit.is_some_and(|hit| self.cutaway.remaining(hit.solid, hit.point) > 0.5);
        self.cutaway.ground_remaining(world, foot, time) > 0.5 && !is_hidden
    }

    pub fn advance(&mut self, app: &App, speaker: &Speaker, seconds: f64) {
        self.fade = (self.fade - (seconds / RECOVERY) as f32).max(0.0);
        self.since_coin += seconds as f32;
        self.flash = (self.flash - seconds as f32 / FLASH_TIME).max(0.0);
        if let Some(demonstration) = &app.session.demonstration {
            return self.lanes.animate(demonstration);
        }
        // The celebration goes on while the results stop the game.
        let celebration = app.session.celebration();
        self.player.cheer = celebration.map_or(0.0, |time| (time / CHEER_TURN).min(1.0) as f32);
        let played = celebration.map_or(app.session.played, |_| seconds);
        if played == 0.0 {
            return;
        }
        self.effects.advance(played as f32);
        let game = app.session.run.game();
        let player = player_pose(&app.session);
        if self.player.animate(&player, played) && !Outfit::of(game.kind()).has_skates() {
            let pace = (player.velocity.norm() as f32 / 7.0).min(1.0);
            let pitch = 0.9 + 0.25 * (game.tick as f32 * 0.618).fract();
            speaker.play(Effect::Step, pitch, 0.3 + 0.4 * pace);
            if pace > 0.8 && !app.preferences.reduced_motion {
                self.effects.puff(player.feet + up(0.05), 1, 0.3);
            }
        }
        for (ghost, pose) in ghosts(app) {
            let figure = self.ghosts.entry(ghost).or_default();
            figure.animate(&pose, played);
        }
    }

    pub fn draw(&mut self, renderer: &mut Renderer, app: &App, view: View) {
        let run = &app.session.run;
        let game = run.game();
        let player = player_pose(&app.session);
        let outfit = Outfit::of(game.kind());

        let mut props = figure_props(&self.player, &player, outfit, &run.level);
        for prop in &mut props {
            prop.color = prop.color.lerp(Vec4::ONE, 0.8 * self.flash);
            prop.glow = prop.glow.max(self.flash);
        }
        if app.session.aids.has(Aid::Probes) {
            let opacity = if app.session.is_close_up() {
                CLOSE_UP_OPACITY
            } else {
                PROBED_OPACITY
            };
            for prop in &mut props {
                *prop = see_through(*prop, prop.color.truncate(), opacity);
            }
        }
        for (ghost, pose) in ghosts(app) {
            let outfit = match ghost {
                Ghost::Controller(kind) => Outfit::of(kind),
                Ghost::BestRun => best_run_outfit(&app.session),
            };
            let opacity = ghost_opacity(&pose, &player, &view);
            if opacity > 0.05 {
                let figure = self.ghosts.entry(ghost).or_default();
                for part in figure_props(figure, &pose, outfit, &run.level) {
                    props.push(see_through(part, outfit.jumper, opacity));
                }
            }
        }
        let world = &self.level.drawn().world;
        self.effects
            .add_props(&mut props, run, &view, &self.cutaway, world);
        if let Some(time) = app.session.celebration() {
            props.extend(self.effects.taken_gem(&run.level, &player, time));
        }

        let frame = Frame {
            view,
            time: run.drawn_time(),
            props: &props,
            blob: shadow_under(&player, &run.level),
            slot: &self.cutaway.slot,
            storey: &self.cutaway.storey,
            silhouette: outfit.silhouette(),
            max_slope: game.player().max_slope,
        };
        let preferences = &app.preferences;
        self.level.draw(
            renderer,
            preferences.quality,
            preferences.smooth_edges,
            &[frame],
        );
    }

    /// Draws a lesson's lanes, each in one of `views`.
    pub fn draw_lanes(
        &mut self,
        renderer: &mut Renderer,
        app: &App,
        demonstration: &Demonstration,
        views: &[View],
    ) {
        self.lanes
            .draw(renderer, &mut self.level, app, demonstration, views);
    }
}

/// As the game has it, except that at the goal the character turns to the camera and hops for joy.
fn player_pose(session: &LevelSession) -> Pose {
    let mut pose = session.run.pose(session.run.game());
    if let Some(time) = session.celebration() {
        let to_camera = yaw_of(session.shot().eye - pose.feet);
        pose.facing += turn_between(pose.facing, to_camera) * (time / CHEER_TURN).min(1.0);
        let hop = ((time - CHEER_TURN).max(0.0) * CHEER_HOPS).fract();
        pose.feet.y += CHEER_HEIGHT * 4.0 * hop * (1.0 - hop);
        pose.grounded &= hop == 0.0;
    }
    pose
}

/// Violet, and dressed for the controller that the best run had at this moment.
fn best_run_outfit(session: &LevelSession) -> Outfit {
    let time = session.run.drawn_time();
    let kind = session.best.as_ref().map(|best| best.kind_at(time));
    let kind = kind.unwrap_or_default();
    let jumper = match kind {
        Kind::Naive => BEST_RUN.lerp(Outfit::of(kind).jumper, 0.6),
        _ => BEST_RUN,
    };
    Outfit { kind, jumper }
}

fn ghosts(app: &App) -> Vec<(Ghost, Pose)> {
    let run = &app.session.run;
    let mut ghosts = Vec::new();
    for game in &run.timeline.now().ghosts {
        ghosts.push((Ghost::Controller(game.kind()), run.pose(game)));
    }
    if let Some(best) = app
        .session
        .best
        .as_ref()
        .filter(|_| app.preferences.race_best && app.session.cinematic.is_none())
    {
        ghosts.extend(run.best_run_pose(best).map(|pose| (Ghost::BestRun, pose)));
    }
    ghosts
}

fn figure_props(figure: &Figure, pose: &Pose, outfit: Outfit, level: &Level) -> Vec<Prop> {
    let reach = up(pose.height / 4.0);
    let ground = |at: Point| level.world.cast_ray(at + reach, -2.0 * reach, pose.time);
    let mut props = Vec::new();
    figure.add_props(&mut props, pose, outfit, ground);
    props
}

/// A ghost fades as it nears the player, the eye or the line between them, so that it never hides the figure.
fn ghost_opacity(ghost: &Pose, player: &Pose, view: &View) -> f32 {
    let from_player = (ghost.feet - player.feet).norm();
    let from_eye = (ghost.feet + up(1.0) - view.eye).norm() - 2.0;
    let opacity = (from_player.min(from_eye) * 0.9).min(0.55);
    let sightline = player.feet - view.eye;
    let to_ghost = ghost.feet - view.eye;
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
fn shadow_under(player: &Pose, level: &Level) -> Option<BlobShadow> {
    let from = player.feet + up(player.height / 2.0 + 0.1);
    let down = up(-SHADOW_REACH);
    let hit = level.world.cast_ball(from, 0.11, down, player.time)?;
    let shrink = 1.0 + 0.06 * (player.feet.y - hit.point.y).clamp(0.0, 8.0);
    Some(BlobShadow {
        centre: hit.point,
        radius: player.radius * 1.35 / shrink,
    })
}
