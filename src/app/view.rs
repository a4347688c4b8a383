//! What is seen and heard of a run: the camera, the figures and the effects. None of it touches the game.

use macroquad::math::{Vec2, Vec3};

use super::figure::{Figure, Stance};
use super::gfx::{Frame, Layer, Lens, Prop, Renderer, Scene, rgb};
use super::props::{Effects, FLAG, GOLD};
use super::run::Run;
use super::saves::{Record, Settings};
use super::sound::{Effect, Speaker};
use super::ui::controller_color;
use crate::collision::{Point, Query, Vector, flat, up};
use crate::controller::Kind;
use crate::game::{Camera, Event, Game, Steering, Subject, heading, turn_between, yaw_of};

/// A landing slower than this makes no dust or sound, in metres a second.
const SOFT_LANDING: f64 = 2.5;
/// With the eye this near the figure, as a share of its height, the figure is drawn see-through.
const TOO_CLOSE: f64 = 0.75;
/// The colour of the best run's ghost.
const RIVAL: Vec3 = Vec3::new(0.62, 0.45, 1.0);

/// A camera that is tied to nothing.
#[derive(Clone, Copy, Debug)]
pub struct FreeCamera {
    pub eye: Point,
    pub yaw: f64,
    /// Degrees below the horizontal.
    pub pitch: f64,
}

impl FreeCamera {
    pub fn new(eye: Point, target: Point) -> Self {
        let way = target - eye;
        Self {
            eye,
            yaw: yaw_of(way),
            pitch: (-way.y).atan2(flat(way).norm()).to_degrees(),
        }
    }

    pub fn forward(&self) -> Vector {
        heading(self.yaw) * self.pitch.to_radians().cos() - up(self.pitch.to_radians().sin())
    }
}

/// The picture of a run.
pub struct View {
    pub camera: Camera,
    pub free_camera: Option<FreeCamera>,
    /// How much of the picture a respawn still veils, from 1 down to 0.
    pub veil: f32,
    /// Seconds since the last coin.
    pub since_coin: f32,
    scene: Scene,
    /// The player's, then each controller's ghost's, then the best run's.
    figures: [Figure; 5],
    effects: Effects,
    placements: u32,
    /// Coins taken in quick succession, each of which rings higher.
    streak: u8,
}

impl View {
    pub fn new(run: &Run) -> Self {
        let game = run.game();
        let mut view = Self {
            camera: Camera::new(game.body.feet(), game.facing),
            free_camera: None,
            veil: 0.0,
            since_coin: f32::MAX,
            scene: Scene::new(&run.level),
            figures: Default::default(),
            effects: Effects::default(),
            placements: game.placements,
            streak: 0,
        };
        view.follow(run, Steering::default(), 0.0);
        view
    }

    /// Takes up an edited level, leaving the camera as it is.
    pub fn reload(&mut self, run: &Run) {
        std::mem::replace(&mut self.scene, Scene::new(&run.level)).delete();
    }

    /// Puts the camera behind a body that has just been placed, looking along `yaw`.
    pub fn look_along(&mut self, run: &Run, yaw: f64) {
        self.placements = run.game().placements;
        self.camera.cut_to(run.game().body.feet(), yaw);
    }

    pub fn close(self) {
        self.scene.delete();
    }

