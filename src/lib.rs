//! A capsule character controller that keeps its feet on ramps, stairs, clutter and moving solids.
//!
//! Build a [`World`] from [`Solid`]s, make a [`Controller`] from [`Settings`], and call
//! [`Controller::step`] once a tick for each [`Body`]. Units are metres, seconds and degrees, and Y
//! is up. This walks a body up a staircase:
//!
//! ```
//! use surefoot::{Body, Controller, Input, Settings, Solid, World};
//!
//! let mut solids = vec![Solid::cuboid([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])?];
//! for step in (1..=8).map(f64::from) {
//!     solids.push(Solid::cuboid([0.3 * step + 1.0, 0.0, -1.0], [9.0, 0.25 * step, 1.0])?);
//! }
//! let world = World::new(solids);
//! let controller = Controller::new(Settings::default())?;
//!
//! let mut body = Body::new([0.0, 0.0, 0.0]);
//! for _ in 0..60 {
//!     let input = Input::new(1.0 / 60.0, [5.0, 0.0, 0.0], 25.0);
//!     let report = controller.step(&world, &mut body, input)?;
//!     assert!(report.ground.is_some());
//! }
//! // One second at 5 m/s: no speed was lost, and the feet are a centimetre above the top tread.
//! assert!((body.feet() - surefoot::nalgebra::Point3::new(5.0, 2.01, 0.0)).norm() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To follow a tick in detail, for pickups or debug drawing, pass an [`Observer`] to
//! [`Controller::step_observed`]. [`Method`] selects the simpler controllers that the game
//! compares.
//!
//! What the crate root exports is the whole public API. With `default-features = false` nothing
//! else is built. `docs/architecture.md` is the guide to the rest of the source.

// The unit tests are built without the command line and the main loops. rustc generates code for all
// that an `async fn` calls, even if nothing calls it, and the main loops call most of the crate.
#![cfg_attr(test, allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod collision;
#[doc(hidden)]
pub mod controller;

#[cfg(all(feature = "game", not(target_family = "wasm"), not(test)))]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod level;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod play;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod text;
#[cfg(all(feature = "game", target_family = "wasm"))]
#[doc(hidden)]
pub mod web;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod window;

#[doc(inline)]
pub use collision::{
    Capsule, CastHit, Contact, Direction, FoundBy, Motion, Point, ShapeError, Solid, SolidId,
    SweepHit, Vector, World,
};
#[doc(inline)]
pub use controller::{
    Body, Controller, Corrections, Decision, Footing, Input, InvalidValue, Kind, Method, Observer,
    Probe, Purpose, Refusal, Report, Settings, Support,
};
pub use nalgebra;

#[cfg(all(test, feature = "game"))]
#[path = "../tests/support/dice.rs"]
mod dice;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
