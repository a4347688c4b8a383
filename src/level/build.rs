//! Gathering the tables of a file into a level.

use std::ops::Range;
use std::path::{Path, PathBuf};

use nalgebra::{Isometry3, Translation3, UnitQuaternion};

use super::diagnostic::MAX_SHOWN;
use super::format::{Common, Document, LookTable, MarkerTable, RepeatTable, Solids, VERSION};
use super::import::Library;
use super::read::{self, At, Degrees, Item, Paint, Palette, Reader};
use super::shapes::{self, COSTS, Keys, Resolved, Shape};
use super::{
    Color, Decor, Diagnostics, Level, Look, Marker, Player, Problem, Sign, SolidInfo, Source, Spot,
    limits,
};
use crate::collision::{Convex, Motion, Point, Solid, Vector, World};

/// How far under the lowest solid a body has fallen out of the level, in metres.
const FALL_MARGIN: f64 = 10.0;

/// One table of solids, resolved but not yet built.
struct Plan<'a> {
    kind: &'static str,
    span: Range<usize>,
    common: &'a Common,
    resolved: Resolved,
}

struct Builder {
    palette: Palette,
    problems: Vec<Problem>,
    solids: Vec<Solid>,
    infos: Vec<SolidInfo>,
    decor: Vec<Decor>,
}

