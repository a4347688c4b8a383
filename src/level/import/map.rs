//! Quake `.map` files, standard and Valve 220: the brushes that a player would collide with, and the player start.

use std::iter::Peekable;

use super::model::{Model, Units};
use crate::collision::{Convex, Direction, Plane, Point};
use crate::level::limits;
use crate::level::model::Spot;
use crate::text::{Problem, Source};

/// The entities whose brushes are part of the fixed world.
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

#[derive(Default)]
struct Entity<'a> {
    class: &'a str,
    origin: Option<&'a str>,
    angle: f64,
    omitted: bool,
    brushes: Vec<Brush<'a>>,
}

struct Brush<'a> {
    opening: &'a str,
    planes: Vec<Plane>,
    textures: Vec<&'a str>,
}

struct Parser<'a, T: Iterator<Item = &'a str>> {
    source: &'a Source,
    tokens: Peekable<T>,
    units: Units,
    faces: usize,
}

pub(super) fn read(source: &Source, units: Units) -> Result<Model, Problem> {
    let mut parser = Parser {
        source,
        tokens: source.text.lines().flat_map(tokens).peekable(),
        units,
        faces: 0,
    };
    let mut brushes = Vec::new();
    let mut starts = [const { None }; START_CLASSES.len()];
    while parser.tokens.peek().is_some() {
        let entity = parser.entity()?;
        let is = |class: &&str| class.eq_ignore_ascii_case(entity.class);
        if let Some(rank) = START_CLASSES
            .iter()
            .position(is)
            .filter(|&rank| starts[rank].is_none())
        {
            starts[rank] = parser.start(&entity)?;
        }
        if SOLID_CLASSES.iter().any(is) && !entity.omitted {
            brushes.extend(entity.brushes.into_iter().filter(Brush::is_solid));
        }
    }

    let mut model = Model {
        start: starts.into_iter().flatten().next(),
        ..Model::default()
    };
    for brush in brushes {
        let hull = Convex::behind(&brush.planes, limits::COORDINATE);
        let hull = hull.ok_or_else(|| {
            Problem::new(
                source.span_of(brush.opening),
                "this brush is flat, empty or open",
            )
        })?;
        if brush.is_seen() {
            model.seen.push(hull);
        } else {
            model.unseen.push(hull);
        }
    }
    if model.seen.is_empty() && model.unseen.is_empty() {
        return Err(Problem::new(0..0, "this map has no solid brushes"));
    }
    Ok(model)
}

/// The words and quoted strings of a line, up to its comment.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let end = if line.is_empty() || line.starts_with("//") || line.starts_with(';') {
            return None;
        } else if line.starts_with('"') {
            // A path may end in a backslash, so an escaped quote at the end of a line still closes the string.
            let closes = |&(at, _): &(usize, &str)| {
                at > 0 && (!line[..at].ends_with('\\') || line[at + 1..].trim().is_empty())
            };
            line.match_indices('"')
                .find(closes)
                .map_or(line.len(), |(at, _)| at + 1)
        } else {
            line.find(char::is_whitespace).unwrap_or(line.len())
        };
        let token;
        (token, line) = line.split_at(end);
        Some(token)
    })
}

