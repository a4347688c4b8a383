//! Loads a level: runs each stage, and collects the results in a `Level`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use toml::de::DeTable;

use super::build::{Built, build, build_ground, marker};
use super::color::Look;
use super::course::course_key;
use super::format::{CameraTable, Document, LessonTable, LookTable, VERSION};
use super::ground::Ground;
use super::import::MeshCache;
use super::limits::{self, over_limit};
use super::measure::check_limits;
use super::model::{CameraHint, Lesson, Level};
use super::palette::Palette;
use super::placement::Placement;
use super::plan::Plan;
use super::player::Player;
use super::unused_keys::unused_keys;
use super::validate::{self, Rule};
use super::values::{At, Words, Xyz};
use super::wording::wording_warnings;
use crate::collision::{World, bounds};
use crate::text::{Diagnostics, Problem, Source, entry, number, parse_toml};

/// How near counts as reaching the goal, unless the level says. In metres.
const GOAL_RADIUS: f64 = 1.5;

static RULE: LazyLock<Rule> = LazyLock::new(Rule::of::<Document>);

impl Level {
    /// Loads the TOML in `source`. Meshes are looked for from `folder`, and each file tried is added to `files`.
    pub fn from_toml(
        source: Source,
        folder: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostics> {
        let table = parse_toml(&source).map_err(|it| source.error(it))?;
        let course = course_key(&table);
        let (whole, mut problems) = read_document(&source, table).map_err(|it| source.error(it))?;
        let document = &whole.own;
        let mut meshes = MeshCache::new(&source, folder, files);

        let palette = Palette::new(&document.palette, &mut problems);
        let plan = Plan::new(&whole, &palette, &mut meshes, &mut problems);
        let mut ground = None;
        let built = match check_limits(&plan) {
            Ok(_) => {
                // An error may have left a solid out, and all that stands on it would repeat that.
                let is_whole = problems.is_empty() && meshes.findings.errors.messages.is_empty();
                if is_whole && needs_ground(&whole, &plan) {
                    ground = build_ground(&plan);
                }
                build(&plan, ground.as_ref(), &mut problems)
            }
            Err(problem) => {
                problems.push(problem);
                Built::default()
            }
        };
        let look = document.look.as_ref();
        let look = look.map(|table| resolve_look(table, &palette, &mut problems));
        problems.extend(document.player.as_ref().and_then(misshapen));
        if let Some(excess) = document.camera.get(limits::ITEMS) {
            problems.push(over_limit(excess.span(), limits::ITEMS, "camera zones"));
        }
        let mut place = |at: &At<Xyz>, on_ground: Option<bool>| {
            let ground = ground.as_ref().filter(|_| on_ground == Some(true));
            standing_on(ground, at, &mut problems)
        };
        let spawn = document.spawn.as_ref();
        let spawn = spawn.map(|it| place(&it.at, it.on_ground).spot(&it.at, it.yaw));
        let goal = document.goal.as_ref();
        let goal = goal.map(|it| marker(it, &place(&it.at, it.on_ground), GOAL_RADIUS));
        let lessons = document.lesson.iter();
        let lessons = lessons.map(|it| lesson(it, &place(&it.at, it.on_ground), &source));
        let lessons = lessons.collect();

        let mut errors = Diagnostics::errors(&source, problems);
        let mut meshes = meshes.findings;
        errors.messages.append(&mut meshes.errors.messages);
        let spawn = match spawn {
            Some(spawn) if errors.messages.is_empty() => spawn,
            _ => return Err(errors),
        };
        let text_warnings = [unused_keys(&plan), wording_warnings(&whole, &source)].concat();
        let world = World::new(built.solids.shapes);
        let bare = Self::new(source, spawn, world, built.solids.infos);
        Ok(Self {
            name: document
                .name
                .as_deref()
                .map_or(bare.name, Words::on_one_line),
            about: document
                .about
                .as_deref()
                .cloned()
                .unwrap_or_default()
                .on_one_line(),
            par: document.par.map(|par| par.0),
            fast_par: document.fast_par.map(|par| par.0),
            checkpoints_in_order: document.checkpoints_in_order.unwrap_or(false),
            hints: document.camera.iter().map(|table| hint(table)).collect(),
            switching: document.switching.unwrap_or(false),
            lessons,
            sandbox: document.sandbox.unwrap_or(false),
            fall_limit: document.fall_limit.map_or(bare.fall_limit, |limit| limit.0),
            player: document.player.as_deref().copied().unwrap_or_default(),
            look: look.unwrap_or_default(),
            goal,
            checkpoints: built.checkpoints,
            signs: built.signs,
            decor_world: World::new(built.decor.shapes),
            decor: built.decor.infos,
            coins: built.coins,
            course: course ^ meshes.course,
            fingerprint: bare.fingerprint ^ meshes.fingerprint,
            text_warnings,
            mesh_warnings: meshes.warnings,
            ..bare
        })
    }
}

pub(super) fn read_document(
    source: &Source,
    table: DeTable,
) -> Result<(Document, Vec<Problem>), Problem> {
    // A newer file is full of unknown keys, and listing them would hide the cause.
    if let Some(item) = entry(&table, "format")
        && let Some(version) = number(item).filter(|&version| version >= (VERSION + 1) as f64)
    {
        let cause = format!(
            "this level has format {version}, which is newer than the {VERSION} that this game reads"
        );
        return Err(Problem::new(item.span(), cause).help("update Surefoot"));
    }
    Ok(validate::deserialize(source, table, &RULE))
}

fn needs_ground(document: &Document, plan: &Plan) -> bool {
    let own = &document.own;
    let spawn = own.spawn.as_ref().and_then(|spawn| spawn.on_ground);
    let goal = own.goal.as_ref().and_then(|goal| goal.on_ground);
    [spawn, goal].contains(&Some(true))
        || own.lesson.iter().any(|it| it.on_ground == Some(true))
        || plan.entries().any(|entry| entry.on_ground)
}

/// The placement of a thing that belongs to the level itself, and whose `at` counts from `ground`
/// if that is given.
fn standing_on(ground: Option<&Ground>, at: &At<Xyz>, problems: &mut Vec<Problem>) -> Placement {
    let mut placement = Placement::default();
    match ground.map(|ground| ground.height(at.point(), false, &at.span().into())) {
        Some(Ok(height)) => placement.pose.translation.y = height,
        Some(Err(problem)) => problems.push(problem),
        None => {}
    }
    placement
}

fn resolve_look(table: &LookTable, palette: &Palette, problems: &mut Vec<Problem>) -> Look {
    let usual = Look::default();
    let mut color = |paint: &Option<_>| palette.find(paint.as_ref(), problems);
    Look {
        sky: color(&table.sky).unwrap_or(usual.sky),
        horizon: color(&table.horizon).unwrap_or(usual.horizon),
        depths: color(&table.depths),
        sun: color(&table.sun).unwrap_or(usual.sun),
        sun_yaw: table.sun_yaw.map_or(usual.sun_yaw, |yaw| yaw.0),
        sun_pitch: table.sun_pitch.map_or(usual.sun_pitch, |pitch| pitch.0),
        fog: table.fog.map_or(usual.fog, |fog| fog.0),
    }
}

fn lesson(table: &LessonTable, placement: &Placement, source: &Source) -> Lesson {
    Lesson {
        at: placement.pose * table.at.point(),
        title: table.title.on_one_line(),
        script: table.script.0.clone(),
        line: source.line_number(table.script.span().start),
        moment: table.moment.0,
        cause: table.cause.on_one_line(),
        fix: table.fix.on_one_line(),
    }
}

fn misshapen(player: &At<Player>) -> Option<Problem> {
    let Player { height, radius, .. } = **player;
    let cause = format!("the height, {height}, must be at least twice the radius, {radius}");
    (height < 2.0 * radius).then(|| player.problem(cause))
}

fn hint(table: &CameraTable) -> CameraHint {
    CameraHint {
        zone: bounds([table.from.point(), table.to.point()]),
        yaw: table.yaw.map(|yaw| yaw.0),
        pitch: table.pitch.map(|pitch| pitch.0),
        distance: table.distance,
    }
}
