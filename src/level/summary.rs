//! The summary that the level list shows. It is read without building the level's solids.

use std::path::Path;

use toml::de::DeTable;

use super::course::course_key;
use super::format::Document;
use super::import::{MeshCache, ModelFile};
use super::limits;
use super::load::read_document;
use super::measure::check_limits;
use super::model::{Level, name_of_file};
use super::palette::Palette;
use super::plan::Plan;
use crate::text::{Source, Statement, entry, parse_toml, printable, statements};

/// The tables that make up the bulk of a level, and that only its course key depends on. Meshes
/// are not among them, since their text is part of the fingerprint.
const SOLIDS: [&str; 9] = [
    "box", "ramp", "stairs", "plank", "cylinder", "spiral", "curve", "hull", "terrain",
];

/// The fields are those of [`Level`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub name: String,
    pub about: String,
    pub par: Option<f64>,
    pub fast_par: Option<f64>,
    pub coins: usize,
    pub fingerprint: u64,
    pub course: u64,
}

impl Summary {
    /// Summarises the TOML in `source`, which was read from `path`. A level with errors gets as much as can be
    /// read of it, so that it keeps its name while it is being edited.
    pub fn of(source: &Source, path: &Path) -> Self {
        let mut summary = Self {
            name: name_of_file(&source.name),
            fingerprint: source.fingerprint(0),
            ..Self::default()
        };
        let outline = Source::new(&source.name, without_solids(&source.text));
        if let Some(name) = name_in(&outline.text) {
            summary.name = name;
        }
        if let Ok(table) = parse_toml(source) {
            summary.course = course_key(&table);
        }
        let document = parse_toml(&outline).and_then(|table| read_document(&outline, table));
        if let Ok((document, _problems)) = document {
            summary.fill_in(&document, &outline, path.parent().unwrap_or(path));
        }
        summary
    }

    pub(super) fn of_model(file: &ModelFile) -> Self {
        Self {
            name: name_of_file(&file.source.name),
            fingerprint: file.fingerprint(0),
            ..Self::default()
        }
    }

    fn fill_in(&mut self, document: &Document, outline: &Source, folder: &Path) {
        let own = &document.own;
        if let Some(name) = &own.name {
            self.name = name.on_one_line();
        }
        self.about = own
            .about
            .as_deref()
            .cloned()
            .unwrap_or_default()
            .on_one_line();
        self.par = own.par.map(|par| par.0);
        self.fast_par = own.fast_par.map(|par| par.0);

        let mut files = Vec::new();
        let mut problems = Vec::new();
        let mut meshes = MeshCache::new(outline, folder, &mut files).without_geometry();
        let palette = Palette::new(&own.palette, &mut problems);
        let plan = Plan::new(document, &palette, &mut meshes, &mut problems);
        self.coins = check_limits(&plan).map_or(0, |cost| cost.coins);
        self.fingerprint ^= meshes.findings.fingerprint;
        self.course ^= meshes.findings.course;
    }
}

impl From<&Level> for Summary {
    fn from(level: &Level) -> Self {
        Self {
            name: level.name.clone(),
            about: level.about.clone(),
            par: level.par,
            fast_par: level.fast_par,
            coins: level.coins.len(),
            fingerprint: level.fingerprint,
            course: level.course,
        }
    }
}

/// The `name` that a level's text gives, even if the text has errors.
pub fn name_in(text: &str) -> Option<String> {
    let is_name = |it: &Statement| matches!(it.keys[..], [key] if key.eq_ignore_ascii_case("name"));
    let mut top_level = statements(text).take_while(|statement| !statement.is_header);
    let written = top_level.find(is_name)?.text;
    if written.chars().count() > 2 * limits::TEXT {
        return None;
    }
    let (table, _errors) = DeTable::parse_recoverable(written);
    let name = entry(table.get_ref(), "name")?.get_ref().as_str()?;
    let name = name.trim();
    (!name.is_empty()).then(|| printable(name))
}

/// `text` without its [`SOLIDS`], whether they are tables or lists, in the level or in its parts.
fn without_solids(text: &str) -> String {
    let mut kept = String::new();
    let mut table = Vec::new();
    for statement in statements(text) {
        let mut keys = statement.keys;
        if statement.is_header {
            table = std::mem::take(&mut keys);
        }
        let mut path = table.iter().chain(&keys);
        let mut kind = path.next();
        if kind.is_some_and(|key| key.eq_ignore_ascii_case("part")) {
            kind = path.nth(1);
        }
        let is_solid = |key: &&str| SOLIDS.iter().any(|solid| key.eq_ignore_ascii_case(solid));
        if !kind.is_some_and(is_solid) {
            kept += statement.text;
        }
    }
    kept
}
