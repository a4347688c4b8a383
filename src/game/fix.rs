//! The switches of the lab's panel, which scripts set with `fix NAME on|off`.

use enumset::EnumSetType;
use strum::{IntoStaticStr, VariantArray};

use crate::controller::Kind;

/// One of the five things that make walking smooth. The first four are the controller's
/// [`Corrections`](crate::Corrections), and the last belongs to the drawing.
#[derive(Debug, EnumSetType, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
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
    /// Whether it changes anything for the controller `kind`. Naive takes no steps to smooth.
    pub fn applies_to(self, kind: Kind) -> bool {
        kind == Kind::Corrected || (self == Self::ViewSmoothing && kind != Kind::Naive)
    }

    /// The name used in scripts.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
