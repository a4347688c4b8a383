//! The colours of an OBJ, from the `Kd` lines of its material libraries (`.mtl` files).
//!
//! The geometry does not depend on these files, so nothing in them is more than a warning.

use std::collections::HashMap;
use std::path::Path;

use super::files::{Files, beside};
use super::model::PLAIN_COLORS;
use crate::level::color::Color;
use crate::text::{Problem, Source};

/// The most libraries that are read for one OBJ.
const MAX_LIBRARIES: usize = 100;

#[derive(Clone, Copy, Default)]
struct Material {
    color: Option<Color>,
    has_texture: bool,
}

#[derive(Default)]
pub(super) struct Materials {
    list: Vec<Material>,
    /// The place of each in the list, by its name as written and by its [`loose`] name.
    by_name: HashMap<String, usize>,
    by_loose_name: HashMap<String, usize>,
    /// The first library or line that could not be read.
    unreadable: Option<Problem>,
    /// The first material in use that has a texture, and the first that no library holds.
    textured: Option<Problem>,
    unknown: Option<Problem>,
}

impl Materials {
    /// Reads the libraries of the OBJ at `path`. Each of `statements` is the part of its text that
    /// follows an `mtllib`.
    pub fn read(obj: &Source, statements: &[&str], path: &Path, files: &mut Files) -> Self {
        let mut materials = Self::default();
        let mut done = Vec::new();
        for &statement in statements {
            for name in file_names(statement) {
                if done.len() == MAX_LIBRARIES || done.contains(&name) {
                    continue;
                }
                done.push(name);
                let library = read_library(name, path, files);
                if let Err(cause) = library.and_then(|library| materials.add(&library)) {
                    let help = "mend that, or give its [[mesh]] a color";
                    let problem = Problem::new(obj.span_of(statement), cause).help(help);
                    materials.unreadable.get_or_insert(problem);
                }
            }
        }
        materials
    }

    /// Adds all that can be read of `library`. The error is about its first bad line.
    fn add(&mut self, library: &Source) -> Result<(), String> {
        // The format names no colour space. Blender writes linear values, and most others sRGB.
        let is_linear = library.text.trim_start().starts_with("# Blender");
        let mut result = Ok(());
        for (index, line) in library.text.lines().enumerate() {
            let Some((keyword, rest)) = line.trim().split_once(char::is_whitespace) else {
                continue;
            };
            match (keyword.to_ascii_lowercase().as_str(), self.list.last_mut()) {
                ("newmtl", _) => {
                    self.by_name.insert(rest.trim().into(), self.list.len());
                    self.by_loose_name.insert(loose(rest), self.list.len());
                    self.list.push(Material::default());
                }
                ("map_kd", Some(material)) => material.has_texture = true,
                ("kd", Some(material)) => {
                    material.color = diffuse_color(rest, is_linear);
                    if material.color.is_none() && result.is_ok() {
                        result = Err(format!(
                            "a colour is left out: line {} of {} must have three numbers from 0 to 1, not \"{rest}\"",
                            index + 1,
                            library.name
                        ));
                    }
                }
                _ => {}
            }
        }
        result
    }

    /// The colour of the material whose `name`, a part of the text of `obj`, follows a `usemtl`.
    pub fn color(&mut self, obj: &Source, name: &str) -> Option<Color> {
        let problem = |cause: String| Problem::new(obj.span_of(name), cause);
        let index = self.by_name.get(name);
        let Some(&index) = index.or_else(|| self.by_loose_name.get(&loose(name))) else {
            // Exporters write these for a face without a material.
            let is_none = ["", "(null)", "none", "default"].contains(&loose(name).as_str());
            if !is_none && !self.list.is_empty() && self.unknown.is_none() {
                let cause = format!("no .mtl file has \"{name}\", so its colour is left out");
                self.unknown = Some(problem(cause));
            }
            return None;
        };
        let Material { color, has_texture } = self.list[index];
        if has_texture && self.textured.is_none() {
            let cause = format!("textures are left out, such as that of \"{name}\"");
            self.textured = Some(problem(cause).help(PLAIN_COLORS));
        }
        color.filter(|color| !has_texture || color.is_tint())
    }

    pub fn warnings(self) -> Vec<Problem> {
        let missing = self.unreadable.or(self.unknown);
        missing.into_iter().chain(self.textured).collect()
    }
}

/// The files after an `mtllib`. Spaces part them, but may also be inside a name.
fn file_names(statement: &str) -> Vec<&str> {
    let mut names = Vec::new();
    let mut start = 0;
    for (at, ending) in statement.to_ascii_lowercase().match_indices(".mtl") {
        let end = at + ending.len();
        if statement[end..]
            .chars()
            .next()
            .is_none_or(|next| next.is_whitespace() || next == '"')
        {
            names.push(statement[start..end].trim_matches([' ', '\t', '"']));
            start = end;
        }
    }
    if names.is_empty() && !statement.is_empty() {
        names.push(statement);
    }
    names
}

fn read_library(name: &str, obj: &Path, files: &mut Files) -> Result<Source, String> {
    // Some exporters write the whole path that the file had on its author's computer.
    let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let Some(path) = beside(obj, name).or_else(|| beside(obj, last_part)) else {
        return Err(format!(
            "its colours are left out: {name} is not a file's name"
        ));
    };
    let shown = path.display().to_string();
    let bytes = files.read_materials(&path);
    let bytes =
        bytes.map_err(|it| format!("its colours are left out: cannot read {shown}: {it}"))?;
    Source::decode(&shown, &bytes)
        .map_err(|_| format!("its colours are left out: {shown} is not text"))
}

/// A material's name without a comment after it, quotes, capitals or doubled spaces.
fn loose(name: &str) -> String {
    let uncommented = name.split('#').next().unwrap_or_default();
    let words: Vec<&str> = uncommented.split_whitespace().collect();
    words.join(" ").trim_matches('"').to_lowercase()
}

/// From what follows a `Kd`: red, green and blue, or one number for a grey.
fn diffuse_color(text: &str, is_linear: bool) -> Option<Color> {
    let words = text.split('#').next()?.split_whitespace();
    let channel = |word: &str| word.parse().ok().filter(|it| (0.0..=1.0).contains(it));
    let channels: Vec<f64> = words.take(3).map(channel).collect::<Option<_>>()?;
    let rgb = match channels[..] {
        [grey] => [grey; 3],
        [red, green, blue] => [red, green, blue],
        _ => return None,
    };
    Some(if is_linear {
        Color::from_linear(rgb)
    } else {
        Color::from_srgb(rgb)
    })
}
