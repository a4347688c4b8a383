//! Any bytes, as a script, of which the first few ticks are played in the lab.
#![no_main]

mod exercise;

use std::sync::LazyLock;

use surefoot::game::Script;
use surefoot::level::{Level, LevelOrigin};
use surefoot::text::Source;

static LAB: LazyLock<Level> = LazyLock::new(|| LevelOrigin::BuiltIn(0).load().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Source::decode("fuzz.script", bytes).and_then(|source| Script::parse(&source)) {
        Ok(script) => drop(
            script.play(&LAB, &mut script.start(&LAB, None, None), |game| {
                exercise::finite(game);
                if game.tick < 40 {
                    Ok(())
                } else {
                    Err("enough")
                }
            }),
        ),
        Err(errors) => exercise::printable(&errors),
    }
});
