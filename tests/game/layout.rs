//! The source keeps its layers, and no files depend on one another in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;
use syn::{Item, UseTree};

use crate::support::files::in_repo;

/// Each may use only those before it.
const LAYERS: [&str; 9] = [
    "collision",
    "controller",
    "text",
    "level",
    "game",
    "play",
    "window",
    "cli",
    "web",
];

/// A path from the root of the crate.
type Name = Vec<String>;

/// What one file declares and names.
#[derive(Default)]
struct Module {
    text: String,
    /// What it passes on with `pub use`, by the last part of the path.
    exports: BTreeMap<String, Name>,
    /// Every other path in it, as written.
    paths: Vec<Name>,
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        if let Item::Use(item) = item {
            for path in flatten(&item.tree, Vec::new()) {
                if matches!(item.vis, syn::Visibility::Inherited) {
                    self.paths.push(path);
                } else {
                    self.exports.insert(path.last().unwrap().clone(), path);
                }
            }
        }
        syn::visit::visit_item(self, item);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let parts = path.segments.iter().map(|part| part.ident.to_string());
            self.paths.push(parts.collect());
        }
        syn::visit::visit_path(self, path);
    }
}

fn flatten(tree: &UseTree, mut path: Name) -> Vec<Name> {
    match tree {
        UseTree::Path(step) => {
            path.push(step.ident.to_string());
            return flatten(&step.tree, path);
        }
        UseTree::Group(group) => {
            let branches = group.items.iter();
            return branches
                .flat_map(|tree| flatten(tree, path.clone()))
                .collect();
        }
        UseTree::Name(leaf) => path.push(leaf.ident.to_string()),
        UseTree::Rename(leaf) => path.push(leaf.ident.to_string()),
        UseTree::Glob(_) => {}
    }
    vec![path]
}

struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read() -> Self {
        let mut all = Self(BTreeMap::new());
        for layer in LAYERS {
            all.add(&in_repo("src").join(layer), Vec::new());
        }
        all
    }

    fn add(&mut self, path: &Path, mut name: Name) {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        if stem != "mod" {
            name.push(stem.to_owned());
        }
        if path.is_dir() && stem != "node_modules" {
            for entry in path.read_dir().unwrap() {
                self.add(&entry.unwrap().path(), name.clone());
            }
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let mut module = Module {
                text: std::fs::read_to_string(path).unwrap(),
                ..Module::default()
            };
            module.visit_file(&syn::parse_file(&module.text).unwrap());
            self.0.insert(name, module);
        }
    }

    /// The file that declares what `path` names in the file `from`. A path to another crate stays in `from`.
    fn resolve(&self, from: &Name, path: &[String]) -> Name {
        let mut here = from.clone();
        for part in path {
            let child = [here.clone(), vec![part.clone()]].concat();
            if part == "crate" {
                here.clear();
            } else if part == "super" {
                here.pop();
            } else if self.0.contains_key(&child) {
                here = child;
            } else if part != "self" {
                let export = self
                    .0
                    .get(&here)
                    .and_then(|module| module.exports.get(part));
                return match export {
                    Some(path) => self.resolve(&here, path),
                    None => here,
                };
            }
        }
        here
    }

    fn used_by(&self, name: &Name) -> BTreeSet<Name> {
        let paths = self.0[name].paths.iter();
        let files = paths.map(|path| self.resolve(name, path));
        files.filter(|file| file != name).collect()
    }
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let all = Crate::read();
    let height = |name: &Name| {
        LAYERS
            .iter()
            .position(|layer| name.first().is_some_and(|it| it == layer))
    };
    for name in all.0.keys() {
        for used in all.used_by(name) {
            assert!(height(&used).is_some(), "{name:?} uses the crate root");
            assert!(height(&used) <= height(name), "{name:?} uses {used:?}");
        }
    }
}

#[test]
fn no_files_form_a_circle() {
    let all = Crate::read();
    let mut left: BTreeMap<&Name, _> = all.0.keys().map(|name| (name, all.used_by(name))).collect();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > left.len());
    // A file that uses none of those left, or that none of them uses, is in no circle.
    while let Some(&free) = left.keys().find(|&&name| {
        let uses_some = left[name].iter().any(|used| left.contains_key(used));
        let is_used = left.values().any(|uses| uses.contains(name));
        !uses_some || !is_used
    }) {
        left.remove(free);
    }
    let circle: Vec<String> = left.keys().map(|name| name.join("/")).collect();
    assert!(circle.is_empty(), "{circle:?}");
}

#[test]
fn each_engine_is_named_in_one_layer_and_no_clock_below_the_window() {
    for (name, module) in &Crate::read().0 {
        let layer = name[0].as_str();
        let names = |word| module.text.contains(word);
        assert!(!names("parry3d::") || layer == "collision", "{name:?}");
        assert!(!names("macroquad::") || layer == "window", "{name:?}");
        let has_clock = names("Instant") || names("SystemTime");
        assert!(!has_clock || ["window", "cli"].contains(&layer), "{name:?}");
        assert!(!names("std::fs") || layer != "play", "{name:?}");
    }
}

#[test]
fn below_the_window_no_maths_is_left_to_the_platform() {
    let methods = "sin cos tan sin_cos asin acos atan atan2 hypot exp exp2 ln log2 powf powi cbrt angle slerp";
    let mut calls: Vec<String> = methods.split(' ').map(|name| format!(".{name}(")).collect();
    calls.extend(["from_axis_angle", "Isometry3::new"].map(str::to_owned));
    for (name, module) in &Crate::read().0 {
        let found = calls.iter().find(|call| module.text.contains(*call));
        assert!(
            found.is_none() || ["window", "cli"].contains(&name[0].as_str()),
            "{name:?} calls {found:?}; use libm"
        );
    }
}
