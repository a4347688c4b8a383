//! The command-line arguments, parsed by clap.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, RangedI64ValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::controller::Kind;
use crate::game::RATES;
use crate::level::LevelOrigin;
use crate::play::Aid;
use crate::text::{printable, suggestion};

/// A small platformer with three character controllers, and one key between them.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub play: PlayArguments,
}

impl Arguments {
    /// Reads the process's arguments, or exits with status 2.
    pub fn read() -> Self {
        // Windows shells leave wildcards for the program to expand.
        let words: Vec<PathBuf> = wild::args_os().map(PathBuf::from).collect();
        // A misspelt command would be taken for the first of several levels.
        if let [_, first, second, ..] = &words[..]
            && !second.to_string_lossy().starts_with('-')
        {
            refuse_unknown_command(first);
        }
        Self::parse_from(words)
    }
}

/// Exits with status 2, unless `first` is a flag, a command or a level.
fn refuse_unknown_command(first: &Path) {
    let word: &str = &first.to_string_lossy();
    let mut command = Arguments::command();
    command.build();
    let names: Vec<&str> = command.get_subcommands().map(|it| it.get_name()).collect();
    if !word.starts_with('-') && !names.contains(&word) && LevelOrigin::find_all(first).is_err() {
        let meant = suggestion(word, &names);
        let message = printable(&format!("unknown command \"{word}\"; {meant}"));
        command.error(ErrorKind::InvalidSubcommand, message).exit();
    }
}

#[derive(Subcommand)]
pub enum Task {
    /// Open the game (the default)
    Play(PlayArguments),
    /// Run a script without a window, and print the trace as CSV
    Simulate {
        #[command(flatten)]
        replay: Replay,
        /// The controller to start with [default: corrected]
        #[arg(long, value_name = "NAME", ignore_case = true)]
        controller: Option<Kind>,
        /// Add the columns of the follow camera
        #[arg(long)]
        camera: bool,
    },
    /// Run a script with all three controllers, and print how each did
    Compare {
        #[command(flatten)]
        replay: Replay,
        /// Also draw their paths from the side
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// Search for a route to the goal, and print it as a script
    Solve {
        /// A level file, a model (.glb, .gltf, .obj or .map), or a name such as quarry
        level: PathBuf,
        /// The one controller to play with [default: corrected, and naive too in a switching level]
        #[arg(long, value_name = "NAME", ignore_case = true)]
        controller: Option<Kind>,
        /// Also look for a way to each coin
        #[arg(long)]
        coins: bool,
    },
    /// Report the errors in levels, and warn of what will not play
    Check {
        /// Level files, models (.glb, .gltf, .obj or .map), or names
        #[arg(required = true, value_name = "LEVEL")]
        levels: Vec<PathBuf>,
    },
    /// Write a commented starter level; never overwrites
    New {
        /// The file to create
        file: PathBuf,
    },
    /// Print a built-in level
    Export {
        /// Such as lab
        name: String,
    },
    /// Print the JSON Schema of the level format
    Schema,
}

#[derive(Args)]
pub struct Replay {
    /// A level file, a model (.glb, .gltf, .obj or .map), or a name such as lab
    pub level: PathBuf,
    /// The commands to run
    #[arg(long, value_name = "FILE")]
    pub script: PathBuf,
    /// Ticks a second [default: the script's, or 60]
    #[arg(long, value_name = "HZ", value_parser = rates())]
    pub rate: Option<u32>,
}

#[derive(Args)]
pub struct PlayArguments {
    /// Level files, models (.glb, .gltf, .obj or .map), names such as lab, or a folder of levels, to be played in order
    #[arg(value_name = "LEVEL")]
    pub levels: Vec<PathBuf>,
    /// The controller to start with [default: corrected]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub controller: Option<Kind>,
    /// Play these commands, then hand over to the keyboard
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Write what is played as a script
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write each tick as a row of CSV
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Start with these debug tools on
    #[arg(long, value_name = "TOOLS", value_delimiter = ',', ignore_case = true)]
    pub show: Vec<Aid>,
    /// The window's size, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u16; 2]>,
    /// Save pictures of the script's run in this folder, then quit
    #[arg(long, value_name = "FOLDER", requires = "script")]
    pub capture: Option<PathBuf>,
    /// Ticks between those pictures
    #[arg(long, value_name = "TICKS", default_value_t = 60, requires = "capture", value_parser = clap::value_parser!(u32).range(1..))]
    pub every: u32,
    /// Time each frame of the script's run against an empty frame, then quit
    #[arg(long, requires = "script", conflicts_with = "capture")]
    pub bench: bool,
}

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Aid {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Ghosts,
            Self::Side,
            Self::Probes,
            Self::Readout,
            Self::Panel,
            Self::FreeCamera,
            Self::Slow,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let [name, help] = match self {
            Self::Ghosts => ["ghosts", "The other two controllers, on the same keys"],
            Self::Side => ["side", "The camera at the figure's side"],
            Self::Probes => [
                "probes",
                "What the controller asked and decided, and charts",
            ],
            Self::Readout => ["readout", "Positions, and the solid underfoot or in view"],
            Self::Panel => ["panel", "Corrections and tuning"],
            Self::FreeCamera => ["free-camera", "A camera that flies"],
            Self::Slow => ["slow", "Slow motion"],
            Self::Freeze => return None,
        };
        Some(PossibleValue::new(name).help(help))
    }
}

fn rates() -> RangedI64ValueParser<u32> {
    RangedI64ValueParser::new().range(i64::from(*RATES.start())..=i64::from(*RATES.end()))
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=8192).contains(side));
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| "expected a width and a height from 16 to 8192, such as 1280x720".to_owned())
}
