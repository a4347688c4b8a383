//! The level, the figures and the props.

mod cutaway;
mod figure;
mod framing;
mod legs;
mod picture;
mod props;

pub use figure::controller_color;
pub use framing::lens;
pub use picture::Picture;
