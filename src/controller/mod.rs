//! The character's body, and four controllers that move it.
//!
//! The four are best read in this order: `naive`, `raycast`, `minimal` and `corrected`. Each has a
//! function `advance`, which moves the body through one substep. The rest is shared:
//!
//! | Files | Job |
//! |---|---|
//! | `tick` | [`Controller::step`]: substeps, and the order of what happens in each |
//! | `ride`, `depenetration` | Moving solids carry the body, and overlapping ones push it out |
//! | `mover`, `sensor` | The body during a tick, and the collision queries that it can make |
//! | `slide`, `surface` | The collide-and-slide loop, and the geometry of normals |
//! | `body`, `support` | The state that lasts between ticks |
//! | `settings`, `method`, `input` | What a game passes in |
//! | `report`, `observer`, `probe`, `invalid_value` | What a game gets back |

mod body;
mod corrected;
mod depenetration;
mod input;
mod invalid_value;
mod method;
mod minimal;
mod minimal_adapter;
mod mover;
mod naive;
mod observer;
mod probe;
mod raycast;
mod report;
mod ride;
mod sensor;
mod settings;
mod slide;
mod support;
mod surface;
mod tick;

pub use body::Body;
pub use input::Input;
pub use invalid_value::InvalidValue;
pub use method::{Corrections, Kind, Method};
pub use observer::Observer;
pub use probe::{Decision, Probe, Purpose, Refusal};
pub use report::Report;
pub use settings::Settings;
pub use support::{Footing, Support};
pub use tick::Controller;
