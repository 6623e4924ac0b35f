//! Learns how rows are written from the first two.
//!
//! A stand-in shows the full parser only a few cells. So a pattern is made only of
//! spellings that mean the same whichever cells stand in them, and however many.

use super::cells::{ANY_STEP, Cells, is_same};

/// The most bytes between two cells, in one row or in two.
const MAX_GAP: usize = 63;

/// The shortest row that is packed. It then takes a word, which must not be more than its text.
const MIN_ROW: usize = size_of::<u64>();

/// How each row of a text is written.
pub(super) struct Pattern {
    pub cells: Cells,
    pub cols: usize,
    /// The bytes between the last cell of a row and the first cell of the next.
    pub separator: Vec<u8>,
}

impl Pattern {
    /// The most that [`Pattern::memory`] can be.
    pub const MAX_MEMORY: usize = 48 * (MAX_GAP + 1) + MAX_GAP;

    /// The pattern of the two rows that `text` starts with, if they have one and at most
    /// `max_cols` cells each.
    pub fn learn(text: &[u8], max_cols: usize) -> Option<Self> {
        let (cells, decimals) = match text {
            [b'.' | b'#', ..] => (Cells::new(*b".#", b""), &[][..]),
            [b'0' | b'1', b'0' | b'1', ..] => (Cells::new(*b"01", b""), &[][..]),
            [b'0' | b'1', rest @ ..] => {
                let decimals = &rest[..decimals_len(rest)];
                let gap =
                    between_cells(rest, decimals).filter(|gap| !gap.iter().any(is_bracket))?;
                (Cells::new(*b"01", gap), decimals)
            }
            _ => return None,
        };
        let cols = cells.count(&text[..text.len().min(cells.row_len(max_cols + 1))]);
        let rest = &text[cells.row_len(cols)..];
        let pattern = Self { separator: between_cells(rest, decimals)?.to_vec(), cells, cols };
        let is_sound = (2..=max_cols).contains(&cols) && pattern.period() >= MIN_ROW;
        (is_sound && pattern.matches(rest.get(..pattern.period())?)).then_some(pattern)
    }

    /// The bytes in a separator and a row.
    pub fn period(&self) -> usize {
        self.separator.len() + self.cells.row_len(self.cols)
    }

    pub fn memory(&self) -> usize {
        self.cells.memory() + self.separator.capacity()
    }

    /// Whether `text`, which is one period long, is a separator and a row.
    pub fn matches(&self, text: &[u8]) -> bool {
        self.pack::<ANY_STEP>(text, |_, _| {})
    }

    /// Packs a separator and a row, as [`Cells::pack`] packs a row.
    #[inline(always)]
    pub fn pack<const STEP: usize>(&self, text: &[u8], put: impl FnMut(usize, u64)) -> bool {
        let (separator, row) = text.split_at(self.separator.len());
        is_same(separator, &self.separator) && self.cells.pack::<STEP>(row, self.cols, put)
    }

    /// The bytes from the first cell to the last in a grid of this size.
    pub fn text_len(&self, rows: usize, cols: usize) -> usize {
        rows * self.cells.row_len(cols) + (rows - 1) * self.separator.len()
    }

    /// Appends the text of a grid of this size. `walls` gives the columns of the walls in a row.
    pub fn write<I: Iterator<Item = usize>>(
        &self,
        (rows, cols): (usize, usize),
        walls: impl Fn(usize) -> I,
        text: &mut Vec<u8>,
    ) {
        for row in 0..rows {
            if row > 0 {
                text.extend_from_slice(&self.separator);
            }
            self.cells.write(cols, walls(row), text);
        }
    }
}

/// The start of `text` up to the next cell, if it is `decimals` and then punctuation that
/// leaves as many brackets and quotes open as it found.
fn between_cells<'a>(text: &'a [u8], decimals: &[u8]) -> Option<&'a [u8]> {
    let rest = text[..text.len().min(MAX_GAP + 1)].strip_prefix(decimals)?;
    let marks = punctuation(rest);
    let is_paired = |quote: u8| marks.iter().filter(|&&byte| byte == quote).count() % 2 == 0;
    let is_balanced = open_brackets(marks) == 0 && is_paired(b'"') && is_paired(b'\'');
    let is_followed = matches!(rest.get(marks.len()), Some(b'0' | b'1' | b'.' | b'#'));
    (!marks.is_empty() && is_balanced && is_followed).then(|| &text[..decimals.len() + marks.len()])
}

/// The length of the `.`, `.0` or `.000e+00` that `text` starts with, or else 0.
pub(super) fn decimals_len(text: &[u8]) -> usize {
    let [b'.', fraction @ ..] = text else { return 0 };
    let zeros = fraction.iter().take(MAX_GAP).take_while(|&&byte| byte == b'0').count();
    1 + zeros + if fraction[zeros..].starts_with(b"e+00") { 4 } else { 0 }
}

/// The spaces, separators, brackets and quotes that `text` starts with. Spaces may be
/// escaped, as they are in a JSON string.
pub(super) fn punctuation(text: &[u8]) -> &[u8] {
    let mut rest = text;
    loop {
        rest = match rest {
            [b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b'|' | b'"' | b'\'', rest @ ..]
            | [b'\\', b'n' | b'r' | b't', rest @ ..] => rest,
            [byte, rest @ ..] if is_bracket(byte) => rest,
            _ => return &text[..text.len() - rest.len()],
        };
    }
}

/// How many more brackets `text` opens than it closes.
pub(super) fn open_brackets(text: &[u8]) -> isize {
    let change = |byte: &u8| match byte {
        b'[' | b'{' | b'(' => 1,
        b']' | b'}' | b')' => -1,
        _ => 0,
    };
    text.iter().map(change).sum()
}

fn is_bracket(byte: &u8) -> bool {
    crate::read::marks::is_bracket(char::from(*byte))
}
