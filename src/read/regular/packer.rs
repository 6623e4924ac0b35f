//! Holds a body as it arrives, and packs its rows so that a large grid is never held as text.

use super::head::{self, Head, MAX_SEARCH};
use super::rows::Rows;
use super::{MIN_TEXT, Read, stand_in};

/// The bytes of a body. Any regular rows among them are held at one bit a cell.
pub(crate) struct Packer {
    /// The declared length, or else the limit.
    max_len: usize,
    len: usize,
    /// All that is not packed: the head, and then whatever came after the last packed row.
    text: Vec<u8>,
    rows: Option<(Head, Rows)>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The next search for rows is at the length `due`, which doubles to keep the work linear.
    Searching { max_side: usize, due: usize },
    /// Less than one row has come since the last packed one.
    Packing,
    /// No rows are wanted, none were found, or they have ended.
    Buffering,
}

impl Packer {
    /// An empty body. Without a `max_side` nothing is packed. No room is set aside for more
    /// than `max_len` bytes, but more may be pushed.
    pub fn new(max_side: Option<usize>, max_len: usize) -> Self {
        let stage = max_side
            .map_or(Stage::Buffering, |max_side| Stage::Searching { max_side, due: MIN_TEXT });
        Self { max_len, len: 0, text: Vec::new(), rows: None, stage }
    }

    /// A whole body, packed in place.
    pub fn from_bytes(max_side: Option<usize>, text: Vec<u8>) -> Self {
        let len = text.len();
        let mut body = Self { len, text, ..Self::new(max_side, len) };
        body.search_if_due();
        body
    }

    /// The bytes pushed so far.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether rows have been found, and all that has come since follows their pattern.
    pub fn is_packing(&self) -> bool {
        self.stage == Stage::Packing
    }

    /// The bytes before the first packed row, which are all of them if there is none.
    pub fn head(&self) -> &[u8] {
        &self.text[..self.rows.as_ref().map_or(self.len, |(head, _)| head.len)]
    }

    /// All that the body holds apart from cells: the unpacked text, and what stands between
    /// two packed cells and two packed rows.
    pub fn unpacked(&self) -> [&[u8]; 3] {
        let Some((_, Rows { pattern, .. })) = &self.rows else { return [&self.text, &[], &[]] };
        [&self.text, pattern.cells.gap(), &pattern.separator]
    }

    /// The bytes held now.
    pub fn memory(&self) -> usize {
        self.text.capacity() + self.rows.as_ref().map_or(0, |(_, rows)| rows.memory())
    }

    /// The most bytes held during and after a push of `more` bytes, whatever they are.
    pub fn memory_to_push(&self, more: usize) -> usize {
        let for_rows = match (self.stage, &self.rows) {
            (Stage::Searching { max_side, due }, _) if self.len + more >= due => {
                Rows::max_memory(self.len + more, max_side)
            }
            (Stage::Packing, Some((head, rows))) => {
                let waiting = self.text.len() - head.len;
                let max_len = self.max_remaining(more).saturating_add(waiting);
                rows.memory_to_reserve(waiting + more, max_len)
            }
            _ => 0,
        };
        // A buffer that grows may be copied, so both its old and its new size count.
        self.memory() + self.text_capacity_for(more).unwrap_or(0) + for_rows
    }

    /// Takes the next bytes of the body, in time linear in their number.
    pub fn push(&mut self, chunk: &[u8]) {
        let rest = if self.is_packing() { self.pack(chunk) } else { chunk };
        self.len += chunk.len() - rest.len();
        if let Some(capacity) = self.text_capacity_for(rest.len()) {
            self.text.reserve_exact(capacity - self.text.len());
        }
        self.text.extend_from_slice(rest);
        self.len += rest.len();

        self.search_if_due();
        if let Some((head, rows)) = &self.rows
            && self.text.len() - head.len >= rows.pattern.period()
        {
            self.stage = Stage::Buffering;
        }
    }

    /// Makes room for all of `max_len` at once, so that the text is never copied again.
    pub fn reserve_all(&mut self) {
        self.text.reserve_exact(self.max_len.saturating_sub(self.len));
    }

    /// The most bytes in a text that [`Packer::read`] gives to `parse`.
    pub fn max_stand_in(&self) -> usize {
        self.rows.as_ref().map_or(0, |(_, rows)| stand_in::max_len(rows, self.text.len()))
    }

    /// The most bytes that [`Packer::read`] holds at once, beside what `parse` takes.
    pub fn memory_to_read(&self) -> usize {
        // The stand-in is gone before the grid is shrunk to its height, which may copy it.
        let rows = self.rows.as_ref().map_or(0, |(_, rows)| rows.memory());
        self.memory() + rows.max(self.max_stand_in())
    }

    /// Does what [`super::read`] does, for the rows packed so far. A grid takes the rows with
    /// it, so the packer is of further use only after `None`.
    pub fn read<T>(&mut self, parse: impl FnMut(&[u8]) -> Read<T>) -> Option<Read<T>> {
        let (head, rows) = self.rows.as_mut()?;
        let (head_text, tail) = self.text.split_at(head.len);
        stand_in::read(*head, head_text, rows, tail, parse)
    }

    /// The most bytes that [`Packer::into_bytes`] holds at once.
    pub fn memory_to_unpack(&self) -> usize {
        self.memory() + if self.rows.is_some() { self.len } else { 0 }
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

    fn search_if_due(&mut self) {
        let Stage::Searching { max_side, due } = self.stage else { return };
        if self.len < due {
            return;
        }
        self.stage = match head::find(&self.text, max_side) {
            Some((head, pattern)) => {
                let (rows, packed) = Rows::new(&self.text[head.len..], pattern, max_side);
                self.text.drain(head.len..head.len + packed);
                self.rows = Some((head, rows));
                Stage::Packing
            }
            None if self.len < MAX_SEARCH.min(self.max_len) => {
                Stage::Searching { max_side, due: (2 * self.len).min(MAX_SEARCH).min(self.max_len) }
            }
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
