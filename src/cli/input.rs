//! The input of a command: a file or standard input, read whole or line by line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;

use super::output::{self, Output, Stop};

/// The most bytes that one read takes, which is what a pipe holds on Linux.
const READ_BYTES: usize = 64 << 10;

/// An open file, or standard input.
pub(super) struct Input {
    /// What messages call it.
    name: String,
    source: Box<dyn Read>,
    /// The size of a file, or 0 if it is unknown.
    pub len: u64,
}

impl Input {
    /// Opens the file at `path`, or standard input if that is `-` or missing.
    pub fn open(path: Option<&PathBuf>) -> Result<Self, String> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            if io::stdin().is_terminal() {
                output::tell("reading standard input; end it with Ctrl-D");
            }
            return Ok(Self {
                name: "standard input".into(),
                source: Box::new(io::stdin()),
                len: 0,
            });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| cannot_read(&name, &error))?;
        let len = file.metadata().map_or(0, |metadata| metadata.len());
        Ok(Self { name, source: Box::new(file), len })
    }

    /// Reads all of it, unless that is more than `max_len` bytes.
    pub fn read_all(self, max_len: usize) -> Result<Vec<u8>, String> {
        read_all(&self.name, self.source, max_len)
    }

    /// Splits the input into lines. Reading them advances the progress bar of `output`.
    pub fn lines(self, max_len: usize, output: &Output) -> Lines {
        let source = Box::new(output.count_bytes(self.source));
        let source = BufReader::with_capacity(READ_BYTES, source as _);
        Lines { name: self.name, source, max_len, line: Vec::new(), end: None, number: 0 }
    }
}

/// Reads lines that end in LF, CR LF or CR, and holds only one at a time.
pub(super) struct Lines {
    name: String,
    source: BufReader<Box<dyn Read>>,
    max_len: usize,
    /// The current line without its end. Of a line that is too long, `max_len + 1` bytes.
    pub line: Vec<u8>,
    /// The CR or LF that ended the current line, if that has been read.
    end: Option<u8>,
    /// The number of the current line, counted from 1.
    pub number: usize,
}

impl Lines {
    /// Moves to the next line, and returns whether there is one. `before_read` is called
    /// before each read from the source, any of which may block.
    pub fn advance(
        &mut self,
        mut before_read: impl FnMut() -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        // A line is handed out as soon as it is too long, so its rest may be still to come.
        let mut is_skipping = self.line.len() > self.max_len && self.end.is_none();
        self.line.clear();
        self.number += 1;
        loop {
            if self.source.buffer().is_empty() {
                before_read()?;
            }
            let bytes = self.source.fill_buf().map_err(|error| cannot_read(&self.name, &error))?;
            // Looking for this LF when its CR came would have held up the reply to that line.
            if self.end.take() == Some(b'\r') && bytes.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            if bytes.is_empty() {
                return Ok(!self.line.is_empty());
            }
            let len = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
            if !is_skipping {
                self.line.extend_from_slice(&bytes[..len.min(self.max_len + 1 - self.line.len())]);
            }
            self.end = bytes.get(len).copied();
            self.source.consume(len + usize::from(self.end.is_some()));
            if is_skipping {
                is_skipping = self.end.is_none();
            } else if self.end.is_some() || self.line.len() > self.max_len {
                return Ok(true);
            }
        }
    }

    /// Reads the whole input after all. The lines before the current one become empty.
    pub fn read_all(self) -> Result<Vec<u8>, String> {
        let before = io::repeat(b'\n').take(self.number as u64 - 1);
        let all = before.chain(&*self.line).chain(self.end.as_slice()).chain(self.source);
        read_all(&self.name, all, self.max_len)
    }
}

fn read_all(name: &str, source: impl Read, max_len: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = source.take(max_len as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| cannot_read(name, &error))? > max_len {
        return Err(format!("{name} is over {max_len} bytes, the limit set by --max-body"));
    }
    Ok(bytes)
}

fn cannot_read(name: &str, error: &io::Error) -> String {
    format!("cannot read {name}: {error}")
}
