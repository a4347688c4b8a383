//! Writing a script as play goes.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::timeline::REWIND_SECONDS;
use super::{Command, Game, Line, Order};
use crate::controller::Kind;

/// Somewhere to write that can also be shortened.
pub trait Cut: Write {
    /// Keeps the first `length` bytes, and goes on writing after them.
    fn cut(&mut self, length: u64) -> io::Result<()>;
}

impl Cut for File {
    fn cut(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)?;
        self.seek(SeekFrom::Start(length)).map(drop)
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
    held: (u64, Command),
    /// The lines that a rewind can still reach, each with its first tick and its offset.
    written: VecDeque<(u64, u64, Line)>,
}

impl<W: Cut> Recording<W> {
    /// Starts a recording of `game`, which has not ticked yet.
    pub fn new(mut out: W, game: &Game) -> io::Result<Self> {
        let mut header = format!(
            "# A Surefoot recording: ticks, wished X and Z, and jump.\nrate {}\n",
            game.rate
        );
        if game.kind() != Kind::default() {
            header += &format!("start {}\n", game.kind().name());
        }
        out.write_all(header.as_bytes())?;
        let length = header.len() as u64;
        let held = (0, Command::default());
        Ok(Self {
            out,
            rate: game.rate,
            length,
            tick: game.tick,
            held,
            written: VecDeque::new(),
        })
    }

    /// Adds one tick. A long hold is written every half second, which is all that a killed game can lose.
    pub fn tick(&mut self, command: Command) -> io::Result<()> {
        let bits = |it: Command| (it.x.to_bits(), it.z.to_bits(), it.jump);
        if bits(command) != bits(self.held.1) || self.held.0 >= u64::from(self.rate / 2) {
            self.flush()?;
        }
        self.held = (self.held.0 + 1, command);
        Ok(())
    }

    /// Adds an order.
    pub fn order(&mut self, order: Order) -> io::Result<()> {
        self.flush()?;
        self.write(Line::Order(order), &format!("{order}\n"))
    }

    /// Writes the hold in progress.
    pub fn flush(&mut self) -> io::Result<()> {
        let ticks = std::mem::take(&mut self.held.0);
        let command = self.held.1;
        if ticks > 0 {
            self.write(Line::Hold(ticks, command), &format!("{ticks} {command}\n"))?;
            self.tick += ticks;
        }
        Ok(())
    }

    /// Forgets all that came after the end of `tick`, orders included.
    pub fn cut_back(&mut self, tick: u64) -> io::Result<()> {
        self.flush()?;
        let end = |first: u64, line: Line| {
            if let Line::Hold(ticks, _) = line {
                first + ticks
            } else {
                first + 1
            }
        };
        while let Some((first, offset, line)) = self
            .written
            .pop_back_if(|(first, _, line)| end(*first, *line) > tick)
        {
            self.tick = first;
            self.length = offset;
            if let Line::Hold(_, command) = line {
                self.held = (tick.saturating_sub(first), command);
            }
        }
        self.out.cut(self.length)?;
        self.flush()
    }

    fn write(&mut self, line: Line, text: &str) -> io::Result<()> {
        let reach = u64::from((REWIND_SECONDS + 1) * self.rate);
        while self
            .written
            .pop_front_if(|(first, ..)| *first + reach < self.tick)
            .is_some()
        {}
        self.written.push_back((self.tick, self.length, line));
        self.length += text.len() as u64;
        self.out.write_all(text.as_bytes())
    }
}
