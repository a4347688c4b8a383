//! Detects the format of a model from its file extension.

use std::path::Path;

/// The endings of model formats that are not read. Such a file is not taken for a level's text.
const OTHER_FORMATS: [&str; 27] = [
    "3dm", "3ds", "3mf", "abc", "blend", "bsp", "c4d", "dae", "dxf", "fbx", "lwo", "ma", "max",
    "mb", "ply", "rmf", "skp", "step", "stl", "usd", "usda", "usdc", "usdz", "vmf", "vox", "wrl",
    "x3d",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// As text or in binary. The content tells which.
    Gltf,
    Obj,
    Map,
}

impl Format {
    pub const ENDINGS: &str = ".glb, .gltf, .obj or .map";

    pub fn of(path: &Path) -> Option<Self> {
        match ending(path)?.as_str() {
            "glb" | "gltf" => Some(Self::Gltf),
            "obj" => Some(Self::Obj),
            "map" => Some(Self::Map),
            _ => None,
        }
    }

    /// Why `path` is refused, if it is named for a model format that is not read.
    pub fn refusal(path: &Path) -> Option<String> {
        let ending = ending(path).filter(|ending| OTHER_FORMATS.contains(&ending.as_str()))?;
        Some(format!(
            "a .{ending} model cannot be read; export it as {}",
            Self::ENDINGS
        ))
    }
}

fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
