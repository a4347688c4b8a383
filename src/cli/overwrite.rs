//! Decides whether a recording, a trace or a chart may overwrite a file. It may if the file is
//! empty, or is an earlier output of the same kind that this command does not also use.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, absolute};

use super::chart;
use crate::game::RECORDING_HEADER;
use crate::text::Diagnostics;

/// The columns that the traces of every release start with.
const TRACE_START: &str = "tick,x,y,z,grounded,controller,finished";
/// How much of a file is read to tell its kind. It reaches past the longest caption of a chart.
const HEAD_BYTES: u64 = 16 << 10;

#[derive(Clone, Copy)]
pub enum Output {
    Recording,
    Trace,
    Chart,
}

impl Output {
    /// Fails unless writing this output to `path` would lose nothing but an earlier one.
    pub fn check(self, path: &Path) -> Result<(), Diagnostics> {
        if path.is_dir() {
            return Err(self.refusal(path, "a folder"));
        }
        // A pipe or a device holds nothing to lose, and reading it could block.
        if !path.is_file() {
            return Ok(());
        }
        let head = read_head(path).map_err(|error| Diagnostics::unwritable(path, &error))?;
        if head.is_empty() || self.is_start_of_one(&head) {
            return Ok(());
        }
        let what = format!("a file that is not an earlier {}", self.noun());
        Err(self.refusal(path, &what))
    }

    /// Fails if `path` is another name for `other`, which the command uses as `what`.
    pub fn check_apart(self, path: &Path, other: &Path, what: &str) -> Result<(), Diagnostics> {
        let is_same = if path.exists() {
            path.is_file() && same_file::is_same_file(path, other).unwrap_or(false)
        } else {
            absolute(path).ok() == absolute(other).ok()
        };
        if is_same {
            return Err(self.refusal(path, what));
        }
        Ok(())
    }

    fn is_start_of_one(self, head: &str) -> bool {
        match self {
            Self::Recording => head.starts_with(RECORDING_HEADER),
            Self::Trace => head.starts_with(TRACE_START),
            Self::Chart => head.starts_with("<svg") && head.contains(chart::CAPTION_END),
        }
    }

    fn flag(self) -> &'static str {
        match self {
            Self::Recording => "--record",
            Self::Trace => "--trace",
            Self::Chart => "--svg",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Recording => "recording",
            Self::Trace => "trace",
            Self::Chart => "chart",
        }
    }

    fn refusal(self, path: &Path, what: &str) -> Diagnostics {
        let flag = self.flag();
        let cause = format!(
            "{flag} would write over {what}, so nothing was written; give it another file's name"
        );
        Diagnostics::about_file(path, cause)
    }
}

fn read_head(path: &Path) -> io::Result<String> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}
