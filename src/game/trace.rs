//! Traces: one row of CSV for each tick.

use std::collections::VecDeque;
use std::io::{self, Write};

use super::timeline::REWIND_SECONDS;
use super::{Camera, Cut, Game, Script, Shot, Steering, Subject};
use crate::level::Level;

/// The columns of every trace.
const COLUMNS: &str = "tick,x,y,z,grounded,controller,finished,vx,vy,vz,coins,falls";
const CAMERA_COLUMNS: &str = ",eye_x,eye_y,eye_z,look_x,look_y,look_z";

/// Plays `script` from the start of `game`, and writes its whole trace.
pub fn write_trace(
    out: &mut impl Write,
    level: &Level,
    script: &Script,
    mut game: Game,
    has_camera: bool,
) -> io::Result<()> {
    write_header(out, has_camera)?;
    let mut camera = has_camera.then(|| Camera::new(level, &Subject::of(&game)));
    script.play(level, &mut game, |game| {
        if let Some(camera) = &mut camera
            && game.tick > 0
        {
            camera.follow_tick(level, game, Steering::default());
        }
        write_row(out, game, camera.as_ref().map(|camera| camera.shot))
    })
}

/// Writes the first line of a trace.
pub fn write_header(out: &mut impl Write, has_camera: bool) -> io::Result<()> {
    let more = if has_camera { CAMERA_COLUMNS } else { "" };
    writeln!(out, "{COLUMNS}{more}")
}

/// Writes the row for the game's current tick, with the camera's columns if there is a `shot`.
pub fn write_row(out: &mut impl Write, game: &Game, shot: Option<Shot>) -> io::Result<()> {
    let feet = game.body.feet();
    let velocity = game.body.velocity();
    let progress = &game.progress;
    write!(
        out,
        "{},{:.9},{:.9},{:.9},",
        game.tick, feet.x, feet.y, feet.z
    )?;
    write!(
        out,
        "{},{},{},",
        u8::from(game.body.is_grounded()),
        game.kind().name(),
        u8::from(progress.finished.is_some())
    )?;
    write!(
        out,
        "{:.6},{:.6},{:.6},{},{}",
        velocity.x,
        velocity.y,
        velocity.z,
        progress.coins(),
        progress.falls
    )?;
    if let Some(shot) = shot {
        for number in shot.eye.iter().chain(&shot.look) {
            write!(out, ",{number:.9}")?;
        }
    }
    writeln!(out)
}

/// A trace that is written as play goes, and cut back by a rewind.
pub struct Trace<W> {
    out: W,
    length: u64,
    /// The tick and the offset of each row that a rewind can still reach.
    rows: VecDeque<(u64, u64)>,
}

impl<W: Cut> Trace<W> {
    /// Writes the header and the row of the starting state.
    pub fn new(mut out: W, game: &Game) -> io::Result<Self> {
        let mut header = Vec::new();
        write_header(&mut header, false)?;
        out.write_all(&header)?;
        let mut trace = Self {
            out,
            length: header.len() as u64,
            rows: VecDeque::new(),
        };
        trace.add(game)?;
        Ok(trace)
    }

    /// Writes the row of a tick that has just run, in one piece so that a reader never sees half of it.
    pub fn add(&mut self, game: &Game) -> io::Result<()> {
        let mut row = Vec::with_capacity(128);
        write_row(&mut row, game, None)?;
        if self.rows.len() > (REWIND_SECONDS * game.rate) as usize {
            self.rows.pop_front();
        }
        self.rows.push_back((game.tick, self.length));
        self.length += row.len() as u64;
        self.out.write_all(&row)
    }

    /// Removes the rows after `tick`.
    pub fn cut_back(&mut self, tick: u64) -> io::Result<()> {
        while let Some((_, offset)) = self.rows.pop_back_if(|(row, _)| *row > tick) {
            self.length = offset;
        }
        self.out.cut(self.length)
    }
}
