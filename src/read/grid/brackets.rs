//! Reads rows in brackets, as programming languages write and print them.

use super::find::{Group, Shape};
use super::nest::{self, CLOSING, OPENING};
use super::tokens::{Token, Tokens};
use super::words::{self, is_cell};
use super::{around, likeness, lines};
use crate::puzzle::{Grid, GridBuilder};
use crate::read::cell;
use crate::read::error::{Fault, Place, ReadError, excerpt};
use crate::read::marks::{is_line_end, is_quote};

const SHAPE: &str = "a grid is a list of rows, such as [[0,0],[0,0]]";

/// Reads the rows of a group, and returns the grid with the text before and after it.
pub(super) fn read<'a>(
    text: &'a str,
    (shape, start): Group,
    max_side: usize,
    fields: &[&str],
) -> Result<(Grid, [&'a str; 2]), ReadError> {
    // What was taken for a row may be an option, as in `end = (1, 1)`.
    let (before, rows) = text.split_at(start);
    let is_tuple = shape == Shape::Loose && rows.starts_with('(');
    let tuple_len = words::just_after(rows).find(')').filter(|_| is_tuple).unwrap_or(0);
    around::options::check(text, &text[..start + tuple_len], fields, None)?;

    let tokens = Tokens { text, start, end: start };
    let mut reader =
        Reader { tokens, fields, grid: GridBuilder::new(max_side), cols: 0, skipped: 0 };
    if shape != Shape::Loose {
        reader.tokens.next();
    }
    let result = match shape {
        Shape::Nested => reader.list(),
        Shape::Loose => reader.loose_rows(),
        Shape::Matrix => reader.cells(true),
    };
    // With a bracket missing, the reader takes whatever comes next for a cell or a row.
    let is_unclosed = || text.matches(OPENING).count() > text.matches(CLOSING).count();
    if result.as_ref().is_err_and(|error| error.fault == Fault::InvalidGrid && is_unclosed()) {
        let detail = "a closing bracket is missing, so the rows cannot be read from here on";
        return Err(words::malformed(text, reader.tokens.last(), detail));
    }
    result?;

    let after = &text[reader.tokens.end..];
    around::options::check(text, after, fields, None)?;
    around::check_beside_brackets(text, &[before, after], reader.cols)?;
    around::code::check(text, before, after)?;
    if shape != Shape::Loose {
        return Ok((reader.grid.finish()?, [before, after]));
    } else if reader.grid.next_cell().row == 1 {
        return Err(ReadError::new(Fault::InvalidGrid, "the brackets hold only one row").and(SHAPE));
    }
    // No outer brackets bind loose rows together, so their lines must show one grid.
    let (grid, rows) = (reader.grid.finish()?, &text[start..reader.tokens.end]);
    let is_comment =
        ["#", "//", "%", "--"].iter().any(|mark| words::last_line(before).contains(mark));
    if let Some((first, _)) = rows.split_once(is_line_end).filter(|_| is_comment) {
        return Err(around::row_outside(text, first).and("this one is in a comment"));
    }
    around::check_blocks(text, rows, &grid)?;
    Ok((grid, [before, after]))
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    fields: &'a [&'a str],
    grid: GridBuilder,
    /// The length of the last row.
    cols: usize,
    /// The bytes skipped between rows so far.
    skipped: usize,
}

