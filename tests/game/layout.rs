//! The source keeps its layers.

use std::path::Path;

use crate::support::files::in_repo;

const LAYERS: [&str; 6] = ["collision", "controller", "level", "game", "app", "cli"];

fn code(folder: &Path) -> String {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    paths
        .map(|path| {
            if path.is_dir() {
                code(&path)
            } else {
                std::fs::read_to_string(path).unwrap()
            }
        })
        .collect()
}

#[test]
fn imports_run_one_way_and_each_engine_is_named_in_one_layer() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let code = code(&in_repo("src").join(layer));
        for above in &LAYERS[index + 1..] {
            assert!(
                !code.contains(&format!("crate::{above}")) && !code.contains("use crate::{"),
                "{layer} uses {above}"
            );
        }
        assert_eq!(code.contains("parry3d::"), layer == "collision", "{layer}");
        assert_eq!(code.contains("macroquad::"), layer == "app", "{layer}");
        assert_eq!(
            code.contains("Instant") || code.contains("SystemTime"),
            layer == "app",
            "{layer}"
        );
    }
}
