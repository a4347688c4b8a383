//! The interface between `play` and the platform: file access, and the capabilities that the menus
//! depend on.

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::key::Key;
use crate::level::{Level, LevelOrigin, Summary};
use crate::text::Diagnostics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveFile {
    Settings,
    /// The record of the level with this course key.
    Record(u64),
}

/// Levels with their summaries, or with `None` if the file cannot be read. The channel closes after
/// the last.
pub type Summaries = Receiver<(LevelOrigin, Option<Summary>)>;

pub trait Store {
    /// Where one of the game's own levels is to be found now.
    fn listed(&self, index: usize) -> LevelOrigin;

    /// The player's own levels, in the order in which they are to be listed.
    fn own_levels(&self) -> Vec<LevelOrigin>;

    fn open(&self, origin: &LevelOrigin) -> (Result<Level, Diagnostics>, Watch);

    /// Summarises `origins` in order, in the background where there are threads.
    fn summaries(&self, origins: Vec<LevelOrigin>) -> Summaries;

    /// Where the player can find `file`, for a message. A browser's storage has no such place.
    fn path_of(&self, file: SaveFile) -> Option<String>;

    fn read(&self, file: SaveFile) -> io::Result<Option<Vec<u8>>>;

    /// Replaces `file` in one step, or not at all.
    fn write(&self, file: SaveFile, text: &str) -> io::Result<()>;

    /// Gives `file` a name that nothing will write to, and returns that name.
    fn set_aside(&self, file: SaveFile) -> io::Result<String>;

    /// Keeps other running games from saving, until the result is dropped. It never waits: if
    /// another holds the lock, it returns `None`.
    fn try_lock(&self) -> Option<Box<dyn Any>>;
}

/// The later saves of a level, if anything looks out for them.
#[derive(Default)]
pub struct Watch {
    pub saves: Option<Receiver<Result<Level, Diagnostics>>>,
    /// Whatever looks out stops when this is dropped.
    pub alive: Arc<()>,
}

impl Watch {
    /// The level as it was last saved, if that was since the last call.
    pub fn poll(&self) -> Option<Result<Level, Diagnostics>> {
        self.saves.as_ref()?.try_iter().last()
    }
}

/// What draws the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    /// A GPU.
    Hardware,
    /// The CPU, which pays for every pixel.
    Software,
}

impl Graphics {
    /// By the name that OpenGL or WebGL gives the renderer. One that is not known is a GPU.
    pub fn of(renderer: &str) -> Self {
        const SOFTWARE: [&str; 6] = [
            "llvmpipe",
            "softpipe",
            "swiftshader",
            "software",
            "basic render",
            "gdi generic",
        ];
        let renderer = renderer.to_lowercase();
        if SOFTWARE.iter().any(|name| renderer.contains(name)) {
            Self::Software
        } else {
            Self::Hardware
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    pub can_quit: bool,
    /// Whether a key is known by its letter, which the layout moves, and not by its place.
    pub keys_follow_layout: bool,
    /// Where copied text goes, if that is known beforehand.
    pub copies_to: Option<&'static str>,
    pub reserved_keys: &'static [Key],
}

impl Platform {
    /// A page. It says for itself whether a copy reached the clipboard.
    pub const BROWSER: Self = Self {
        can_quit: false,
        keys_follow_layout: false,
        copies_to: None,
        reserved_keys: &[Key::LeftControl, Key::RightControl, Key::F11, Key::F12],
    };

    pub fn desktop(system: &str) -> Self {
        Self {
            can_quit: true,
            keys_follow_layout: !["windows", "macos"].contains(&system),
            // miniquad cannot set the clipboard of macOS.
            copies_to: Some(if system == "macos" {
                "the terminal"
            } else {
                "the clipboard and the terminal"
            }),
            reserved_keys: &[],
        }
    }
}

impl Default for Platform {
    fn default() -> Self {
        Self::desktop("linux")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renderers_are_told_apart_by_their_names() {
        for name in [
            "NVIDIA GeForce RTX 4070/PCIe/SSE2",
            "AMD Radeon RX 6700 XT (navi22, LLVM 15.0.6, DRM 3.49)",
            "ANGLE (Intel, Intel(R) UHD Graphics 620 Direct3D11 vs_5_0 ps_5_0, D3D11)",
            "Apple GPU",
        ] {
            assert_eq!(Graphics::of(name), Graphics::Hardware, "{name}");
        }
        for name in [
            "llvmpipe (LLVM 15.0.6, 256 bits)",
            "zink (llvmpipe (LLVM 15.0.6, 256 bits))",
            "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)",
            "ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)",
            "Apple Software Renderer",
        ] {
            assert_eq!(Graphics::of(name), Graphics::Software, "{name}");
        }
    }
}
