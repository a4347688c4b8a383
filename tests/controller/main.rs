//! What the controllers do: each promise of `docs/promises.md`, and each failure of `docs/controllers.md`.

mod air;
mod always;
mod buildings;
mod edges;
mod failures;
mod minimal;
mod moving;
mod refinements;
mod slopes;
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod walls;
