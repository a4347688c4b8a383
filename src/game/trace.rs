//! Traces: one row of CSV for each tick.

use std::fs::File;
use std::io::{self, Write};

use super::recording::RewindableFile;
use super::{Camera, GameState, Pose, Script, Shot, Steering};
use crate::level::Level;

pub const TRACE_COLUMNS: &str = "tick,x,y,z,grounded,controller,finished,vx,vy,vz,coins,falls";
const CAMERA_COLUMNS: &str = ",eye_x,eye_y,eye_z,look_x,look_y,look_z";

pub fn write_trace(
    out: &mut impl Write,
    level: &Level,
    script: &Script,
    mut game: GameState,
    has_camera: bool,
) -> io::Result<()> {
    let more = if has_camera { CAMERA_COLUMNS } else { "" };
    writeln!(out, "{TRACE_COLUMNS}{more}")?;
    let mut camera = has_camera.then(|| Camera::new(level, &Pose::of(&game)));
    script.play(level, &mut game, |game| {
        if let Some(camera) = &mut camera
            && game.tick > 0
        {
            camera.follow_tick(level, game, Steering::default());
        }
        write_row(out, game, camera.as_ref().map(|camera| camera.shot))
    })
}

/// Writes the row for the game's current tick, with the camera's columns if there is a `shot`.
pub fn write_row(out: &mut impl Write, game: &GameState, shot: Option<Shot>) -> io::Result<()> {
    let [x, y, z] = game.body.feet().into();
    write!(out, "{},{x:.9},{y:.9},{z:.9},", game.tick)?;
    let grounded = u8::from(game.body.is_grounded());
    let finished = u8::from(game.progress.finished.is_some());
    write!(out, "{grounded},{},{finished},", game.kind().name())?;
    let [vx, vy, vz] = game.body.velocity().into();
    write!(out, "{vx:.6},{vy:.6},{vz:.6},")?;
    write!(out, "{},{}", game.progress.coins(), game.progress.falls)?;
    if let Some(shot) = shot {
        for number in shot.eye.iter().chain(&shot.look) {
            write!(out, ",{number:.9}")?;
        }
    }
    writeln!(out)
}

/// A trace that is written as play goes, and cut back by a rewind.
pub struct Trace(RewindableFile<()>);

impl Trace {
    pub fn new(file: File, game: &GameState) -> io::Result<Self> {
        let mut trace = Self(RewindableFile::new(file, &format!("{TRACE_COLUMNS}\n"))?);
        trace.add(game)?;
        Ok(trace)
    }

    pub fn add(&mut self, game: &GameState) -> io::Result<()> {
        let mut row = Vec::new();
        write_row(&mut row, game, None)?;
        self.0.write(game.tick, game.rate, (), &row)
    }

    pub fn truncate(&mut self, tick: u64) -> io::Result<()> {
        self.0.truncate(|row| row.tick > tick)?;
        Ok(())
    }
}
