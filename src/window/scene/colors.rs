//! The colours that tell the controllers apart.

use crate::controller::Kind;
use crate::level::Color;

/// The colour of a controller's figure, name and trail. They differ in brightness as well as hue.
pub fn controller_color(kind: Kind) -> Color {
    Color::hex(match kind {
        Kind::Naive => 0xff6b57,
        Kind::Raycast => 0xffd84a,
        Kind::Minimal => 0x6fdc7a,
        Kind::Corrected => 0x2fc4e8,
    })
}
