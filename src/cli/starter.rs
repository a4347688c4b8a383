//! The `new` command: a starter level, and the schema that lets an editor complete its keys.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::level::{STARTER, schema};
use crate::text::Diagnostics;

const SCHEMA_FILE: &str = "surefoot.schema.json";

/// Writes the starter at `path`, and the schema beside it unless one is there. It overwrites nothing.
pub fn write(path: &Path) -> Result<(), Diagnostics> {
    let text = format!("#:schema ./{SCHEMA_FILE}\n{STARTER}");
    create(path, &text).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            let cause = "the file already exists, and was left as it is";
            Diagnostics::about_file(path, cause)
        }
        _ => Diagnostics::unwritable(path, &error),
    })?;
    let beside = path.with_file_name(SCHEMA_FILE);
    match create(&beside, &schema()) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
            Err(Diagnostics::unwritable(&beside, &error))
        }
        _ => Ok(()),
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)?.write_all(text.as_bytes())
}
