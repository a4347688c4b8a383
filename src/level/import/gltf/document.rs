//! The JSON of a glTF file, and the checks that come before it is parsed.

use gltf::json;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::level::limits::{GLTF_OBJECTS, GLTF_VALUES};
use crate::text::{Problem, Source};

const GPU_INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// Parts of the names of the extensions that compress geometry.
const COMPRESSION: [&str; 3] = ["draco", "meshopt", "quantization"];
/// Parts of the names of the extensions that change only what is left out anyway.
const HARMLESS: [&str; 5] = [
    "_texture",
    "_material",
    "_lights",
    "_animation",
    "_techniques",
];

/// The parts of the file that are used. The crate's own root type would refuse a whole file for an
/// empty scene or an unusual animation.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<json::Node>,
    pub meshes: Vec<json::Mesh>,
    pub materials: Vec<json::Material>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
    pub animations: Vec<IgnoredAny>,
    pub skins: Vec<IgnoredAny>,
    extensions_used: Vec<String>,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<usize>,
}

/// What says whether the rest can be understood.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    asset: Version,
    #[serde(default)]
    extensions_required: Vec<String>,
}

#[derive(Deserialize)]
struct Version {
    version: String,
}

impl Document {
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        check_size(&source.text)?;
        let header: Header = parse_json(source)?;
        let version = header.asset.version;
        if version.split('.').next() != Some("2") {
            let cause = format!("this is glTF {version}, and only version 2 is read");
            return Err(Problem::new(0..0, cause).help("export it as glTF 2.0"));
        }
        for extension in &header.extensions_required {
            check_extension(extension, source)?;
        }
        parse_json(source)
    }

    pub fn has_gpu_instances(&self) -> bool {
        self.extensions_used.iter().any(|it| it == GPU_INSTANCING)
    }
}

/// The entry at `index` in one of the file's lists, each of which is a `what`.
pub fn entry<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    let count = list.len();
    list.get(index)
        .ok_or_else(|| format!("there is no {what} {index}; the file has {count}, counted from 0"))
}

/// Bounds the memory that parsing takes, by counting braces and commas.
fn check_size(text: &str) -> Result<(), Problem> {
    for (mark, limit, what) in [('{', GLTF_OBJECTS, "objects"), (',', GLTF_VALUES, "values")] {
        if let Some((at, _)) = text.match_indices(mark).nth(limit) {
            let cause = format!("this takes the file over the limit of {limit} JSON {what}");
            return Err(Problem::new(at..at + 1, cause));
        }
    }
    Ok(())
}

fn check_extension(name: &str, source: &Source) -> Result<(), Problem> {
    let found = source.text.matches(name).next();
    let span = found.map_or(0..0, |found| source.span_of(found));
    let is_among = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    if is_among(&COMPRESSION) {
        let cause = format!("this model's geometry is compressed, with {name}");
        let help = "export it without compression: in Blender untick Compression, and give gltfpack -noq and no -c";
        return Err(Problem::new(span, cause).help(help));
    }
    if !is_among(&HARMLESS) {
        let cause = format!("this model needs the extension {name}, which is not read");
        return Err(Problem::new(span, cause).help("export it without that"));
    }
    Ok(())
}

fn parse_json<T: DeserializeOwned>(source: &Source) -> Result<T, Problem> {
    serde_json::from_str(&source.text).map_err(|error| {
        let lines = source.text.split_inclusive('\n');
        let line_start: usize = lines
            .take(error.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let at = line_start + error.column().saturating_sub(1);
        // The message ends with the line and the column, which the problem shows in its own way.
        let message = error.to_string();
        let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
        Problem::new(at..at + 1, format!("this is not valid glTF: {cause}"))
    })
}
