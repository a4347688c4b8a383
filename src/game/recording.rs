//! Writing a script as play goes.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::command::{Command, Order};
use super::script::Line;
use super::state::Game;
use super::timeline::REWIND_SECONDS;
use crate::controller::Kind;

/// How every recording begins.
pub const RECORDING_HEADER: &str = "# A Surefoot recording: ticks, wished X and Z, and jump.\n";

/// Somewhere to write that can also be shortened.
pub trait Cut: Write {
    /// Keeps the first `length` bytes, and goes on writing after them.
    fn cut(&mut self, length: u64) -> io::Result<()>;
}

impl Cut for File {
    fn cut(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)?;
        self.seek(SeekFrom::Start(length))?;
        Ok(())
    }
}

impl Cut for Box<dyn Cut> {
    fn cut(&mut self, length: u64) -> io::Result<()> {
        self.as_mut().cut(length)
    }
}

/// A line in the file.
struct Written {
    first_tick: u64,
    offset: u64,
    line: Line,
}

impl Written {
    /// Whether any of it comes after the end of `tick`.
    fn is_after(&self, tick: u64) -> bool {
        match self.line {
            Line::Hold(ticks, _) => self.first_tick + ticks > tick,
            Line::Order(_) => self.first_tick >= tick,
        }
    }
}

/// A script in the making.
pub struct Recording<W> {
    out: W,
    rate: u32,
    length: u64,
    /// The tick at which the written lines end.
    tick: u64,
    /// The command being held since then, and for how many ticks.
    held: Command,
    held_for: u64,
    /// The lines that a rewind can still reach.
    written: VecDeque<Written>,
}

impl<W: Cut> Recording<W> {
    /// Starts a recording of `game`, which has not ticked yet.
    pub fn new(mut out: W, game: &Game) -> io::Result<Self> {
        let mut header = format!("{RECORDING_HEADER}rate {}\n", game.rate);
        if game.kind() != Kind::default() {
            header += &format!("start {}\n", game.kind().name());
        }
        out.write_all(header.as_bytes())?;
        Ok(Self {
            out,
            rate: game.rate,
            length: header.len() as u64,
            tick: game.tick,
            held: Command::default(),
            held_for: 0,
            written: VecDeque::new(),
        })
    }

    /// Adds one tick. A long hold is written every half second, which is all that a killed game can lose.
    pub fn tick(&mut self, command: Command) -> io::Result<()> {
        let bits = |command: Command| (command.x.to_bits(), command.z.to_bits(), command.jump);
        if bits(command) != bits(self.held) || self.held_for >= u64::from(self.rate / 2) {
            self.flush()?;
        }
        self.held = command;
        self.held_for += 1;
        Ok(())
    }

    /// Adds an order.
    pub fn order(&mut self, order: Order) -> io::Result<()> {
        self.flush()?;
        self.write(Line::Order(order), &format!("{order}\n"))
    }

    /// Writes the hold in progress.
    pub fn flush(&mut self) -> io::Result<()> {
        let ticks = self.held_for;
        if ticks > 0 {
            self.held_for = 0;
            self.write(
                Line::Hold(ticks, self.held),
                &format!("{ticks} {}\n", self.held),
            )?;
            self.tick += ticks;
        }
        Ok(())
    }

    /// Forgets all that came after the end of `tick`, orders included.
    pub fn cut_back(&mut self, tick: u64) -> io::Result<()> {
        self.flush()?;
        while let Some(last) = self.written.pop_back_if(|last| last.is_after(tick)) {
            self.tick = last.first_tick;
            self.length = last.offset;
            if let Line::Hold(_, command) = last.line {
                self.held = command;
                self.held_for = tick.saturating_sub(last.first_tick);
            }
        }
        self.out.cut(self.length)?;
        self.flush()
    }

    fn write(&mut self, line: Line, text: &str) -> io::Result<()> {
        let reach = u64::from((REWIND_SECONDS + 1) * self.rate);
        while self
            .written
            .front()
            .is_some_and(|oldest| oldest.first_tick + reach < self.tick)
        {
            self.written.pop_front();
        }
        self.written.push_back(Written {
            first_tick: self.tick,
            offset: self.length,
            line,
        });
        self.length += text.len() as u64;
        self.out.write_all(text.as_bytes())
    }
}
