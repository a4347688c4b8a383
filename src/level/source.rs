//! Text as editors save it, brought to UTF-8 with one kind of line end.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Diagnostics, Problem};

/// The text of a level, a script or a mesh, and the name to call it by in messages.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// A path, or the name of a built-in level.
    pub name: String,
    /// With `\n` at the end of each line.
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// Reads a file of at most `limit` bytes.
    pub fn read(path: &Path, limit: u64) -> Result<Self, Diagnostics> {
        let name = path.display().to_string();
        match read_up_to(path, limit) {
            Ok(bytes) => Self::decode(&name, &bytes),
            Err(error) => Err(Diagnostics::about_file(
                &name,
                &format!("cannot read the file: {error}"),
            )),
        }
    }

    /// Takes bytes in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark and with any line ends.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let (text, _, _) = guess_encoding(bytes).decode(bytes);
        // Files joined end to end bring their marks along, and DOS ends a file with Ctrl-Z.
        let mut text = text.trim_end_matches('\u{1a}').replace('\u{feff}', "");
        if text.contains('\r') {
            text = text
                .replace("\r\r\n", "\n")
                .replace("\r\n", "\n")
                .replace('\r', "\n");
        }
        let source = Self {
            name: name.into(),
            text,
            line_starts: OnceLock::new(),
        };
        match source.text.find('\0') {
            None => Ok(source),
            Some(at) => {
                let problem =
                    Problem::new(at..at + 1, "this is not a text file: it holds a zero byte");
                Err(Diagnostics::errors(
                    &source,
                    [problem.help("save it as UTF-8")],
                ))
            }
        }
    }

    /// The line that holds the byte at `offset`: its number, from 1, and the offset of its start.
    pub fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let ends = self
                .text
                .bytes()
                .zip(1..)
                .filter(|&(byte, _)| byte == b'\n');
            std::iter::once(0)
                .chain(ends.map(|(_, next)| next))
                .collect()
        });
        let number = starts.partition_point(|&start| start as usize <= offset);
        (number, starts[number - 1] as usize)
    }

    /// The bytes that `part`, which must be a slice of the text, takes up in it.
    pub fn span_of(&self, part: &str) -> std::ops::Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// Mixes the text into `hash` by FNV-1a, which is fixed for good since saved records are filed under it.
    pub(super) fn fingerprint(&self, hash: u64) -> u64 {
        let lines = self
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let bytes = lines.flat_map(|line| line.bytes().chain(*b"\n"));
        bytes.fold(hash ^ 0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    }
}

pub(super) fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a device has no length, so the read is bounded as well.
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(io::Error::other(format!(
            "it is over the size limit of {} MB",
            limit.div_ceil(1 << 20)
        )));
    }
    Ok(bytes)
}

/// The encoding of `bytes`, unless a byte-order mark says otherwise.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(512)];
    let zeros = |first: usize| {
        head.iter()
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 4 * even && odd > head.len() / 16 => UTF_16LE,
        (even, odd) if even > 4 * odd && even > head.len() / 16 => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
