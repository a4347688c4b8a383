//! The course key: a hash of everything in a level that can change a run's time. Records are keyed
//! by it, so they survive a change of colour, sign or decor.
//!
//! It is computed from the parsed TOML, so that the level list does not have to build any solids.
//! Saved records depend on it, so a change to the hash needs a migration.

use std::collections::{BTreeMap, HashMap};

use toml::de::{DeTable, DeValue};

use crate::text::{Item, entry, hash_bytes, number};

/// Keys that change only what is shown. `part` is here because a part counts where it is placed.
const COSMETIC: [&str; 16] = [
    "format", "name", "about", "par", "fast_par", "sandbox", "look", "palette", "camera", "sign",
    "lesson", "color", "glow", "intended", "decor", "part",
];
/// Lists whose entries count even in a part that is decor.
const MARKERS: [&str; 2] = ["coin", "checkpoint"];
/// The usual start of an FNV-1a hash.
const SEED: u64 = 0xcbf2_9ce4_8422_2325;
/// Parts that are nested deeper than this are an error, and only need not overflow the stack.
const MAX_DEPTH: usize = 64;

/// The key of the level in `document`, apart from the contents of the model files that it names.
pub(super) fn course_key(document: &DeTable) -> u64 {
    let parts = entry(document, "part").and_then(|parts| parts.get_ref().as_table());
    let mut hasher = CourseHasher {
        parts,
        known: HashMap::new(),
        depth: 0,
    };
    hasher.contents(document, false).unwrap_or(SEED)
}

struct CourseHasher<'a> {
    parts: Option<&'a DeTable<'a>>,
    /// The hash of each part so far, by its name and by whether it was placed as decor.
    known: HashMap<(String, bool), Option<u64>>,
    depth: usize,
}

impl CourseHasher<'_> {
    /// The hash of a level or a part, unless nothing in it counts. `is_decor` is the default for its
    /// solids.
    fn contents(&mut self, table: &DeTable, is_decor: bool) -> Option<u64> {
        let mut hash = None;
        for (key, item) in relevant_entries(table) {
            let hashes = match item.get_ref().as_array() {
                Some(list) => list
                    .iter()
                    .map(|it| self.listed(&key, it, is_decor))
                    .collect(),
                None => vec![Some(hash_value(item))],
            };
            for value in hashes.into_iter().flatten() {
                hash = Some(mix(hash.unwrap_or(SEED), &key, value));
            }
        }
        hash
    }

    /// The hash of one entry of the list named `kind`, unless it is only decor.
    fn listed(&mut self, kind: &str, item: &Item, is_decor: bool) -> Option<u64> {
        let table = item.get_ref().as_table()?;
        let own_decor = decor_key(table);
        if kind == "place" {
            let name = entry(table, "part")?.get_ref().as_str()?;
            let inside = self.part(name, own_decor, is_decor)?;
            return Some(mix(hash_value(item), "part", inside));
        }
        let counts = MARKERS.contains(&kind) || !own_decor.unwrap_or(is_decor);
        counts.then(|| hash_value(item))
    }

    /// The `decor` of the place comes before the part's own, and that before the `outer` part's.
    fn part(&mut self, name: &str, placed_as: Option<bool>, outer: bool) -> Option<u64> {
        let part = entry(self.parts?, name)?.get_ref().as_table()?;
        let is_decor = placed_as.or(decor_key(part)).unwrap_or(outer);
        let key = (name.to_lowercase(), is_decor);
        if !self.known.contains_key(&key) && self.depth < MAX_DEPTH {
            // A part that places itself finds this entry, which ends the recursion.
            self.known.insert(key.clone(), None);
            self.depth += 1;
            let hash = self.contents(part, is_decor);
            self.depth -= 1;
            self.known.insert(key.clone(), hash);
        }
        *self.known.get(&key)?
    }
}

fn decor_key(table: &DeTable) -> Option<bool> {
    entry(table, "decor")?.get_ref().as_bool()
}

/// The entries that are not cosmetic, sorted by their keys in lower case.
fn relevant_entries<'a>(table: &'a DeTable) -> BTreeMap<String, &'a Item<'a>> {
    let mut entries = BTreeMap::new();
    for (key, item) in table {
        let key = key.get_ref().to_lowercase();
        if !COSMETIC.contains(&key.as_str()) {
            entries.insert(key, item);
        }
    }
    entries
}

/// The same for every way of writing one value, such as `1` and `1.0`.
fn hash_value(item: &Item) -> u64 {
    match item.get_ref() {
        DeValue::Table(table) => {
            let entries = relevant_entries(table).into_iter();
            entries.fold(SEED, |hash, (key, item)| mix(hash, &key, hash_value(item)))
        }
        DeValue::Array(items) => {
            let hashes = items.iter().map(hash_value);
            hashes.fold(SEED, |hash, item| mix(hash, ",", item))
        }
        DeValue::String(text) => hash_bytes(SEED, text.to_lowercase().bytes()),
        DeValue::Boolean(flag) => u64::from(*flag),
        // Adding zero turns -0 into 0.
        _ => (number(item).unwrap_or_default() + 0.0).to_bits(),
    }
}

fn mix(hash: u64, key: &str, value: u64) -> u64 {
    hash_bytes(hash, key.bytes().chain(value.to_le_bytes()))
}
