//! Writing the binary container of glTF.

pub fn pack(json: &[u8], buffer: &[u8]) -> Vec<u8> {
    let body = [chunk(b"JSON", json, b' '), chunk(b"BIN\0", buffer, 0)].concat();
    let length = 12 + body.len() as u32;
    [
        b"glTF",
        &2_u32.to_le_bytes(),
        &length.to_le_bytes(),
        &body[..],
    ]
    .concat()
}

fn chunk(kind: &[u8; 4], data: &[u8], padding: u8) -> Vec<u8> {
    let mut data = data.to_vec();
    data.resize(data.len().next_multiple_of(4), padding);
    [&(data.len() as u32).to_le_bytes(), kind, &data[..]].concat()
}
