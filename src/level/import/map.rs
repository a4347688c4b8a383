//! Extracts the solid brushes and the player start from a parsed Quake map.

use std::collections::{HashMap, HashSet};

use super::entities::{self, Brush, Entity};
use super::model::{Model, Units};
use crate::collision::Convex;
use crate::level::limits;
use crate::level::model::Spot;
use crate::text::{MAX_SHOWN, Problem, Source};

const SOLID_CLASSES: [&str; 6] = [
    "worldspawn",
    "func_group",
    "func_detail",
    "func_detail_wall",
    "func_detail_fence",
    "func_wall",
];
/// Where a player may start, best first.
const START_CLASSES: [&str; 3] = [
    "info_player_start",
    "info_player_coop",
    "info_player_deathmatch",
];
/// How far a player start is above the feet, in map units.
const START_HEIGHT: f64 = 24.0;

/// Quake 2's flags for lava, slime, water and mist.
const LIQUID_FLAGS: u32 = 8 | 16 | 32 | 64;
/// Quake 2's flags for a clip brush that stops players, and for one that stops monsters.
const PLAYER_CLIP: u32 = 0x1_0000;
const MONSTER_CLIP: u32 = 0x2_0000;
/// How the name of a liquid's texture ends, but for a number.
const LIQUID_NAMES: [&str; 3] = ["water", "lava", "slime"];
/// Textures of brushes that guide the compiler, the bots, monsters or shots, and stop no player.
const MARKERS: [&str; 14] = [
    "hint",
    "hintskip",
    "trigger",
    "origin",
    "antiportal",
    "areaportal",
    "clusterportal",
    "donotenter",
    "nodrop",
    "botclip",
    "weapclip",
    "clip_mon",
    "monsterclip",
    "lightgrid",
];
/// The most groups inside one another that are followed up to their layer.
const MAX_GROUP_DEPTH: usize = 64;

pub(super) fn read(source: &Source, units: Units) -> Result<Model, Problem> {
    let all = entities::parse(source, units)?;
    if all.iter().all(|entity| entity.brushes.is_empty()) {
        return Err(Problem::new(0..0, "this map has no solid brushes"));
    }
    let exported = exported(&all);
    let mut model = Model::default();
    find_start(&mut model, &exported, source, units)?;
    let mut named = HashSet::new();
    let mut liquids = Vec::new();
    for entity in exported.iter().filter(|entity| !entity.brushes.is_empty()) {
        let class = class(entity);
        if !SOLID_CLASSES.contains(&class.as_str()) {
            if named.insert(class) {
                model.warnings.push(left_out(entity, source));
            }
            continue;
        }
        for brush in &entity.brushes {
            if is_liquid(brush) {
                liquids.push(brush.opening);
            } else if is_solid(brush) {
                add(&mut model, brush, source);
            }
        }
    }
    if let Some(first) = liquids.first() {
        let count = liquids.len();
        let cause = format!("liquids are left out, since there is no swimming: {count} in all");
        let problem = Problem::new(source.span_of(first), cause);
        model.warnings.push(problem);
    }
    Ok(model)
}

fn class(entity: &Entity) -> String {
    entity
        .get("classname")
        .unwrap_or_default()
        .to_ascii_lowercase()
}

fn left_out(entity: &Entity, source: &Source) -> Problem {
    let class = entity.get("classname").unwrap_or(&entity.opening[1..]);
    let cause = format!("the brushes of every \"{class}\" are left out");
    Problem::new(source.span_of(class), cause)
        .help("only those of the world, func_group, func_detail and func_wall are solid")
}

fn add(model: &mut Model, brush: &Brush, source: &Source) {
    let hull = if brush.textures.len() > limits::BRUSH_FACES {
        Err(format!("over the limit of {} faces", limits::BRUSH_FACES))
    } else {
        Convex::behind(&brush.planes, limits::COORDINATE)
            .ok_or_else(|| "flat, empty or open".to_owned())
    };
    match hull {
        Ok(hull) if is_seen(brush) => model.seen.push(hull),
        Ok(hull) => model.unseen.push(hull),
        Err(_) if model.warnings.len() > MAX_SHOWN => {}
        Err(fault) => {
            let cause = format!("this brush is {fault}, and is left out");
            model
                .warnings
                .push(Problem::new(source.span_of(brush.opening), cause));
        }
    }
}

