//! Packs the rows of a body as it arrives, so that a large grid is never held as text.

use super::head::{self, Head, MAX_SEARCH};
use super::rows::Rows;
use super::{MIN_TEXT, Read, stand_in};

/// Holds any bytes, and holds the regular rows among them at one bit a cell.
pub(crate) struct Packer {
    max_side: usize,
    max_len: usize,
    len: usize,
    /// All that is not packed: the head, and then whatever came after the last packed row.
    text: Vec<u8>,
    rows: Option<(Head, Rows)>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The next search for rows is due at this length. It doubles, to keep the work linear.
    Searching(usize),
    /// Less than one row has come since the last packed one.
    Packing,
    /// There are no rows, or they have ended.
    Buffering,
}

impl Packer {
    /// `max_len` is the declared length or else the limit. No room is set aside for more,
    /// but more may be pushed.
    pub fn new(max_side: usize, max_len: usize) -> Self {
        let stage = Stage::Searching(MIN_TEXT);
        Self { max_side, max_len, len: 0, text: Vec::new(), rows: None, stage }
    }

    /// The bytes pushed so far.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The bytes held now.
    pub fn memory(&self) -> usize {
        self.text.capacity() + self.rows.as_ref().map_or(0, |(_, rows)| rows.memory())
    }

    /// The most bytes held during and after a push of `more` bytes, whatever they are.
    pub fn memory_to_push(&self, more: usize) -> usize {
        let for_rows = match (self.stage, &self.rows) {
            (Stage::Searching(due), _) if self.len + more >= due => {
                Rows::max_memory(self.len + more, self.max_side)
            }
            (Stage::Packing, Some((head, rows))) => {
                let waiting = self.text.len() - head.len;
                rows.memory_to_reserve(
                    waiting + more,
                    self.max_remaining(more).saturating_add(waiting),
                )
            }
            _ => 0,
        };
        // A buffer that grows may be copied, so both its old and its new size count.
        self.memory() + self.text_capacity_for(more).unwrap_or(0) + for_rows
    }

    /// Takes the next bytes of the body, in time linear in their number.
    pub fn push(&mut self, chunk: &[u8]) {
        let rest = if self.stage == Stage::Packing { self.pack(chunk) } else { chunk };
        self.len += chunk.len() - rest.len();
        if let Some(capacity) = self.text_capacity_for(rest.len()) {
            self.text.reserve_exact(capacity - self.text.len());
        }
        self.text.extend_from_slice(rest);
        self.len += rest.len();

        if matches!(self.stage, Stage::Searching(due) if self.len >= due) {
            self.search();
        }
        if let Some((head, rows)) = &self.rows
            && self.text.len() - head.len >= rows.pattern.period()
        {
            self.stage = Stage::Buffering;
        }
    }

    /// As [`super::read`], for the bytes pushed so far. A grid takes the rows with it, so
    /// the packer is of further use only after `None`.
    pub fn read<T>(&mut self, careful: impl FnMut(&[u8]) -> Read<T>) -> Option<Read<T>> {
        let Some((head, rows)) = &mut self.rows else {
            return super::read(&self.text, self.max_side, careful);
        };
        let (head_text, tail) = self.text.split_at(head.len);
        stand_in::read(*head, head_text, rows, tail, careful)
    }

    /// The bytes that were pushed.
    pub fn into_bytes(self) -> Vec<u8> {
        let Some((head, rows)) = self.rows else { return self.text };
        let mut bytes = Vec::with_capacity(self.len);
        bytes.extend_from_slice(&self.text[..head.len]);
        let size = (rows.count, rows.pattern.cols);
        rows.pattern.write(size, |row| rows.walls(row), &mut bytes);
        bytes.extend_from_slice(&self.text[head.len..]);
        bytes
    }

    fn search(&mut self) {
        self.stage = match head::find(&self.text, self.max_side) {
            Some((head, pattern)) => {
                let (rows, packed) = Rows::new(&self.text[head.len..], pattern, self.max_side);
                self.text.drain(head.len..head.len + packed);
                self.rows = Some((head, rows));
                Stage::Packing
            }
            None if self.len < MAX_SEARCH => Stage::Searching(MAX_SEARCH.min(2 * self.len)),
            None => Stage::Buffering,
        };
    }

    /// Packs the rows that `chunk` completes, and returns what is left of it.
    fn pack<'a>(&mut self, mut chunk: &'a [u8]) -> &'a [u8] {
        let max_remaining = self.max_remaining(chunk.len());
        let Some((head, rows)) = &mut self.rows else { return chunk };
        let waiting = self.text.len() - head.len;
        rows.reserve(waiting + chunk.len(), max_remaining.saturating_add(waiting));
        if waiting > 0 {
            let Some(end) = chunk.split_off(..rows.pattern.period() - waiting) else {
                return chunk;
            };
            // This needs no new room: `text` held two rows when they were found.
            self.text.extend_from_slice(end);
            if rows.pack(&self.text[head.len..]) == 0 {
                return chunk;
            }
            self.text.truncate(head.len);
        }
        &chunk[rows.pack(chunk)..]
    }

    /// The most bytes that are yet to come, the next `more` included.
    fn max_remaining(&self, more: usize) -> usize {
        if self.len + more <= self.max_len { self.max_len - self.len } else { usize::MAX }
    }

    /// The capacity that `text` grows to for `more` bytes, if it has too little.
    fn text_capacity_for(&self, more: usize) -> Option<usize> {
        let needed = self.text.len() + more;
        let most = self.max_remaining(more).saturating_add(self.text.len());
        (needed > self.text.capacity()).then(|| (2 * self.text.capacity()).clamp(needed, most))
    }
}
