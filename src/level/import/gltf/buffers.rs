//! The binary data of a glTF file: inside a `.glb`, in a `data:` URI, or in a file beside it.

use std::borrow::Cow;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::{Glb, json};
use percent_encoding::percent_decode_str;

use crate::level::import::files::{Files, beside};
use crate::text::{Problem, Source};

const GLB_HEADER_BYTES: u32 = 12;

/// The two parts of a `.glb`.
pub struct Chunks {
    pub json: Vec<u8>,
    pub buffer: Option<Vec<u8>>,
}

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
}

pub fn split(bytes: &[u8]) -> Result<Chunks, String> {
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk);
    let length = length.map_or(0, |length| u32::from_le_bytes(*length));
    let whole = bytes.get(..length as usize);
    let Some(whole) = whole.filter(|_| length >= GLB_HEADER_BYTES) else {
        return Err("this .glb file is cut off or damaged; export it again".into());
    };
    let glb = Glb::from_slice(whole)
        .map_err(|error| format!("this is not a valid .glb file of version 2: {error}"))?;
    let mut json = glb.json.into_owned();
    // The padding should be spaces, but some exporters write zeros.
    while json.last() == Some(&0) {
        json.pop();
    }
    Ok(Chunks {
        json,
        buffer: glb.bin.map(Cow::into_owned),
    })
}

/// The bytes of each of `buffers`. `embedded` is the one in the `.glb`, which has no URI.
pub fn load(
    buffers: &[json::Buffer],
    mut embedded: Option<Vec<u8>>,
    source: &Source,
    path: &Path,
    files: &mut Files,
) -> Result<Vec<Vec<u8>>, Problem> {
    let mut data = Vec::new();
    for buffer in buffers {
        let bytes = match &buffer.uri {
            None => embedded.take().unwrap_or_default(),
            Some(uri) => read_uri(uri, path, files).map_err(|mut problem| {
                if let Some(found) = source.text.matches(uri.as_str()).next() {
                    problem.site = source.span_of(found).into();
                }
                problem
            })?,
        };
        data.push(bytes);
    }
    Ok(data)
}

fn read_uri(uri: &str, model: &Path, files: &mut Files) -> Result<Vec<u8>, Problem> {
    let problem = |cause: String| Problem::new(0..0, cause);
    if uri.starts_with("data:") {
        let (_, digits) = uri.split_once(";base64,").unwrap_or_default();
        let bytes = STANDARD_NO_PAD.decode(digits.trim_end_matches('='));
        return bytes.map_err(|error| problem(format!("this buffer is not base64: {error}")));
    }
    let name = percent_decode_str(uri).decode_utf8_lossy();
    let Some(path) = beside(model, &name) else {
        let cause = format!("a model may name only files by a relative path, not {uri}");
        return Err(problem(cause).help("export it as one .glb file"));
    };
    files.read_mesh(&path).map_err(|error| {
        let cause = format!("cannot read the buffer {}: {error}", path.display());
        problem(cause).help("keep that file with the model, or export it as one .glb file")
    })
}
