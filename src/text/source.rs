//! A named source text, and locations in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The text of a level, a script, a mesh or a save, and the name to call it by in messages.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// A path, or the name of a built-in level.
    pub name: String,
    /// With `\n` at the end of each line.
    pub text: String,
    /// What [`Self::fingerprint`] hashes in place of `text`, if the file is in a code page.
    pub(super) misread_text: Option<String>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        Self {
            name: name.into(),
            text,
            ..Self::default()
        }
    }

    /// The number, from 1, of the line that holds the byte at `offset`.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts()
            .partition_point(|&start| start as usize <= offset)
    }

    /// The bytes of that line, without its end.
    pub(super) fn line_span(&self, offset: usize) -> Range<usize> {
        let starts = self.line_starts();
        let number = self.line_number(offset);
        let end = starts
            .get(number)
            .map_or(self.text.len(), |&next| next as usize - 1);
        starts[number - 1] as usize..end
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = self.text.match_indices('\n');
            std::iter::once(0)
                .chain(ends.map(|(at, _)| at as u32 + 1))
                .collect()
        })
    }

    /// The bytes that `part`, which must be a slice of the text, takes up in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// Mixes the text into `hash`. Saved records depend on the result, so it must never change. That
    /// is also why a file in any code page is hashed as Windows-1252, as it was first read.
    pub fn fingerprint(&self, mut hash: u64) -> u64 {
        let text = self.misread_text.as_ref().unwrap_or(&self.text);
        hash ^= 0xcbf2_9ce4_8422_2325;
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            hash = hash_bytes(hash, line.bytes().chain(*b"\n"));
        }
        hash
    }
}

/// Mixes `bytes` into `hash` by FNV-1a.
pub fn hash_bytes(mut hash: u64, bytes: impl IntoIterator<Item = u8>) -> u64 {
    for byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}

/// The bytes that made a thing. If they are in a part, the tables that placed it say which of its copies is meant.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// The bytes. They are empty for a thing that nobody wrote.
    pub span: Range<usize>,
    /// The offset of each table that placed it, the innermost first.
    pub placed_by: Arc<[usize]>,
}

impl Site {
    /// Such as "line 12", or "line 12, placed by line 40".
    pub fn describe(&self, source: &Source) -> String {
        let line = format!("line {}", source.line_number(self.span.start));
        match self.placements(source) {
            Some(placements) => format!("{line}, {placements}"),
            None => line,
        }
    }

    /// Such as "placed by line 40", or "placed by line 40, and that by line 52", if it is in a part.
    pub fn placements(&self, source: &Source) -> Option<String> {
        let line = |&offset: &usize| format!("line {}", source.line_number(offset));
        let lines: Vec<String> = self.placed_by.iter().map(line).collect();
        (!lines.is_empty()).then(|| format!("placed by {}", lines.join(", and that by ")))
    }
}

impl From<Range<usize>> for Site {
    fn from(span: Range<usize>) -> Self {
        Self {
            span,
            ..Self::default()
        }
    }
}
