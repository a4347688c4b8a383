//! The files that the `new` command writes.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::level::{self, STARTER};
use crate::text::Diagnostics;

const SCHEMA_FILE: &str = "surefoot.schema.json";

/// Writes the starter level, and beside it the schema that lets an editor complete its keys. It
/// overwrites nothing.
pub fn write(path: &Path) -> Result<(), Diagnostics> {
    let refusal = |cause| Diagnostics::about_file(path, cause);
    if path.is_dir() {
        return Err(refusal(
            "this is a folder; give the name of a new file, such as castle.toml",
        ));
    }
    // Refused on every system, since nobody on Windows could open such a level.
    if is_windows_device(path) {
        return Err(refusal(
            "Windows reserves this name for a device; choose another",
        ));
    }
    let text = format!("#:schema ./{SCHEMA_FILE}\n{STARTER}");
    create(path, &text).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => refusal("the file already exists, and was left as it is"),
        _ => Diagnostics::unwritable(path, &error),
    })?;
    let beside = path.with_file_name(SCHEMA_FILE);
    match create(&beside, &level::schema()) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            Err(Diagnostics::unwritable(&beside, &error))
        }
        _ => Ok(()),
    }
}

/// Whether Windows would open a device for `path`. It does so in any folder, with any extension.
fn is_windows_device(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.split(['.', ':']).next().unwrap_or_default();
    let stem = stem.trim_end().to_ascii_uppercase();
    let is_port_number = |it: char| it.is_ascii_digit() || "¹²³".contains(it);
    let is_port = matches!(stem.strip_suffix(is_port_number), Some("COM" | "LPT"));
    is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)?.write_all(text.as_bytes())
}