impl<'a, T: Iterator<Item = &'a str>> Parser<'a, T> {
    fn next(&mut self) -> Result<&'a str, Problem> {
        let end = self.source.text.trim_end().len();
        self.tokens
            .next()
            .ok_or_else(|| Problem::new(end..end, "the map ends in the middle of an entity"))
    }

    fn refuse<V>(&self, token: &str, cause: String) -> Result<V, Problem> {
        Err(Problem::new(self.source.span_of(token), cause))
    }

    fn expect(&mut self, wanted: &str) -> Result<&'a str, Problem> {
        let token = self.next()?;
        if token == wanted {
            Ok(token)
        } else {
            self.refuse(token, format!("expected \"{wanted}\", not \"{token}\""))
        }
    }

    fn entity(&mut self) -> Result<Entity<'a>, Problem> {
        self.expect("{")?;
        let mut entity = Entity::default();
        loop {
            match self.next()? {
                "}" => return Ok(entity),
                opening @ "{" => entity.brushes.push(self.brush(opening)?),
                key if key.starts_with('"') => {
                    let value = self.next()?.trim_matches('"');
                    match key.trim_matches('"').to_ascii_lowercase().as_str() {
                        "classname" => entity.class = value,
                        "origin" => entity.origin = Some(value),
                        "angle" => {
                            entity.angle = value
                                .parse()
                                .ok()
                                .filter(|it: &f64| it.is_finite())
                                .unwrap_or(0.0)
                        }
                        "_tb_layer_omit_from_export" => entity.omitted = value == "1",
                        _ => {}
                    }
                }
                other => {
                    return self.refuse(
                        other,
                        format!("expected a key in quotes or a brace, not \"{other}\""),
                    );
                }
            }
        }
    }

    fn brush(&mut self, opening: &'a str) -> Result<Brush<'a>, Problem> {
        let mut brush = Brush {
            opening,
            planes: Vec::new(),
            textures: Vec::new(),
        };
        while brush.textures.is_empty() || self.tokens.next_if_eq(&"}").is_none() {
            let [a, b, c] = [self.point()?, self.point()?, self.point()?];
            let texture = self.next()?;
            brush.planes.extend(
                Direction::try_new((a - b).cross(&(c - b)), 0.0)
                    .map(|normal| Plane::through(b, normal)),
            );
            brush.textures.push(
                texture
                    .trim_matches('"')
                    .rsplit('/')
                    .next()
                    .unwrap_or_default(),
            );
            // The two formats differ only in how they align the texture.
            while self
                .tokens
                .next_if(|&token| !["(", "{", "}"].contains(&token))
                .is_some()
            {}
            self.faces += 1;
            if brush.textures.len() > limits::BRUSH_FACES || self.faces > limits::MAP_FACES {
                let one = limits::BRUSH_FACES;
                let all = limits::MAP_FACES;
                return self.refuse(
                    opening,
                    format!("this is over the limit of {one} faces in a brush or {all} in a map"),
                );
            }
        }
        Ok(brush)
    }

    fn point(&mut self) -> Result<Point, Problem> {
        self.expect("(")?;
        let point = self
            .units
            .point(self.source, [self.next()?, self.next()?, self.next()?])?;
        self.expect(")")?;
        Ok(point)
    }

    fn start(&self, entity: &Entity) -> Result<Option<Spot>, Problem> {
        let Some(origin) = entity.origin else {
            return Ok(None);
        };
        let [x, y, z] = origin.split_whitespace().take(4).collect::<Vec<_>>()[..] else {
            return self.refuse(origin, "an origin needs three numbers".into());
        };
        let mut at = self.units.point(self.source, [x, y, z])?;
        at.y -= START_HEIGHT * self.units.scale;
        Ok(Some(Spot {
            at,
            yaw: entity.angle % 360.0 - 90.0,
            span: self.source.span_of(origin),
        }))
    }
}

impl Brush<'_> {
    fn textures(&self) -> impl Iterator<Item = String> {
        self.textures
            .iter()
            .map(|texture| texture.to_ascii_lowercase())
    }

    /// A wall may have some faces skipped, to save drawing them, and is still a wall.
    fn is_solid(&self) -> bool {
        let is_marker = |name: String| {
            name.starts_with(['*', '!'])
                || ["hint", "hintskip", "trigger", "origin"].contains(&&*name)
        };
        !self.textures().any(is_marker) && !self.textures().all(|name| name.ends_with("skip"))
    }

    fn is_seen(&self) -> bool {
        !self.textures().any(|name| name.starts_with("sky"))
            && !self.textures().all(|name| name.ends_with("clip"))
    }
}
