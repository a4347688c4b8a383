//! The messages between the game and the page. `page/protocol.ts` has the same types in TypeScript.
//!
//! A level's id is the name of a bundled level, or a name that the page gave to a draft or a link.

use serde::{Deserialize, Serialize};

use crate::text::Mark;

/// From the game to the page.
#[derive(Serialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum Message<'a> {
    /// The first. Answered by the name of the WebGL renderer.
    Renderer,
    /// The page makes the canvas ready, and answers whether it has depth textures.
    Hello {
        bundled: Vec<Bundled>,
        starter: &'a str,
        level_bytes: u64,
        smooth_edges: bool,
    },
    /// Answered by the bytes of a font.
    Font {
        name: &'a str,
    },
    /// Answered by the text that is stored under a key, or null.
    Read {
        key: &'a str,
    },
    /// Stores text, or removes it. Answered by the cause if that fails, and else by null.
    Write {
        key: &'a str,
        text: Option<&'a str>,
    },
    /// Answered by the ids of the page's own levels: the drafts, and those from links.
    OwnLevels,
    /// Answered by the file name and the text of one of those, or null.
    Level {
        id: &'a str,
    },
    /// Answered by the [`PageRequest`]s that have come up since the last frame.
    Requests,
    /// The outcome of the first request that has had none.
    Done {
        outcome: serde_json::Value,
    },
    /// Sent when any of it changes.
    View {
        view: &'a View,
    },
    Sounds {
        rate: f32,
        sounds: Vec<Vec<f32>>,
    },
    Play {
        sound: usize,
        pitch: f32,
        loudness: f32,
    },
    Volume {
        volume: f32,
    },
    Failed {
        cause: &'a str,
    },
}

#[derive(Serialize)]
pub struct Bundled {
    pub id: &'static str,
    pub text: &'static str,
}

/// What the page shows of the game, or acts on.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The level that was last asked for.
    pub id: String,
    /// The title of the one that is running.
    pub name: String,
    pub controller: &'static str,
    pub is_on_title: bool,
    /// Whether Tab means something to the game just now.
    pub wants_tab: bool,
    pub has_menu: bool,
    /// The name of each key that would copy something, and that text. WebKit lets a page copy only
    /// while it handles the key.
    pub texts_to_copy: Vec<(&'static str, String)>,
    pub full_screen: bool,
}

/// From the page to the game.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PageRequest {
    /// Plays a level from its start.
    Open {
        id: String,
        controller: Option<String>,
    },
    /// Opens the title, from which each level starts with this controller.
    Title {
        controller: String,
    },
    /// Gives the name that a level's text has, or null.
    Name {
        text: String,
    },
    /// Takes a level for an edit of the one that was last asked for.
    Edit {
        id: String,
    },
    Pause,
    /// Gives the [`Marks`] on the level that was last asked for.
    Check,
    /// Gives the text of a file's bytes, or null if they are not text.
    Decode {
        bytes: Vec<u8>,
    },
    /// Gives the trace of a script in the running level, with the camera, as `surefoot simulate` would.
    ///
    /// Only tests send this request and the next. Neither changes the game. They are in every build,
    /// so that the tests check the same wasm module that is published.
    Simulate {
        script: String,
    },
    /// Gives the position of the feet.
    Feet,
}

#[derive(Serialize)]
pub struct Marks {
    pub errors: Vec<Mark>,
    pub warnings: Vec<Mark>,
}
