//! What the controllers do: each promise of `docs/promises.md`, and each failure of `docs/controllers.md`.

mod air;
mod buildings;
mod edges;
mod extremes;
mod minimal;
mod moving;
mod naive_failures;
mod refinements;
mod slopes;
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod walls;