impl Reader<'_> {
    fn loose_rows(&mut self) -> Result<(), ReadError> {
        loop {
            let mut ahead = self.tokens;
            if let Token::Separator(_) = ahead.peek() {
                ahead.next();
            }
            // YAML starts the line of each row with a dash.
            let is_item = ahead.next() == Token::Word("-")
                && ahead.text[self.tokens.end..ahead.start].contains(is_line_end);
            if is_item {
                ahead.next();
            }
            if !ahead.last().starts_with(OPENING) {
                return Ok(());
            }
            self.tokens = ahead;
            self.row()?;
        }
    }

    /// Reads a list of rows. Words before a row, such as `vec!`, are skipped. A word in place
    /// of a row, such as `null`, means that the row is missing.
    fn list(&mut self) -> Result<(), ReadError> {
        let open = self.tokens.start;
        let (mut has_row, mut word_before) = (false, None);
        loop {
            match self.tokens.next() {
                Token::Open if self.tokens.pass_type() => self.skip(self.tokens.last())?,
                Token::Open => {
                    self.row()?;
                    (has_row, word_before) = (true, None);
                }
                Token::Word(_) if self.tokens.pass_comment() => {
                    // A row that is commented out is neither read nor dropped, but refused.
                    let comment = self.tokens.last();
                    self.skip(comment)?;
                    around::check_beside_brackets(self.tokens.text, &[&comment[1..]], self.cols)?;
                }
                Token::Word(word) if word.contains(is_quote) => {
                    let row = likeness::quoted_row(&self.tokens.text[self.tokens.start..])
                        .unwrap_or(word);
                    self.tokens.end = self.tokens.start + row.len();
                    lines::push_row(&mut self.grid, words::unquote(row))?;
                    self.end_row()?;
                    (has_row, word_before) = (true, None);
                }
                Token::Word(word) if is_name(word) => {
                    self.skip(word)?;
                    word_before = Some(word);
                }
                Token::Word(word) => return Err(self.no_row(word)),
                Token::Close if word_before.is_none() => return self.close(open),
                Token::Separator(_) if has_row && word_before.is_none() => has_row = false,
                _ => return Err(self.no_row(word_before.unwrap_or_default())),
            }
        }
    }

    /// Reads one row, starting after its opening bracket or that of a call around it.
    fn row(&mut self) -> Result<(), ReadError> {
        let (text, wrapper, mut ahead) = (self.tokens.text, self.tokens.start, self.tokens);
        loop {
            match ahead.next() {
                Token::Word(word) if is_name(word) && ahead.end - wrapper < 64 => {}
                Token::Open => break,
                _ => return self.cells(false),
            }
        }
        self.skip(&text[wrapper..ahead.start])?;
        self.tokens = ahead;
        self.cells(false)?;
        // NumPy prints `array([0, 1], dtype=int8)`.
        if let Some(name) = text[self.tokens.end..].strip_prefix(", dtype=") {
            self.tokens.end =
                text.len() - name.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).len();
        }
        if self.tokens.next() != Token::Close {
            let detail = "there are more brackets here than a grid has";
            return Err(words::malformed(text, &text[wrapper..], detail).and(SHAPE));
        }
        self.close(wrapper)
    }

    /// Reads up to the closing bracket. In a `matrix` a row ends at a semicolon, or
    /// at a line end between two cells.
    fn cells(&mut self, matrix: bool) -> Result<(), ReadError> {
        let (open, mut after_cell) = (self.tokens.start, false);
        loop {
            let (end, token) = (self.tokens.end, self.tokens.next());
            let is_word = matches!(token, Token::Word(_));
            if matrix
                && after_cell
                && is_word
                && self.tokens.text[end..self.tokens.start].contains(is_line_end)
            {
                self.end_row()?;
            }
            let is_first = self.grid.next_cell().col == 0;
            match token {
                Token::Word(word) if is_first && self.tokens.peek() == Token::Close => {
                    cell::push_only_token(&mut self.grid, words::unquote(word))?;
                }
                Token::Word(word) => cell::push(&mut self.grid, words::unquote(word))?,
                Token::Separator(b';') if matrix => self.end_row()?,
                Token::Separator(_) if after_cell => {}
                Token::Separator(_) => cell::push(&mut self.grid, "")?,
                Token::Open => cell::push(&mut self.grid, self.tokens.last())?,
                Token::Close if matrix && is_first => return self.close(open),
                Token::Close => return self.close(open).and_then(|()| self.end_row()),
            }
            after_cell = is_word;
        }
    }

    fn close(&self, open: usize) -> Result<(), ReadError> {
        nest::close(self.tokens.text, Some(open), self.tokens.start)
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        self.cols = self.grid.next_cell().col;
        Ok(self.grid.end_row()?)
    }

    fn skip(&mut self, part: &str) -> Result<(), ReadError> {
        self.skipped += part.len();
        around::check_length(self.tokens.text, part, self.skipped)?;
        around::options::check(self.tokens.text, part, self.fields, None)
    }

    fn no_row(&self, word: &str) -> ReadError {
        let next = self.grid.next_cell();
        let found = match word {
            "..." | "…" => return cell::bad_cell(next, word),
            "" => "missing".to_owned(),
            _ => format!("`{}`, not a list of cells", excerpt(word)),
        };
        ReadError::new(Fault::InvalidGrid, format!("row {} is {found}; {SHAPE}", next.row))
            .at(Place::Row(next.row))
    }
}

/// Whether `word` is code such as `vec!`, `&` or `List.of`, rather than part of a damaged row.
fn is_name(word: &str) -> bool {
    !word.starts_with(|c: char| c.is_numeric() || ".…#-+".contains(c))
        && !word.contains(is_quote)
        && !is_cell(word)
}
