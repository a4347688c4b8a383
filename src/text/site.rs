//! Where in a file something was written, and what placed it.

use std::ops::Range;
use std::sync::Arc;

use super::source::Source;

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
