//! The switches of the lab's panel, which scripts set with `fix NAME on|off`.

use crate::controller::Kind;

/// One of the five things that make walking smooth. The first four are the controller's
/// [`Corrections`](crate::Corrections), and the last belongs to the drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fix {
    /// Without it, ramps throw the body.
    SlopeProjection,
    /// Without it, risers stop the body.
    StepUp,
    /// Without it, the body leaps down stairs.
    SnapDown,
    /// Without it, the body walks up steep faces.
    SlopeLimit,
    /// Without it, the character model jolts at each step.
    ViewSmoothing,
}

impl Fix {
    pub const ALL: [Self; 5] = [
        Self::SlopeProjection,
        Self::StepUp,
        Self::SnapDown,
        Self::SlopeLimit,
        Self::ViewSmoothing,
    ];

    /// Whether it changes anything for the controller `kind`. Naive takes no steps to smooth.
    pub fn applies_to(self, kind: Kind) -> bool {
        kind == Kind::Corrected || (self == Self::ViewSmoothing && kind != Kind::Naive)
    }

    /// The name used in scripts.
    pub fn name(self) -> &'static str {
        match self {
            Self::SlopeProjection => "slope_projection",
            Self::StepUp => "step_up",
            Self::SnapDown => "snap_down",
            Self::SlopeLimit => "slope_limit",
            Self::ViewSmoothing => "view_smoothing",
        }
    }
}
