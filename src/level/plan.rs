//! The plan of a level: the contents of the level and of each part, in file order. Shapes are
//! resolved, but not yet placed or built.

use std::ops::Range;

use super::color::Color;
use super::format::{
    CoinTable, Common, Contents, Document, Keys, MarkerTable, MeshTable, MotionTable, PlaceTable,
    RepeatTable, SignTable,
};
use super::import::MeshCache;
use super::palette::Palette;
use super::resolve::{self, Resolved};
use super::shape::Shape;
use super::values::{At, Degrees, Xyz};
use crate::collision::Point;
use crate::text::{MAX_OFFERED, MAX_SHOWN, Problem, suggestion};

pub struct Plan<'a> {
    pub level: Vec<Entry<'a>>,
    /// In the order of their names.
    pub parts: Vec<PartPlan<'a>>,
}

pub struct PartPlan<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    pub style: Style,
    pub entries: Vec<Entry<'a>>,
}

/// What a solid may leave to the part that it is in.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub color: Option<Color>,
    pub decor: Option<bool>,
}

impl Style {
    pub fn or(self, other: Self) -> Self {
        Self {
            color: self.color.or(other.color),
            decor: self.decor.or(other.decor),
        }
    }
}

pub struct Entry<'a> {
    pub span: Range<usize>,
    /// The point that its copies turn about and that it spins about, unless it names others.
    pub at: Point,
    pub on_ground: bool,
    pub style: Style,
    pub repeat: Option<&'a At<RepeatTable>>,
    pub motion: Option<&'a At<MotionTable>>,
    pub spin: Option<Degrees>,
    pub pivot: Option<&'a At<Xyz>>,
    pub kind: EntryKind<'a>,
}

