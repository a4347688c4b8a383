//! Gathering the tables of a file into a level.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::build::{build, check_range, copies, degrees, over_limit, repetition};
use super::color::Look;
use super::format::{CameraTable, CoinTable, Document, LookTable, MarkerTable, SignTable, VERSION};
use super::import::Library;
use super::limits;
use super::model::{Hint, Level, Marker, Sign, Spot};
use super::palette::Palette;
use super::player::Player;
use super::values::{At, Degrees, Words, Xyz};
use crate::collision::World;
use crate::text::{Checked, Diagnostics, Problem, Rule, Source, number, parse_toml, read_checked};

/// How near counts as reaching the goal, and a checkpoint, unless the level says. In metres.
const GOAL_RADIUS: f64 = 1.5;
const CHECKPOINT_RADIUS: f64 = 2.5;

static RULE: LazyLock<Rule> = LazyLock::new(Rule::of::<Document>);

impl Level {
    /// Loads the TOML in `source`. Meshes are looked for from `folder`, and each file tried is added to `files`.
    pub fn from_toml(
        source: Source,
        folder: &Path,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Diagnostics> {
        let checked =
            read_document(&source).map_err(|problem| Diagnostics::errors(&source, [problem]))?;
        let document = checked.value;
        let mut problems = checked.problems;
        let mut library = Library::new(folder, files);

        let palette = Palette::new(&document.palette, &mut problems);
        let built = build(&document, &palette, &mut library, &mut problems);
        let look = document
            .look
            .as_ref()
            .map(|table| look(table, &palette, &mut problems));
        let coins = coins(&document.coin, &mut problems);
        problems.extend(document.player.as_ref().and_then(misshapen));
        problems.extend(one_too_many(&document.camera, "camera zones"));
        problems.extend(one_too_many(&document.sign, "signs"));
        problems.extend(one_too_many(&document.checkpoint, "checkpoints"));

        let mut errors = Diagnostics::errors(&source, problems);
        errors.messages.append(&mut library.errors.messages);
        let Some(spawn) = document.spawn.filter(|_| errors.messages.is_empty()) else {
            return Err(errors);
        };
        let spawn = spot(&spawn.at, spawn.yaw);
        let bare = Self::new(source, spawn, World::new(built.solids), built.infos);
        Ok(Self {
            name: document.name.as_ref().map_or(bare.name, Words::on_one_line),
            about: document.about.unwrap_or_default().on_one_line(),
            par: document.par.map(|par| par.0),
            fast_par: document.fast_par.map(|par| par.0),
            checkpoints_in_order: document.checkpoints_in_order.unwrap_or(false),
            hints: document.camera.iter().map(|table| hint(table)).collect(),
            sandbox: document.sandbox.unwrap_or(false),
            fall_limit: document.fall_limit.map_or(bare.fall_limit, |limit| limit.0),
            player: document.player.map(|player| *player).unwrap_or_default(),
            look: look.unwrap_or_default(),
            goal: document.goal.map(|goal| marker(&goal, GOAL_RADIUS)),
            checkpoints: document
                .checkpoint
                .iter()
                .map(|table| marker(table, CHECKPOINT_RADIUS))
                .collect(),
            signs: document.sign.iter().map(|table| sign(table)).collect(),
            fingerprint: bare.fingerprint ^ library.fingerprint,
            decor: built.decor,
            coins,
            ..bare
        })
    }
}

fn read_document(source: &Source) -> Result<Checked<Document>, Problem> {
    let table = parse_toml(source)?;
    // A newer file is full of unknown keys, and listing them would hide the cause.
    for (key, item) in &table {
        if key.get_ref().eq_ignore_ascii_case("format")
            && let Some(version) = number(item).filter(|&version| version >= (VERSION + 1) as f64)
        {
            let cause = format!(
                "this level has format {version}, which is newer than the {VERSION} that this game reads"
            );
            return Err(Problem::new(item.span(), cause).help("update Surefoot"));
        }
    }
    Ok(read_checked(source, table, &RULE))
}

fn look(table: &LookTable, palette: &Palette, problems: &mut Vec<Problem>) -> Look {
    let usual = Look::default();
    Look {
        sky: palette
            .find(table.sky.as_ref(), problems)
            .unwrap_or(usual.sky),
        horizon: palette
            .find(table.horizon.as_ref(), problems)
            .unwrap_or(usual.horizon),
        depths: palette.find(table.depths.as_ref(), problems),
        sun: palette
            .find(table.sun.as_ref(), problems)
            .unwrap_or(usual.sun),
        sun_yaw: table.sun_yaw.map_or(usual.sun_yaw, |yaw| yaw.0),
        sun_pitch: table.sun_pitch.map_or(usual.sun_pitch, |pitch| pitch.0),
        fog: table.fog.map_or(usual.fog, |fog| fog.0),
    }
}

fn coins(tables: &[At<CoinTable>], problems: &mut Vec<Problem>) -> Vec<Spot> {
    let mut coins = Vec::new();
    for table in tables {
        let count = copies(table.repeat.as_ref());
        if coins.len() + count > limits::ITEMS {
            problems.push(over_limit(
                table.span(),
                &format!("{} coins", limits::ITEMS),
            ));
            break;
        }
        let first = spot(&table.at, None);
        for copy in 0..count {
            let at = repetition(table.repeat.as_ref(), copy, first.at) * first.at;
            if let Err(problem) = check_range(&at, &table.span()) {
                problems.push(problem);
                break;
            }
            coins.push(Spot {
                at,
                ..first.clone()
            });
        }
    }
    coins
}

fn misshapen(player: &At<Player>) -> Option<Problem> {
    let Player { height, radius, .. } = **player;
    let cause = format!("the height, {height}, must be at least twice the radius, {radius}");
    (height < 2.0 * radius).then(|| player.problem(cause))
}

fn one_too_many<T>(tables: &[At<T>], what: &str) -> Option<Problem> {
    let excess = tables.get(limits::ITEMS)?;
    Some(over_limit(
        excess.span(),
        &format!("{} {what}", limits::ITEMS),
    ))
}

fn spot(at: &At<Xyz>, yaw: Option<Degrees>) -> Spot {
    Spot {
        at: at.point(),
        yaw: degrees(yaw),
        span: at.span(),
    }
}

fn marker(table: &MarkerTable, usual_radius: f64) -> Marker {
    Marker {
        spot: spot(&table.at, table.yaw),
        radius: table.radius.map_or(usual_radius, |radius| radius.0),
    }
}

fn hint(table: &CameraTable) -> Hint {
    let from = table.from.point();
    let to = table.to.point();
    Hint {
        low: from.inf(&to),
        high: from.sup(&to),
        yaw: table.yaw.map(|yaw| yaw.0),
        pitch: table.pitch.map(|pitch| pitch.0),
        distance: table.distance,
    }
}

fn sign(table: &SignTable) -> Sign {
    Sign {
        spot: spot(&table.at, table.yaw),
        title: table
            .title
            .as_ref()
            .map(Words::on_one_line)
            .unwrap_or_default(),
        text: table.text.0.clone(),
    }
}