impl Level {
    /// Loads the TOML in `source`. Meshes are looked for from `folder`, and each file tried is added to `files`.
    pub fn from_toml(
        source: Source,
        folder: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostics> {
        let (mut document, problems) =
            read_document(&source).map_err(|problem| Diagnostics::errors(&source, [problem]))?;
        let palette = document.palette.take().unwrap_or_default();
        let mut builder = Builder {
            palette,
            problems,
            solids: Vec::new(),
            infos: Vec::new(),
            decor: Vec::new(),
        };
        let mut library = Library::new(folder, files);
        let plans = builder.plan(&document, &mut library);
        if builder.is_within_limits(&plans) {
            plans.iter().for_each(|plan| builder.add(plan));
        }
        let look = builder.look(document.look.as_ref());
        let coins = builder.coins(&document);
        let player = builder.player(document.player.as_ref());
        builder.count(
            document.sign.0.iter().map(|sign| (1, &sign.span)),
            limits::ITEMS,
            "signs",
        );
        builder.count(
            document.checkpoint.0.iter().map(|it| (1, &it.span)),
            limits::ITEMS,
            "checkpoints",
        );

        let mut errors = Diagnostics::errors(&source, builder.problems);
        errors.messages.append(&mut library.errors.messages);
        if !errors.messages.is_empty() {
            return Err(errors);
        }
        let spawn = spot(&document.spawn.at, document.spawn.yaw);
        let level = Self::assemble(source, spawn, World::new(builder.solids), builder.infos);
        let sign = |sign: &At<super::format::SignTable>| Sign {
            spot: spot(&sign.at, sign.yaw),
            title: sign.title.clone().unwrap_or_default().replace('\n', " "),
            text: sign.text.clone(),
        };
        Ok(Self {
            name: document
                .name
                .map_or(level.name, |name| name.replace('\n', " ")),
            about: document.about.unwrap_or_default().replace('\n', " "),
            par: document.par.map(|par| par.0),
            sandbox: document.sandbox.unwrap_or(false),
            fall_limit: document
                .fall_limit
                .map_or(level.fall_limit, |limit| limit.0),
            goal: document.goal.as_ref().map(|goal| marker(goal, 1.5)),
            checkpoints: document
                .checkpoint
                .0
                .iter()
                .map(|checkpoint| marker(checkpoint, 2.5))
                .collect(),
            signs: document.sign.0.iter().map(sign).collect(),
            fingerprint: level.fingerprint ^ library.fingerprint,
            decor: builder.decor,
            player,
            look,
            coins,
            ..level
        })
    }

    /// A level of these solids, with all else at its default.
    pub(super) fn assemble(
        source: Source,
        spawn: Spot,
        world: World,
        solids: Vec<SolidInfo>,
    ) -> Self {
        let lowest = world
            .bounds()
            .map_or(spawn.at.y, |[low, _]| low.y.min(spawn.at.y));
        Self {
            name: super::printable(
                &Path::new(&source.name)
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy(),
            ),
            about: String::new(),
            par: None,
            sandbox: true,
            player: Player::default(),
            look: Look::default(),
            decor: Vec::new(),
            coins: Vec::new(),
            checkpoints: Vec::new(),
            goal: None,
            signs: Vec::new(),
            fall_limit: lowest - FALL_MARGIN,
            has_hazards: solids.iter().any(|solid| solid.hazard),
            fingerprint: source.fingerprint(0),
            spawn,
            world,
            solids,
            source,
        }
    }
}

fn read_document(source: &Source) -> Result<(Document, Vec<Problem>), Problem> {
    let root = read::parse(source)?;
    let reader = || Reader {
        text: &source.text,
        key: String::new(),
        problems: Vec::new(),
    };
    // A newer file is full of unknown keys, and listing them would hide the cause.
    let mut entries = root.get_ref().as_table().into_iter().flatten();
    let format: Option<&Item> = entries
        .find(|(key, _)| key.get_ref().eq_ignore_ascii_case("format"))
        .map(|(_, it)| it);
    if let Some(item) = format
        && let Some(version) = reader().number(item, VERSION as f64 + 1.0, f64::MAX)
    {
        let cause = format!(
            "this level has format {version}, which is newer than the {VERSION} that this game reads"
        );
        return Err(Problem::new(item.span(), cause).help("update Surefoot"));
    }
    let mut reader = reader();
    Ok((reader.fill(&root), reader.problems))
}

impl Builder {
    fn plan<'a>(&mut self, document: &'a Document, library: &mut Library) -> Vec<Plan<'a>> {
        let mut plans = Vec::new();
        self.plan_kind(&mut plans, "box", &document.r#box, shapes::cuboid);
        self.plan_kind(&mut plans, "ramp", &document.ramp, shapes::ramp);
        self.plan_kind(&mut plans, "stairs", &document.stairs, shapes::stairs);
        self.plan_kind(&mut plans, "plank", &document.plank, shapes::plank);
        self.plan_kind(&mut plans, "cylinder", &document.cylinder, shapes::cylinder);
        self.plan_kind(&mut plans, "spiral", &document.spiral, shapes::spiral);
        self.plan_kind(&mut plans, "hull", &document.hull, shapes::hull);
        self.plan_kind(&mut plans, "mesh", &document.mesh, |keys| {
            Ok(keys.at_origin(Shape::Model(library.load(&keys.0)?)))
        });
        plans.sort_by_key(|plan| plan.span.start);
        plans
    }