pub enum EntryKind<'a> {
    Solid(SolidPlan<'a>),
    Coin(&'a CoinTable),
    Sign(&'a SignTable),
    Checkpoint(&'a MarkerTable),
    /// A copy of this one of [`Plan::parts`], turned by `yaw` degrees.
    Place {
        part: usize,
        yaw: f64,
    },
}

pub struct SolidPlan<'a> {
    pub kind: &'static str,
    pub common: &'a Common,
    pub resolved: Resolved,
}

impl<'a> Entry<'a> {
    fn new(span: Range<usize>, at: Point, on_ground: Option<bool>, kind: EntryKind<'a>) -> Self {
        Self {
            span,
            at,
            on_ground: on_ground == Some(true),
            style: Style::default(),
            repeat: None,
            motion: None,
            spin: None,
            pivot: None,
            kind,
        }
    }

    pub fn copies(&self) -> usize {
        self.repeat.map_or(1, |repeat| repeat.count.get())
    }
}

impl<'a> Plan<'a> {
    /// Plans what can be planned of `document`, and adds what is wrong with the rest to `problems`.
    pub fn new(
        document: &'a Document,
        palette: &Palette,
        meshes: &mut MeshCache,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut planner = Planner {
            names: document.own.part.keys().map(String::as_str).collect(),
            entries: Vec::new(),
            palette,
            problems,
        };
        let level = planner.contents(&document.common, meshes);
        let mut parts = Vec::new();
        for (name, table) in &document.own.part {
            let problems_before = planner.problems.len();
            parts.push(PartPlan {
                name,
                span: table.span(),
                style: Style {
                    color: palette.find(table.own.color.as_ref(), planner.problems),
                    decor: table.own.decor,
                },
                entries: planner.contents(&table.common, meshes),
            });
            for problem in &mut planner.problems[problems_before..] {
                problem.tables = vec!["part".into(), name.clone()];
            }
        }
        let plan = Self { level, parts };
        plan.note_placements(problems);
        plan
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        let in_parts = self.parts.iter().flat_map(|part| &part.entries);
        self.level.iter().chain(in_parts)
    }

    /// The offset of the first table that places each part, if any does.
    pub fn first_placements(&self) -> Vec<Option<usize>> {
        let mut firsts = vec![None; self.parts.len()];
        for entry in self.entries() {
            if let EntryKind::Place { part, .. } = entry.kind {
                firsts[part].get_or_insert(entry.span.start);
            }
        }
        firsts
    }

    /// A mistake in a part is in every copy of it, so the first is named.
    fn note_placements(&self, problems: &mut [Problem]) {
        let firsts = self.first_placements();
        for problem in problems {
            if let [outer, name, ..] = &problem.tables[..]
                && outer == "part"
                && let Ok(part) = self
                    .parts
                    .binary_search_by_key(&name.as_str(), |part| part.name)
                && let Some(offset) = firsts[part]
            {
                problem.site.placed_by = [offset].into();
            }
        }
    }
}

struct Planner<'a, 'p> {
    /// Of the parts, in order.
    names: Vec<&'a str>,
    entries: Vec<Entry<'a>>,
    palette: &'p Palette,
    problems: &'p mut Vec<Problem>,
}

impl<'a> Planner<'a, '_> {
    fn contents(&mut self, contents: &'a Contents, meshes: &mut MeshCache) -> Vec<Entry<'a>> {
        self.solids("box", &contents.r#box, resolve::cuboid);
        self.solids("ramp", &contents.ramp, resolve::ramp);
        self.solids("stairs", &contents.stairs, resolve::stairs);
        self.solids("plank", &contents.plank, resolve::plank);
        self.solids("cylinder", &contents.cylinder, resolve::cylinder);
        self.solids("spiral", &contents.spiral, resolve::spiral);
        self.solids("curve", &contents.curve, resolve::curve);
        self.solids("hull", &contents.hull, resolve::hull);
        self.solids("terrain", &contents.terrain, resolve::terrain);
        self.solids("mesh", &contents.mesh, |keys: &At<Keys<MeshTable>>| {
            let model = meshes.load(keys)?;
            Ok(keys.moved(Shape::Model(model)))
        });
        for coin in &contents.coin {
            self.entries.push(Entry {
                repeat: coin.repeat.as_ref(),
                ..Entry::new(
                    coin.span(),
                    coin.at.point(),
                    coin.on_ground,
                    EntryKind::Coin(coin),
                )
            });
        }
        for sign in &contents.sign {
            let kind = EntryKind::Sign(sign);
            let entry = Entry::new(sign.span(), sign.at.point(), sign.on_ground, kind);
            self.entries.push(entry);
        }
        for flag in &contents.checkpoint {
            let kind = EntryKind::Checkpoint(flag);
            let entry = Entry::new(flag.span(), flag.at.point(), flag.on_ground, kind);
            self.entries.push(entry);
        }
        for place in &contents.place {
            self.place(place);
        }
        self.entries.sort_by_key(|entry| entry.span.start);
        std::mem::take(&mut self.entries)
    }

    fn solids<T>(
        &mut self,
        kind: &'static str,
        tables: &'a [At<Keys<T>>],
        mut resolve: impl FnMut(&At<Keys<T>>) -> Result<Resolved, Problem>,
    ) {
        for keys in tables {
            let resolved = match resolve(keys) {
                Ok(resolved) => resolved,
                Err(problem) => {
                    self.problems.push(problem);
                    continue;
                }
            };
            let common = &keys.common;
            self.entries.push(Entry {
                span: keys.span(),
                at: resolved.at,
                on_ground: common.on_ground == Some(true),
                style: Style {
                    color: self.palette.find(common.color.as_ref(), self.problems),
                    decor: common.decor,
                },
                repeat: common.repeat.as_ref(),
                motion: common.motion.as_ref(),
                spin: common.spin,
                pivot: common.pivot.as_ref(),
                kind: EntryKind::Solid(SolidPlan {
                    kind,
                    common,
                    resolved,
                }),
            });
        }
    }

    fn place(&mut self, table: &'a At<PlaceTable>) {
        let name = table.part.0.to_lowercase();
        let Ok(part) = self.names.binary_search(&name.as_str()) else {
            if self.problems.len() <= MAX_SHOWN {
                self.problems
                    .push(table.part.problem(self.unknown_part(&name)));
            }
            return;
        };
        self.entries.push(Entry {
            span: table.span(),
            at: table.at.map_or(Point::origin(), Xyz::point),
            on_ground: table.on_ground == Some(true),
            style: Style {
                color: self.palette.find(table.color.as_ref(), self.problems),
                decor: table.decor,
            },
            repeat: table.repeat.as_ref(),
            motion: table.motion.as_ref(),
            spin: table.spin,
            pivot: table.pivot.as_ref(),
            kind: EntryKind::Place {
                part,
                yaw: table.yaw.unwrap_or_default().0,
            },
        });
    }

    fn unknown_part(&self, name: &str) -> String {
        if self.names.is_empty() {
            return format!("there is no part \"{name}\"; make one with [part.{name}]");
        }
        let offered = &self.names[..self.names.len().min(MAX_OFFERED)];
        format!("there is no part \"{name}\"; {}", suggestion(name, offered))
    }
}