/// The entities that are not in one of TrenchBroom's layers that is omitted from export.
fn exported<'e, 'a>(all: &'e [Entity<'a>]) -> Vec<&'e Entity<'a>> {
    let by_id: HashMap<&str, &Entity> = all
        .iter()
        .filter_map(|entity| Some((entity.get("_tb_id")?, entity)))
        .collect();
    // `worldspawn` is the default layer. It holds every entity that names no group or layer.
    let default_layer = all.iter().find(|entity| class(entity) == "worldspawn");
    let holder = |entity: &&'e Entity<'a>| {
        let id = entity.get("_tb_group").or(entity.get("_tb_layer"));
        match id {
            Some(id) => by_id.get(id).copied(),
            None if is_layer(entity) => None,
            None => default_layer,
        }
    };
    let is_omitted = |entity: &Entity| entity.get("_tb_layer_omit_from_export") == Some("1");
    let is_exported = |entity: &&'e Entity<'a>| {
        !std::iter::successors(Some(*entity), holder)
            .take(MAX_GROUP_DEPTH)
            .any(is_omitted)
    };
    all.iter().filter(is_exported).collect()
}

fn is_layer(entity: &Entity) -> bool {
    entity.get("_tb_type") == Some("_tb_layer") || class(entity) == "worldspawn"
}

/// The best of Quake's player starts, or else a point that a game of another kind names as one.
fn find_start(
    model: &mut Model,
    entities: &[&Entity],
    source: &Source,
    units: Units,
) -> Result<(), Problem> {
    let find = |is_start: &dyn Fn(&str) -> bool| {
        let mut starts = entities.iter().filter(|entity| is_start(&class(entity)));
        starts.find_map(|entity| Some((entity, entity.get("origin")?)))
    };
    let known = START_CLASSES
        .iter()
        .find_map(|known| find(&|class| class == *known));
    let is_likely = |class: &str| class.contains("player") || class == "spawn" || class == "start";
    let Some((entity, origin)) = known.or_else(|| find(&is_likely)) else {
        return Ok(());
    };
    let [x, y, z] = origin.split_whitespace().take(4).collect::<Vec<_>>()[..] else {
        let cause = "an origin needs three numbers";
        return Err(Problem::new(source.span_of(origin), cause));
    };
    let mut at = units.point(source, [x, y, z])?;
    if known.is_some() {
        at.y -= START_HEIGHT * units.scale;
    }
    // "angles" is the pitch, the yaw and the roll.
    let of_three = entity
        .get("angles")
        .and_then(|angles| angles.split_whitespace().nth(1));
    let angle = of_three
        .or(entity.get("angle"))
        .and_then(|angle| angle.parse::<f64>().ok());
    let angle = angle.filter(|angle| angle.is_finite()).unwrap_or(0.0);
    model.start = Some(Spot {
        at,
        yaw: angle % 360.0 - 90.0,
        site: source.span_of(origin).into(),
    });
    if known.is_none() {
        model.guessed_class = entity.get("classname").map(str::to_owned);
    }
    Ok(())
}

/// Quake and Half-Life mark a liquid's name, and Quake 2 flags it. Elsewhere the name alone says so, on all that is drawn.
fn is_liquid(brush: &Brush) -> bool {
    let is_named = |name: &String| {
        let stem = name.trim_end_matches(|c: char| !c.is_alphabetic());
        LIQUID_NAMES.iter().any(|liquid| stem.ends_with(liquid))
    };
    let is_undrawn = |name: &String| {
        ["skip", "caulk", "nodraw"]
            .iter()
            .any(|word| name.contains(word))
    };
    let textures = || brush.textures.iter();
    brush.contents & LIQUID_FLAGS != 0
        || textures().any(|name| name.starts_with(['*', '!']))
        || (textures().any(is_named) && textures().all(|name| is_named(name) || is_undrawn(name)))
}

/// A wall may have some faces skipped, to save drawing them, and is still a wall.
fn is_solid(brush: &Brush) -> bool {
    let is_marker = |name: &String| MARKERS.contains(&name.as_str());
    let stops_only_monsters = brush.contents & (PLAYER_CLIP | MONSTER_CLIP) == MONSTER_CLIP;
    !stops_only_monsters
        && !brush.textures.iter().any(is_marker)
        && !brush.textures.iter().all(|name| name.ends_with("skip"))
}

fn is_seen(brush: &Brush) -> bool {
    !brush.textures.iter().any(|name| name.starts_with("sky"))
        && !brush.textures.iter().all(|name| name.ends_with("clip"))
}
