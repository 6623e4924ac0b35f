//! The fast scan, for JSON as programs write it: cells of 0 and 1, with `,` or
//! `, ` between them. It reports no errors. On any surprise it gives up, and a
//! careful reader starts again from the top.

use serde_json::value::RawValue;

use super::fields::{Fields, Task};
use super::pack;
use crate::puzzle::Grid;

/// The longest value, other than the grid, that the scan hands to serde.
pub(super) const LONGEST_VALUE: usize = 1 << 20;

/// Reads a request object, or a grid on its own.
pub(super) fn read(body: &[u8], task: Task, max_side: usize) -> Option<Fields> {
    let mut scan = Scan { rest: body, max_side };
    let mut fields = Fields::new(task);
    if scan.eat(b'{') {
        scan.members(&mut fields)?;
    } else {
        fields.grid = Some(scan.grid()?);
    }
    scan.skip_spaces();
    scan.rest.is_empty().then_some(fields)
}

struct Scan<'a> {
    rest: &'a [u8],
    max_side: usize,
}

impl<'a> Scan<'a> {
    #[inline]
    fn skip_spaces(&mut self) {
        while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    /// Passes `byte` if it comes next, spaces aside.
    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        self.skip_spaces();
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Option<()> {
        self.eat(byte).then_some(())
    }

    fn members(&mut self, fields: &mut Fields) -> Option<()> {
        loop {
            self.expect(b'"')?;
            let end = self.rest.iter().take(16).position(|&byte| byte == b'"')?;
            let name = fields.claim(str::from_utf8(&self.rest[..end]).ok()?).ok()?;
            self.rest = &self.rest[end + 1..];
            self.expect(b':')?;
            match name {
                "grid" => fields.grid = Some(self.grid()?),
                _ => fields.set(name, self.value()?).ok()?,
            }
            if !self.eat(b',') {
                return self.expect(b'}');
            }
        }
    }

    fn value(&mut self) -> Option<&'a RawValue> {
        let window = &self.rest[..self.rest.len().min(LONGEST_VALUE)];
        let mut values = serde_json::Deserializer::from_slice(window).into_iter();
        let value = values.next()?.ok()?;
        self.rest = &self.rest[values.byte_offset()..];
        Some(value)
    }

    fn grid(&mut self) -> Option<Grid> {
        self.expect(b'[')?;
        self.expect(b'[')?;
        match self.rest.get(2)? {
            b' ' => self.rows::<3>(),
            _ => self.rows::<2>(),
        }
    }

    /// Starts at the first cell. The first row's length is expected of the rest.
    fn rows<const STEP: usize>(&mut self) -> Option<Grid> {
        let longest = self.rest.len().min(self.max_side * STEP);
        let cols = memchr::memchr(b']', &self.rest[..longest])?.div_ceil(STEP);
        let row_end = cols.checked_sub(1)? * STEP + 1;
        let most_rows = self.max_side.min(self.rest.len() / (cols * STEP));
        let height = Grid::height_for(most_rows);
        let mut words = vec![0; Grid::words_for(most_rows, cols)];
        for row in 0..most_rows {
            let text = self.rest.get(..cols * STEP)?;
            let put = |strip: usize, word: u64| words[strip * height + row] = word;
            if text[row_end] != b']' || !pack::row::<STEP>(text, cols, put) {
                return None;
            }
            self.rest = &self.rest[row_end + 1..];
            if !self.eat(b',') {
                self.expect(b']')?;
                return Grid::from_strips(row + 1, cols, words).ok();
            }
            self.expect(b'[')?;
        }
        None
    }
}
