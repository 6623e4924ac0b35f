//! Splits a text into lines and a line into fields, and reads those as cells.

use super::words::{self, trim};
use crate::puzzle::{Grid, GridBuilder};
use crate::read::cell;
use crate::read::error::ReadError;
use crate::read::marks::{is_gap, is_line_end, is_quote, is_space};
use crate::read::scan::prefix_len;

/// The lines that hold more than spaces and separators.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    let lines = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_line_end);
        // Bytes are quicker to look through than characters, and most lines are ASCII.
        let ascii =
            prefix_len(rest.as_bytes(), |byte| matches!(byte, b' '..=b'~') | (byte == b'\t'));
        let line;
        (line, rest) =
            rest.split_at(rest[ascii..].find(is_line_end).map_or(rest.len(), |len| ascii + len));
        Some(line).filter(|line| !line.is_empty())
    });
    lines.filter(|line| !line.chars().all(is_gap))
}

/// Appends the cells of a row that is given as a string, and does not end the row.
/// It is a run such as `001`, or separated as `0 0 1` and `0,0,1` are.
pub(crate) fn push_row(grid: &mut GridBuilder, row: &str) -> Result<(), ReadError> {
    let (row, line) = (trim(row), Line::new(trim(row)));
    if cell::is_run(row) || row.contains(is_line_end) || line.fields().nth(1).is_none() {
        return cell::push_run(grid, row);
    }
    line.push(grid)
}

/// A line of text, with the separator of its fields.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// The whole line.
    pub raw: &'a str,
    /// The line without its indent, any empty columns at its end, and Markdown's outer bars.
    pub body: &'a str,
    /// What separates the fields. A space stands for any amount of white space.
    pub separator: char,
}

impl<'a> Line<'a> {
    /// Chooses one separator for the line. If it were split at every kind at once, the
    /// decimal commas of `0,0;1,0` would make four cells of two.
    pub fn new(raw: &'a str) -> Self {
        let end = raw.trim_end_matches(is_gap);
        // A spreadsheet puts a row in quotes when it took all of it for one cell.
        let whole = words::quoted(trim(end)).filter(|row| !row.contains(is_quote));
        let body = whole.unwrap_or(trim(end));
        if let Some(body) = body.strip_prefix('|').and_then(|body| body.strip_suffix('|')) {
            return Self { raw, body, separator: '|' };
        }
        let separator = match memchr::memchr3(b';', b',', b'\t', body.as_bytes()) {
            // R labels its rows `[1,]` and its columns `[,1]`.
            _ if body.starts_with('[') => ' ',
            None if body.contains('|')
                && body.split(' ').skip(1).step_by(2).eq(body.matches('|')) =>
            {
                '|'
            }
            None => ' ',
            Some(_) if body.contains(';') => ';',
            Some(_) if body.contains('\t') && !body.contains(",\t") => '\t',
            Some(_) => ',',
        };
        // Among tabs, one at the start is an empty field and no indent.
        let body = if separator == '\t' && whole.is_none() { end } else { body };
        Self { raw, body, separator }
    }

    /// The fields, without their quotes.
    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        let fields = self.body.split(move |c| self.is_separator(c));
        let fields = fields.filter(move |field| self.separator != ' ' || !field.is_empty());
        fields.map(|field| words::unquote(trim(field)))
    }

    fn is_separator(self, c: char) -> bool {
        c == self.separator || self.separator == ' ' && is_space(c)
    }

    pub fn is_run(self) -> bool {
        cell::is_run(self.body)
    }

    /// The number of cells in a run, or else of fields. Counting stops just past the limit.
    pub fn width(self) -> usize {
        if self.is_run() { self.body.len() } else { self.fields().take(Grid::MAX_SIDE + 2).count() }
    }

    /// The separators of any empty columns at the start.
    pub fn margin(self) -> &'a str {
        &self.body[..self.body.len() - self.body.trim_start_matches(self.separator).len()]
    }

    /// The line without `margin`, if it has it.
    pub fn without(self, margin: &str) -> Option<Self> {
        Some(Self { body: self.body.strip_prefix(margin)?, ..self })
    }

    /// Whether the line opens or closes a block of code in Markdown.
    pub fn is_fence(self) -> bool {
        let language = self.body.trim_start_matches(['`', '~']);
        self.body.len() - language.len() >= 3
            && trim(language).chars().all(|c| c.is_ascii_alphabetic())
    }

    /// Whether the line only opens or closes a text: a fence, `"""` or `</pre>`.
    pub fn is_wrapper(self) -> bool {
        let is_tag = |tag: &str| {
            let name = tag.strip_prefix('<').and_then(|tag| tag.strip_suffix('>'));
            name.is_some_and(|name| name.chars().all(|c| c.is_alphabetic() || c == '/'))
        };
        let is_tidying = |call: &str| {
            let names = [".strip", ".lstrip", ".rstrip", ".trim", ".split"];
            names.iter().any(|name| call.starts_with(name)) && call.ends_with(')')
        };
        match self.body.trim_start_matches(is_quote) {
            _ if self.is_fence() => true,
            calls if calls.len() + 3 <= self.body.len() || self.body == "`" => {
                calls.split_inclusive(')').all(is_tidying)
            }
            tags => tags.starts_with('<') && tags.split_inclusive('>').all(is_tag),
        }
    }

    /// Whether the line is the `|---|:-:|` under the header of a Markdown table, or an empty header.
    pub fn is_rule(self) -> bool {
        self.body.chars().all(|c| "|-: ".contains(c)) && self.raw.contains('|')
    }

    /// The line without its first field, which labels the row.
    pub fn without_label(self) -> Self {
        let split = self.body.split_once(|c| self.is_separator(c));
        Self { body: split.map_or("", |(_, cells)| cells), ..self }
    }

    /// Appends the fields as cells.
    pub fn push(self, grid: &mut GridBuilder) -> Result<(), ReadError> {
        if self.is_run() {
            return cell::push_run(grid, self.body);
        }
        // Most tables are just digits with one separator after each.
        let (pairs, last) = self.body.as_bytes().as_chunks::<2>();
        let wall = [b'1', self.separator as u8];
        let is_cell = |&[digit, gap]: &[u8; 2]| [digit | 1, gap] == wall;
        if matches!(last, b"0" | b"1") && pairs.iter().all(is_cell) {
            for pairs in pairs.chunks(64) {
                let walls = pairs.iter().rfold(0, |bits, pair| bits << 1 | u64::from(pair[0] & 1));
                grid.push_bits(!walls, pairs.len())?;
            }
            return Ok(grid.push(last == b"1")?);
        }
        let mut fields = self.fields().peekable();
        if let Some(only) = fields.next_if(|_| self.fields().nth(1).is_none()) {
            return cell::push_only_token(grid, only);
        }
        fields.try_for_each(|field| match field.as_bytes() {
            [b'0' | b'1', b',', zeros @ ..] if zeros.iter().all(|&digit| digit == b'0') => {
                cell::push(grid, &field[..1])
            }
            // Editors mix spaces in with tabs.
            bytes if self.separator == '\t' && bytes.contains(&b' ') && !bytes.contains(&b',') => {
                field.split_whitespace().try_for_each(|word| cell::push(grid, word))
            }
            _ => cell::push(grid, field),
        })
    }
}
