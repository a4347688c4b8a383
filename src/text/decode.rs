//! Decodes a file's bytes to text. chardetng guesses the encoding, and encoding_rs decodes it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::diagnostic::{Diagnostics, Problem};
use super::source::Source;

impl Source {
    pub fn read(path: &Path, limit: u64) -> Result<Self, Diagnostics> {
        Self::decode(&path.display().to_string(), &read_file(path, limit)?)
    }

    /// Takes bytes in UTF-8, in UTF-16 with a byte-order mark, or in a code page, with any line ends.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let (text, encoding, _) = guess_encoding(bytes).decode(bytes);
        let mut source = Self::new(name, normalise(&text));
        source.misread_text = misreading(bytes, encoding);
        if let Some(at) = source.text.find('\0') {
            let problem = Problem::new(at..at + 1, "this is not a text file: it holds a zero byte");
            return Err(source.error(problem.help("save it as UTF-8")));
        }
        Ok(source)
    }
}

/// The bytes of a file that is no longer than `limit`.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostics> {
    read_up_to(path, limit)
        .map_err(|error| Diagnostics::about_file(path, format!("cannot read the file: {error}")))
}

pub fn read_up_to(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Windows would only say that access is denied.
    if path.is_dir() {
        return Err(io::Error::other("it is a folder"));
    }
    let file = File::open(path)?;
    let mut bytes = Vec::new();
    let length = file.metadata()?.len();
    if length <= limit {
        // A pipe or a device has no length, so the read is bounded as well.
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    within_limit(length.max(bytes.len() as u64), limit)?;
    Ok(bytes)
}

pub fn within_limit(length: u64, limit: u64) -> io::Result<()> {
    if length > limit {
        let megabytes = limit.div_ceil(1 << 20);
        return Err(io::Error::other(format!(
            "it is over the size limit of {megabytes} MB"
        )));
    }
    Ok(())
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// Makes every line end `\n`. Drops the byte-order marks of files that were joined end to end, and
/// the Ctrl-Z with which DOS ends a file.
fn normalise(text: &str) -> String {
    let text = text.trim_end_matches('\u{1a}').replace('\u{feff}', "");
    if !text.contains('\r') {
        return text;
    }
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// The text as Windows-1252, if it is in another code page. See [`Source::fingerprint`].
fn misreading(bytes: &[u8], encoding: &'static Encoding) -> Option<String> {
    let is_same = [UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252].contains(&encoding);
    (!is_same).then(|| normalise(&WINDOWS_1252.decode(bytes).0))
}