    fn plan_kind<'a, T>(
        &mut self,
        plans: &mut Vec<Plan<'a>>,
        kind: &'static str,
        tables: &'a Solids<T>,
        mut resolve: impl FnMut(&Keys<T>) -> Result<Resolved, Problem>,
    ) {
        for keys in &tables.0 {
            match resolve(keys) {
                Ok(resolved) => plans.push(Plan {
                    kind,
                    span: keys.span.clone(),
                    common: &keys.value.1,
                    resolved,
                }),
                Err(problem) => self.problems.push(problem),
            }
        }
    }

    fn is_within_limits(&mut self, plans: &[Plan]) -> bool {
        COSTS.into_iter().enumerate().all(|(i, (limit, what))| {
            let cost = |plan: &Plan| {
                plan.resolved.shape.cost()[i].saturating_mul(copies(&plan.common.repeat))
            };
            self.count(
                plans.iter().map(|plan| (cost(plan), &plan.span)),
                limit,
                what,
            )
        })
    }

    /// Whether `costs` add up to no more than `limit`. If not, the one that goes over is the place of the problem.
    fn count<'a>(
        &mut self,
        costs: impl Iterator<Item = (usize, &'a Range<usize>)>,
        limit: usize,
        what: &str,
    ) -> bool {
        let mut total = 0_usize;
        for (cost, span) in costs {
            total = total.saturating_add(cost);
            if total > limit {
                self.problems.push(Problem::new(
                    span.clone(),
                    format!("this takes the level over the limit of {limit} {what}"),
                ));
                return false;
            }
        }
        true
    }

    /// Builds every copy of one table.
    fn add(
        &mut self,
        Plan {
            kind,
            span,
            common,
            resolved,
        }: &Plan,
    ) {
        let hazard = common.hazard.as_ref().filter(|hazard| hazard.value);
        let color = self.color(
            &common.color,
            if hazard.is_some() {
                Color::HAZARD
            } else {
                Color::STONE
            },
        );
        if let Some(hazard) = hazard.filter(|_| common.decor == Some(true)) {
            self.problems
                .push(hazard.problem("decor cannot be a hazard, since nothing touches it"));
        }
        let tilt = turn(Vector::x_axis(), degrees(common.pitch))
            * turn(Vector::z_axis(), degrees(common.roll));
        let rotation = turn(Vector::y_axis(), resolved.yaw + degrees(common.yaw)) * tilt;
        let (solid, drawn) = resolved.shape.pieces();
        let glow = common.glow == Some(true);
        for copy in 0..copies(&common.repeat) {
            let shift = repetition(&common.repeat, copy, resolved.at);
            let pose = shift * Isometry3::from_parts(resolved.at.into(), rotation);
            let place = |pieces: &Vec<Convex>| {
                pieces
                    .iter()
                    .map(|piece| piece.placed(&pose))
                    .collect::<Vec<_>>()
            };
            let pieces = place(&solid);
            let drawn = drawn.as_ref().map(place);
            let motion = motion(common, copy, shift * common.pivot.unwrap_or(resolved.at));
            if !self.is_in_range(pieces.iter().flat_map(Convex::points), span) {
                return;
            }
            if common.decor == Some(true) {
                self.decor.push(Decor {
                    pieces: drawn.unwrap_or(pieces),
                    color,
                    glow,
                    motion,
                });
                continue;
            }
            match motion
                .into_iter()
                .try_fold(Solid::from_pieces(pieces), Solid::moving)
            {
                Ok(solid) => self.solids.push(solid),
                Err(error) => {
                    return self
                        .problems
                        .push(Problem::new(span.clone(), error.to_string()));
                }
            }
            let hazard = hazard.is_some();
            let intended = common.intended == Some(true);
            let climb = resolved.shape.climb();
            self.infos.push(SolidInfo {
                kind,
                span: span.clone(),
                color,
                glow,
                hazard,
                intended,
                climb,
                drawn,
            });
        }
    }

    fn is_in_range<'a>(
        &mut self,
        mut points: impl Iterator<Item = &'a Point>,
        span: &Range<usize>,
    ) -> bool {
        let inside = points.all(|point| point.coords.amax() <= limits::COORDINATE);
        if !inside {
            let cause = format!(
                "this reaches past the limit of {} m from the origin",
                limits::COORDINATE
            );
            self.problems.push(Problem::new(span.clone(), cause));
        }
        inside
    }

    fn coins(&mut self, document: &Document) -> Vec<Spot> {
        let tables = &document.coin.0;
        let mut coins = Vec::new();
        if self.count(
            tables.iter().map(|coin| (copies(&coin.repeat), &coin.span)),
            limits::ITEMS,
            "coins",
        ) {
            for coin in tables {
                let place = |copy| repetition(&coin.repeat, copy, *coin.at) * *coin.at;
                let places: Vec<Point> = (0..copies(&coin.repeat)).map(place).collect();
                self.is_in_range(places.iter(), &coin.span);
                coins.extend(places.into_iter().map(|at| Spot {
                    at,
                    ..spot(&coin.at, None)
                }));
            }
        }
        coins
    }

    fn player(&mut self, table: Option<&At<Player>>) -> Player {
        if let Some(player) = table.filter(|player| player.height < 2.0 * player.radius) {
            let cause = format!(
                "the height, {}, must be at least twice the radius, {}",
                player.height, player.radius
            );
            self.problems.push(player.problem(cause));
        }
        table.map(|player| player.value).unwrap_or_default()
    }

    fn look(&mut self, table: Option<&LookTable>) -> Look {
        let usual = Look::default();
        let Some(table) = table else { return usual };
        Look {
            sky: self.color(&table.sky, usual.sky),
            horizon: self.color(&table.horizon, usual.horizon),
            depths: table
                .depths
                .is_some()
                .then(|| self.color(&table.depths, usual.horizon)),
            sun: self.color(&table.sun, usual.sun),
            sun_yaw: table.sun_yaw.map_or(usual.sun_yaw, |yaw| yaw.0),
            sun_pitch: table.sun_pitch.map_or(usual.sun_pitch, |pitch| pitch.0),
            fog: table.fog.map_or(usual.fog, |fog| fog.0),
        }
    }

    fn color(&mut self, paint: &Option<At<Paint>>, usual: Color) -> Color {
        let Some(paint) = paint.as_ref().filter(|_| self.problems.len() <= MAX_SHOWN) else {
            return usual;
        };
        self.palette
            .find(paint)
            .map_err(|problem| self.problems.push(problem))
            .unwrap_or(usual)
    }
}

