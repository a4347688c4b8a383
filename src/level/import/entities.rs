//! Parses a Quake `.map` file, standard or Valve 220, into entities and their brushes.

use std::iter::Peekable;

use super::model::Units;
use crate::collision::{Direction, Plane, Point};
use crate::level::limits::{BRUSH_FACES, MAP_FACES, PLAIN_BRUSH_FACES, SOLIDS};
use crate::text::{Problem, Source};

/// How many words align a face's texture, in the standard format and in Valve's. Quake 2 adds three, its flags first.
const ALIGNMENTS: [usize; 2] = [5, 15];

const KEYS: [&str; 9] = [
    "classname",
    "origin",
    "angle",
    "angles",
    "_tb_type",
    "_tb_id",
    "_tb_group",
    "_tb_layer",
    "_tb_layer_omit_from_export",
];

#[derive(Default)]
pub(super) struct Entity<'a> {
    /// The value of each of [`KEYS`], without its quotes.
    values: [Option<&'a str>; KEYS.len()],
    pub opening: &'a str,
    pub brushes: Vec<Brush<'a>>,
}

impl<'a> Entity<'a> {
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.values[place_of(key)?]
    }
}

fn place_of(key: &str) -> Option<usize> {
    KEYS.iter()
        .position(|known| known.eq_ignore_ascii_case(key))
}

pub(super) struct Brush<'a> {
    pub opening: &'a str,
    pub planes: Vec<Plane>,
    /// In lower case, without their folders.
    pub textures: Vec<String>,
    /// Quake 2's flags for what fills it, of all its faces together.
    pub contents: u32,
}

pub(super) fn parse(source: &Source, units: Units) -> Result<Vec<Entity<'_>>, Problem> {
    let mut parser = Parser {
        source,
        tokens: source.text.lines().flat_map(tokens).peekable(),
        units,
        faces: 0,
    };
    let mut entities = Vec::new();
    while parser.tokens.peek().is_some() {
        let entity = parser.entity()?;
        if entities.len() == SOLIDS {
            let cause = format!("this is over the limit of {SOLIDS} entities");
            return parser.refuse(entity.opening, cause);
        }
        entities.push(entity);
    }
    Ok(entities)
}

struct Parser<'a, T: Iterator<Item = &'a str>> {
    source: &'a Source,
    tokens: Peekable<T>,
    units: Units,
    faces: usize,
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
        let mut entity = Entity {
            opening: self.expect("{")?,
            ..Entity::default()
        };
        loop {
            match self.next()? {
                "}" => return Ok(entity),
                opening @ "{" => entity.brushes.push(self.brush(opening)?),
                key if key.starts_with('"') => {
                    let value = self.next()?.trim_matches('"');
                    if let Some(place) = place_of(key.trim_matches('"')) {
                        entity.values[place] = Some(value);
                    }
                }
                other => {
                    let cause = format!("expected a key in quotes or a brace, not \"{other}\"");
                    return self.refuse(other, cause);
                }
            }
        }
    }

    fn brush(&mut self, opening: &'a str) -> Result<Brush<'a>, Problem> {
        self.refuse_quake_3()?;
        let mut brush = Brush {
            opening,
            planes: Vec::new(),
            textures: Vec::new(),
            contents: 0,
        };
        while brush.textures.is_empty() || self.tokens.next_if_eq(&"}").is_none() {
            self.face(&mut brush)?;
            let so_far = brush.textures.len().min(BRUSH_FACES);
            self.faces += so_far.div_ceil(PLAIN_BRUSH_FACES);
            if self.faces > MAP_FACES {
                let cause = format!("this is over the limit of {MAP_FACES} faces in a map");
                return self.refuse(opening, cause);
            }
        }
        Ok(brush)
    }

    fn refuse_quake_3(&mut self) -> Result<(), Problem> {
        let word = self.tokens.peek().copied().unwrap_or_default();
        let refuse = |what: &str, help: &str| {
            let cause = format!("Quake 3's {what} ({word}) cannot be read");
            Err(Problem::new(self.source.span_of(word), cause).help(help))
        };
        if word.starts_with("patchDef") {
            let help = "build the curve of brushes, or export the map as an OBJ file";
            refuse("patches", help)
        } else if word.starts_with("brushDef") {
            let help = "save the map in the standard or the Valve 220 format";
            refuse("brush primitives", help)
        } else {
            Ok(())
        }
    }

    fn face(&mut self, brush: &mut Brush) -> Result<(), Problem> {
        let [a, b, c] = [self.point()?, self.point()?, self.point()?];
        if let Some(normal) = Direction::try_new((a - b).cross(&(c - b)), 0.0) {
            brush.planes.push(Plane::through(b, normal));
        }
        let path = self.next()?.trim_matches('"');
        brush
            .textures
            .push(path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase());

        let mut rest = Vec::new();
        while let Some(word) = self.tokens.next_if(|word| !["(", "{", "}"].contains(word)) {
            rest.push(word);
        }
        if let Some(flags) = ALIGNMENTS.into_iter().find(|words| rest.len() == words + 3) {
            brush.contents |= rest[flags].parse().unwrap_or(0);
        }
        Ok(())
    }

    fn point(&mut self) -> Result<Point, Problem> {
        self.expect("(")?;
        let point = self
            .units
            .point(self.source, [self.next()?, self.next()?, self.next()?])?;
        self.expect(")")?;
        Ok(point)
    }
}
