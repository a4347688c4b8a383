//! The shaders against the reference compiler, which is stricter than Mesa.

use std::process::Command;

use super::{GLSL_VERSIONS, Program};

/// Compiles and links two stages.
#[track_caller]
fn validate(vertex: &str, fragment: &str, what: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("shader.vert"), vertex).unwrap();
    std::fs::write(folder.path().join("shader.frag"), fragment).unwrap();
    let mut validator = Command::new("glslangValidator");
    validator.current_dir(folder.path());
    validator.args(["-l", "shader.vert", "shader.frag"]);
    let output = validator.output().expect("glslangValidator is installed");
    let report = String::from_utf8_lossy(&output.stdout);
    let is_clean = output.status.success() && !report.contains("WARNING");
    assert!(is_clean, "{what}:\n{report}");
}

#[test]
#[ignore = "needs glslangValidator"]
fn every_variant_of_every_shader_is_valid_in_every_version() {
    for program in Program::all() {
        for version in GLSL_VERSIONS {
            let source = program.source(version);
            let what = format!("{program:?} in GLSL {version}");
            validate(&source.vertex, &source.fragment, &what);
        }
    }
}

#[test]
#[ignore = "needs glslangValidator"]
fn every_shader_is_valid_on_a_driver_without_derivatives() {
    for program in Program::all() {
        let source = program.source(100);
        let fragment = source
            .fragment
            .replace("GL_OES_standard_derivatives", "MISSING_EXTENSION");
        validate(&source.vertex, &fragment, &format!("{program:?}"));
    }
}