    /// Shows and sounds something that happened to the player.
    pub fn react(&mut self, event: Event, run: &Run, speaker: &Speaker, settings: &Settings) {
        let feet = run.game().body.feet();
        let level = &run.level;
        let lively = !settings.reduced_motion;
        let count = |count: u8| if lively { count } else { 0 };
        let figure = &mut self.figures[0];
        match event {
            Event::Jumped => {
                figure.kick(if lively { 4.5 } else { 0.0 });
                self.effects.puff(feet, count(5), 1.2);
                speaker.play(Effect::Jump, 1.0, 1.0);
            }
            Event::Landed(speed) if speed > SOFT_LANDING => {
                let force = (speed as f32 / 12.0).min(1.2);
                figure.kick(if lively { -8.0 * force } else { 0.0 });
                self.effects.puff(feet, count(10), 3.5 * force);
                speaker.play(Effect::Land, 1.0, force);
            }
            Event::Landed(_) => {}
            Event::Coin(index) => {
                self.streak = if std::mem::take(&mut self.since_coin) < 1.0 {
                    (self.streak + 1).min(7)
                } else {
                    0
                };
                self.effects
                    .sparkle(level.coins[index].at, count(10), 2.5, GOLD);
                speaker.play(Effect::Coin, (f32::from(self.streak) / 12.0).exp2(), 1.0);
            }
            Event::Checkpoint(index) => {
                self.effects.hoist_flag();
                self.effects.sparkle(
                    level.checkpoints[index].spot.at + up(0.3),
                    count(16),
                    4.0,
                    FLAG,
                );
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
                self.veil = f32::from(lively);
                speaker.play(Effect::Fall, 1.0, 1.0);
            }
        }
    }

    /// Follows the run through `real` seconds, in which `played` seconds of the game passed.
    pub fn advance(
        &mut self,
        run: &Run,
        best: Option<&Record>,
        steering: Steering,
        speaker: &Speaker,
        [real, played]: [f64; 2],
    ) {
        let game = run.game();
        let Some(player) = stance(run, game.kind()) else {
            return;
        };
        self.follow(run, steering, real);
        self.veil = (self.veil - real as f32 * 3.0).max(0.0);
        self.since_coin += real as f32;
        if played == 0.0 {
            return;
        }

        self.effects.advance(played as f32);
        if self.figures[0].animate(&player, played) {
            let pace = (player.velocity.norm() as f32 / 7.0).min(1.0);
            speaker.play(
                Effect::Step,
                0.9 + 0.25 * (game.tick as f32 * 0.618).fract(),
                0.3 + 0.4 * pace,
            );
            self.effects.puff(
                player.feet + up(0.05),
                u8::from(steering.lively && pace > 0.8),
                0.3,
            );
        }
        for (index, stance, _) in others(run, best) {
            self.figures[index].animate(&stance, played);
        }
    }

    fn follow(&mut self, run: &Run, steering: Steering, seconds: f64) {
        let game = run.game();
        let Some(player) = stance(run, game.kind()) else {
            return;
        };
        if self.placements != game.placements {
            self.look_along(run, game.facing);
        }
        let feet = game
            .body
            .feet()
            .lerp(&before(run, game).body.feet(), 1.0 - run.blend());
        let subject = Subject {
            feet,
            drawn: player.feet,
            capsule: game.capsule(),
            velocity: player.velocity,
            grounded: player.grounded,
        };
        self.camera
            .update(&run.level.world, time(run), &subject, steering, seconds);
    }

    pub fn lens(&self, screen: Vec2) -> Lens {
        match self.free_camera {
            Some(free) => Lens::new(free.eye, free.eye + free.forward(), screen),
            None => Lens::new(self.camera.eye, self.camera.target, screen),
        }
    }

