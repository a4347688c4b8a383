//! The checks that every fuzz target makes on an input that loads.
#![allow(dead_code)]

use std::path::Path;

use surefoot::controller::Kind;
use surefoot::game::{GameState, PlayerInput};
use surefoot::level::Level;
use surefoot::text::Diagnostics;

/// Loads `bytes` as the kind of file that `name` says, and plays a little of it.
pub fn level(name: &str, bytes: &[u8]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../samples")
        .join(name);
    match Level::from_bytes(bytes, &path, &mut Vec::new()) {
        Ok(level) => {
            printable(&level.warnings());
            assert!(!level.name.contains(char::is_control));
            let mut game = GameState::new(&level, Kind::Corrected, 60);
            for tick in 0..6 {
                game.step(
                    &level,
                    PlayerInput {
                        x: 0.3,
                        z: -1.0,
                        jump: tick == 4,
                    },
                    None,
                );
                finite(&game);
            }
        }
        Err(errors) => {
            assert!(!errors.messages.is_empty());
            printable(&errors);
        }
    }
}

pub fn printable(diagnostics: &Diagnostics) {
    assert!(
        !diagnostics
            .to_string()
            .contains(|c: char| c.is_control() && c != '\n')
    );
}

pub fn finite(game: &GameState) {
    assert!(
        (game.drawn_feet() + game.body.velocity())
            .iter()
            .all(|value| value.is_finite())
    );
}
