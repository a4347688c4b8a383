//! The choice of movement algorithm, for comparing the corrected controller with simpler ones.

/// A movement algorithm. `docs/controllers.md` explains each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Sets the horizontal velocity and lets contacts do the rest, as a rigid body does.
    Naive,
    /// Naive, with one ray for slopes and one for steps.
    Raycast,
    /// Slides, steps up and snaps down, in one short file.
    Minimal,
    /// Minimal, with the refinements that keep every promise of `docs/promises.md`.
    #[default]
    Corrected,
}

impl Kind {
    /// All four, from worst to best.
    pub const ALL: [Self; 4] = [Self::Naive, Self::Raycast, Self::Minimal, Self::Corrected];
    /// The three that the game shows side by side. Minimal mostly moves as corrected does.
    pub const COMPARED: [Self; 3] = [Self::Naive, Self::Raycast, Self::Corrected];

    /// The name used on the command line, in scripts and in traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Raycast => "raycast",
            Self::Minimal => "minimal",
            Self::Corrected => "corrected",
        }
    }
}

/// The parts of [`Kind::Corrected`] that can be switched off, to see what each is for. All are on
/// by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Corrections {
    /// Moves along the slope of the ground. Without it, ramps throw the body into the air.
    pub slope_projection: bool,
    /// Lifts the body over low obstacles. Without it, risers stop the body.
    pub step_up: bool,
    /// Lowers the body onto ground that falls away. Without it, the body leaps down stairs.
    pub snap_down: bool,
    /// Applies [`Settings::max_slope`](crate::Settings::max_slope). Without it, the body walks up
    /// any face short of a wall.
    pub slope_limit: bool,
}

impl Default for Corrections {
    fn default() -> Self {
        Self {
            slope_projection: true,
            step_up: true,
            snap_down: true,
            slope_limit: true,
        }
    }
}

/// An algorithm and its options, for [`Controller::with_method`](crate::Controller::with_method).
/// The default is the corrected controller with every correction on, which is what a game wants.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Method {
    /// The algorithm.
    pub kind: Kind,
    /// For [`Kind::Corrected`]: which of its parts are on.
    pub corrections: Corrections,
    /// For [`Kind::Raycast`]: how far ahead of the feet the step ray starts. From 0 to 10 metres,
    /// and 0.5 by default.
    pub step_check_range: f64,
    /// For [`Kind::Raycast`]: how far above the feet the step ray starts. From 0 to 10 metres, and
    /// 0.5 by default.
    pub step_check_height: f64,
}

impl Method {
    /// The algorithm `kind` with its default options.
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            corrections: Corrections::default(),
            step_check_range: 0.5,
            step_check_height: 0.5,
        }
    }
}

impl Default for Method {
    fn default() -> Self {
        Self::new(Kind::default())
    }
}