    /// Draws the scene. With `see_through`, the player's figure does not hide the probes at its feet.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        run: &Run,
        best: Option<&Record>,
        lens: Lens,
        settings: &Settings,
        see_through: bool,
    ) {
        let game = run.game();
        let time = time(run);
        let mut props = Vec::new();
        let Some(player) = stance(run, game.kind()) else {
            return;
        };
        let mut query = Query::new(&run.level.world, time);
        let jumper = rgb(controller_color(game.kind()));
        let mut add_figure = |props: &mut Vec<Prop>,
                              index: usize,
                              stance: &Stance,
                              color: Vec3,
                              opacity: Option<f32>| {
            let first = props.len();
            let reach = stance.height / 4.0;
            let ground = |at: Point| {
                query
                    .ray(at + up(reach), up(-2.0 * reach))
                    .map(|hit| hit.point.y)
            };
            self.figures[index].add_props(props, stance, color, ground);
            for part in props[first..].iter_mut().filter(|_| opacity.is_some()) {
                let color = if index == 0 {
                    part.color.truncate()
                } else {
                    color
                };
                *part = Prop {
                    color: color.extend(opacity.unwrap_or(1.0)),
                    glow: 0.5,
                    layer: Layer::Glass,
                    ..*part
                };
            }
        };
        let is_close =
            (lens.eye - player.feet - up(player.height * 0.75)).norm() < player.height * TOO_CLOSE;
        add_figure(
            &mut props,
            0,
            &player,
            jumper,
            if is_close {
                Some(0.25)
            } else {
                see_through.then_some(0.6)
            },
        );
        // A ghost fades as it nears the player, so that it never hides them.
        for (index, stance, color) in others(run, best) {
            let opacity = ((stance.feet - player.feet)
                .norm()
                .min((stance.feet + up(1.0) - lens.eye).norm() - 2.0)
                * 0.9)
                .min(0.55);
            if opacity > 0.05 {
                add_figure(&mut props, index, &stance, color, Some(opacity as f32));
            }
        }
        self.effects
            .add_props(&mut props, &run.level, &game.progress, &lens);

        let under = query.sweep(
            crate::collision::Capsule {
                radius: 0.1,
                height: 0.2,
            },
            player.feet + up(player.height / 2.0),
            up(-40.0),
        );
        let blob = under.map(|hit| {
            let shrink = 1.0 + 0.06 * (player.feet.y - hit.contact.point.y).clamp(0.0, 8.0);
            (hit.contact.point, player.radius * 1.35 / shrink)
        });
        let max_slope = game.player().max_slope;
        let quality = settings.quality;
        self.scene.draw(
            renderer,
            &Frame {
                lens,
                time,
                props: &props,
                blob,
                silhouette: jumper * 0.55,
                max_slope,
                quality,
            },
        );
    }
}

/// The moment that is drawn, which trails the last tick by part of one.
pub fn time(run: &Run) -> f64 {
    let game = run.game();
    game.time() + (before(run, game).time() - game.time()) * (1.0 - run.blend())
}

/// `game` a tick ago, or as it is if it has since been put somewhere else.
fn before<'a>(run: &'a Run, game: &'a Game) -> &'a Game {
    let moment = run.timeline.before();
    let is_player = game.kind() == run.game().kind();
    let earlier = if is_player {
        Some(&moment.player)
    } else {
        moment.of(game.kind())
    };
    earlier
        .filter(|earlier| earlier.placements == game.placements)
        .unwrap_or(game)
}

/// How one controller's body is drawn now, if it is in the run.
pub fn stance(run: &Run, kind: Kind) -> Option<Stance> {
    let game = run.timeline.now().of(kind)?;
    let earlier = before(run, game);
    let blend = run.blend();
    Some(Stance {
        feet: earlier.drawn_feet().lerp(&game.drawn_feet(), blend),
        facing: earlier.facing + turn_between(earlier.facing, game.facing) * blend,
        velocity: game.body.velocity(),
        grounded: game.body.is_grounded(),
        radius: game.player().radius,
        height: game.player().height,
    })
}

/// The ghosts and the best run, each with the index of its figure and its colour.
fn others(run: &Run, best: Option<&Record>) -> Vec<(usize, Stance, Vec3)> {
    let ghost = |ghost: &Game| {
        Some((
            1 + ghost.kind() as usize,
            stance(run, ghost.kind())?,
            rgb(controller_color(ghost.kind())),
        ))
    };
    let rival = best.and_then(|best| {
        let feet = best.at(time(run))?;
        let velocity = ((best.at(time(run) + 0.1)? - feet) * 10.0).cap_magnitude(20.0);
        let facing = yaw_of(velocity);
        let grounded = velocity.y.abs() < 0.6 * flat(velocity).norm() + 0.1;
        Some((
            4,
            Stance {
                feet,
                facing,
                velocity,
                grounded,
                ..stance(run, run.game().kind())?
            },
            RIVAL,
        ))
    });
    run.timeline
        .now()
        .ghosts
        .iter()
        .filter_map(ghost)
        .chain(rival)
        .collect()
}