fn degrees(angle: Option<Degrees>) -> f64 {
    angle.unwrap_or_default().0
}

fn turn(axis: crate::collision::Direction, degrees: f64) -> UnitQuaternion<f64> {
    UnitQuaternion::from_axis_angle(&axis, degrees.to_radians())
}

fn spot(at: &At<Point>, yaw: Option<Degrees>) -> Spot {
    Spot {
        at: at.value,
        yaw: degrees(yaw),
        span: at.span.clone(),
    }
}

fn marker(table: &MarkerTable, usual_radius: f64) -> Marker {
    Marker {
        spot: spot(&table.at, table.yaw),
        radius: table.radius.map_or(usual_radius, |radius| radius.0),
    }
}

fn copies(repeat: &Option<At<RepeatTable>>) -> usize {
    repeat.as_ref().map_or(1, |repeat| repeat.count.0)
}

/// What takes the first of a repeated thing, which is `at`, to its `copy`.
fn repetition(repeat: &Option<At<RepeatTable>>, copy: usize, at: Point) -> Isometry3<f64> {
    let Some(repeat) = repeat else {
        return Isometry3::identity();
    };
    let rotation = turn(Vector::y_axis(), degrees(repeat.turn) * copy as f64);
    Translation3::from(repeat.offset.unwrap_or_default() * copy as f64)
        * Isometry3::rotation_wrt_point(rotation, repeat.about.unwrap_or(at))
}

fn motion(common: &Common, copy: usize, pivot: Point) -> Option<Motion> {
    let mut motion = Motion::turntable(pivot, degrees(common.spin));
    if let Some(table) = &common.motion {
        let stagger = common
            .repeat
            .as_ref()
            .and_then(|repeat| repeat.phase)
            .unwrap_or_default()
            .0;
        motion.by = table.by;
        motion.seconds = table.seconds.0;
        motion.pause = table.pause.unwrap_or_default().0;
        motion.phase = (table.phase.unwrap_or_default().0 + stagger * copy as f64).fract();
    }
    (motion.spin != 0.0 || motion.by != Vector::zeros()).then_some(motion)
}
