//! Any bytes, as a level file.
#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::level("fuzz.toml", bytes));
