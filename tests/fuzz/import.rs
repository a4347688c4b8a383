//! Any bytes, as an OBJ and as a Quake map.
#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::level("fuzz.obj", bytes);
    exercise::level("fuzz.map", bytes);
});
