//! What the test programs share. Each uses only a part of it.
#![allow(dead_code)]

pub mod buildings;
pub mod dice;
pub mod files;
pub mod glb;
pub mod heights;
pub mod oracle;
pub mod pilot;
pub mod route;
pub mod scene;
pub mod tight;
