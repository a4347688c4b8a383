//! Meshes, shaders and passes. A level's geometry is uploaded once, and all else is a prop.

mod batch;
mod buffers;
mod convert;
mod cut;
mod device;
mod lens;
mod mesh;
mod parts;
mod prop;
mod scene;
mod shaders;
mod shapes;
mod trim;

pub use buffers::flush;
use convert::mat4;
pub use convert::{rgb, standing, vec3};
pub use cut::Cut;
pub use device::{DepthBuffer, Renderer};
pub use lens::Lens;
pub use prop::{Layer, Prop};
pub use scene::{Blob, Frame, Scene};
pub use shaders::plain_material;
pub use shapes::Primitive;
