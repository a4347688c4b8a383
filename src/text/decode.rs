//! From a file's bytes to its text. chardetng guesses the encoding, and encoding_rs decodes it.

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

    /// Takes bytes in UTF-8, UTF-16 or a code page, with any line ends.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let guess = release_1::unmarked_utf_16(bytes).unwrap_or_else(|| guess_encoding(bytes));
        let (text, encoding, _) = guess.decode(bytes);
        let mut source = Self::new(name, release_1::tidy(&text));
        source.filed_text = release_1::other_reading(bytes, encoding);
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

/// All that is here is needed only by files that release 1 opened, which must go on opening.
mod release_1 {
    use super::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

    /// UTF-16 without a byte-order mark, which chardetng does not look for. It shows as zeros at every other byte.
    pub fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
        let head = &bytes[..bytes.len().min(512)];
        let zeros = |first: usize| {
            let every_other = head.iter().skip(first).step_by(2);
            every_other.filter(|&&byte| byte == 0).count()
        };
        let outnumber = |these: usize, those: usize| these > 4 * those && these > head.len() / 16;
        if outnumber(zeros(1), zeros(0)) {
            Some(UTF_16LE)
        } else if outnumber(zeros(0), zeros(1)) {
            Some(UTF_16BE)
        } else {
            None
        }
    }

    /// Drops the byte-order marks of files joined end to end and DOS's closing Ctrl-Z, and makes every line end `\n`.
    pub fn tidy(text: &str) -> String {
        let text = text.trim_end_matches('\u{1a}').replace('\u{feff}', "");
        if !text.contains('\r') {
            return text;
        }
        text.replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    }

    /// Release 1 took every code page for Windows-1252, and filed a level's record under that text.
    pub fn other_reading(bytes: &[u8], encoding: &'static Encoding) -> Option<String> {
        let is_same = [UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252].contains(&encoding);
        (!is_same).then(|| tidy(&WINDOWS_1252.decode(bytes).0))
    }
}
