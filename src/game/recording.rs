//! Records play as a script.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::command::{Command, PlayerInput};
use super::script::Line;
use super::state::GameState;
use super::timeline::REWIND_SECONDS;
use crate::controller::Kind;

pub const RECORDING_HEADER: &str = "# A Surefoot recording";

/// A file of lines, each of which stands for a `T` at a tick. Those that a rewind can reach can be taken back.
pub(super) struct RewindableFile<T> {
    file: File,
    length: u64,
    recent: VecDeque<Written<T>>,
}

pub(super) struct Written<T> {
    pub tick: u64,
    offset: u64,
    line: T,
}

impl<T> RewindableFile<T> {
    pub fn new(mut file: File, header: &str) -> io::Result<Self> {
        file.write_all(header.as_bytes())?;
        Ok(Self {
            file,
            length: header.len() as u64,
            recent: VecDeque::new(),
        })
    }

    /// Writes `text` in one piece, so that a reader never sees half of it.
    pub fn write(&mut self, tick: u64, rate: u32, line: T, text: &[u8]) -> io::Result<()> {
        let oldest = tick.saturating_sub(u64::from((REWIND_SECONDS + 1) * rate));
        while self.recent.pop_front_if(|it| it.tick < oldest).is_some() {}
        let offset = self.length;
        self.recent.push_back(Written { tick, offset, line });
        self.length += text.len() as u64;
        self.file.write_all(text)
    }

    /// Removes lines from the end while they are `undone`, and returns the earliest of those.
    pub fn truncate(
        &mut self,
        undone: impl Fn(&Written<T>) -> bool,
    ) -> io::Result<Option<Written<T>>> {
        let mut earliest = None;
        while let Some(last) = self.recent.pop_back_if(|last| undone(last)) {
            self.length = last.offset;
            earliest = Some(last);
        }
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length))?;
        Ok(earliest)
    }
}

pub struct Recording {
    out: RewindableFile<Line>,
    rate: u32,
    /// The tick at which the written lines end.
    tick: u64,
    /// The input being held since then, and for how many ticks.
    held: PlayerInput,
    held_for: u64,
}

impl Recording {
    pub fn new(file: File, game: &GameState) -> io::Result<Self> {
        let mut header = format!("{RECORDING_HEADER}: ticks, input X and Z, and jump.\n");
        header += &format!("rate {}\n", game.rate);
        if game.kind() != Kind::default() {
            header += &format!("start {}\n", game.kind().name());
        }
        Ok(Self {
            out: RewindableFile::new(file, &header)?,
            rate: game.rate,
            tick: game.tick,
            held: PlayerInput::default(),
            held_for: 0,
        })
    }

    /// Adds one tick. A long hold is written every half second, which is all that a killed game can lose.
    pub fn tick(&mut self, input: PlayerInput) -> io::Result<()> {
        let bits = |input: PlayerInput| (input.x.to_bits(), input.z.to_bits(), input.jump);
        if bits(input) != bits(self.held) || self.held_for >= u64::from(self.rate / 2) {
            self.flush()?;
        }
        self.held = input;
        self.held_for += 1;
        Ok(())
    }

    pub fn command(&mut self, command: Command) -> io::Result<()> {
        self.flush()?;
        self.write(Line::Command(command))
    }

    /// Writes the hold in progress.
    pub fn flush(&mut self) -> io::Result<()> {
        let ticks = self.held_for;
        if ticks > 0 {
            self.held_for = 0;
            self.write(Line::Hold(ticks, self.held))?;
            self.tick += ticks;
        }
        Ok(())
    }

    /// Forgets all that came after the end of `tick`, commands included.
    pub fn truncate(&mut self, tick: u64) -> io::Result<()> {
        self.flush()?;
        let undone = self.out.truncate(|written| match written.line {
            Line::Hold(ticks, _) => written.tick + ticks > tick,
            Line::Command(_) => written.tick >= tick,
        })?;
        if let Some(earliest) = undone {
            self.tick = earliest.tick;
            if let Line::Hold(_, input) = earliest.line {
                self.held = input;
                self.held_for = tick.saturating_sub(earliest.tick);
            }
        }
        self.flush()
    }

    fn write(&mut self, line: Line) -> io::Result<()> {
        let text = match line {
            Line::Hold(ticks, input) => format!("{ticks} {input}\n"),
            Line::Command(command) => format!("{command}\n"),
        };
        self.out.write(self.tick, self.rate, line, text.as_bytes())
    }
}
