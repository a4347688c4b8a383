//! Any bytes, as an OBJ and as a Quake map.
#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ["fuzz.obj", "fuzz.map"].iter().for_each(|name| exercise::level(name, bytes)));
