//! Any bytes, as a glTF file, an OBJ and a Quake map.
#![no_main]

mod exercise;
#[path = "../support/glb.rs"]
mod glb;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::level("fuzz.gltf", bytes);
    exercise::level("fuzz.obj", bytes);
    exercise::level("fuzz.map", bytes);
    // Mutation would seldom keep the lengths in a .glb right, so the same JSON is also put in one.
    exercise::level("fuzz.glb", &glb::pack(bytes, bytes));
});
