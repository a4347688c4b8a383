//! What a recording, a trace or a chart may be written over: anything but a level, a mesh or another file of the same command.

use std::fs::File;
use std::io::Read;
use std::path::{Path, absolute};

use crate::game::RECORDING_HEADER;
use crate::level::is_level_or_mesh;
use crate::text::Diagnostics;

const OUTPUT_STARTS: [&str; 3] = [RECORDING_HEADER, "tick,x,y,z,", "<svg"];

/// Refuses to let the `flag` write over a level or a mesh.
pub fn spare_levels(flag: &str, output: &Path) -> Result<(), Diagnostics> {
    if output.is_file() && !is_earlier_output(output) && is_level_or_mesh(output) {
        return Err(refusal(flag, output, "a level or a mesh"));
    }
    Ok(())
}

/// Refuses to let the `flag` write over `other`, which is `what`.
pub fn spare(flag: &str, output: &Path, other: &Path, what: &str) -> Result<(), Diagnostics> {
    let is_same = if output.exists() {
        output.is_file() && same_file::is_same_file(output, other).unwrap_or(false)
    } else {
        absolute(output).ok() == absolute(other).ok()
    };
    if is_same {
        Err(refusal(flag, output, what))
    } else {
        Ok(())
    }
}

fn is_earlier_output(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(100).read_to_end(&mut start));
    let is_known = |known: &&str| start.starts_with(known.as_bytes());
    read.is_ok() && (start.is_empty() || OUTPUT_STARTS.iter().any(is_known))
}

fn refusal(flag: &str, output: &Path, what: &str) -> Diagnostics {
    let cause = format!(
        "{flag} would write over {what}, so nothing was written; give it another file's name"
    );
    Diagnostics::about_file(output, cause)
}
