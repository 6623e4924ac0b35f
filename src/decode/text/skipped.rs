//! Checks that the text around a grid is harmless to skip.
//!
//! Each function takes the whole `text`, to say where a fault is, and slices of it.

use super::brackets::{Nest, malformed};
use super::lines::lines;
use super::words::{self, MOST_SKIPPED, Tally, offset};
use crate::decode::cell;
use crate::decode::error::{DecodeError, Fault, Place, echo};
use crate::decode::marks::{is_bracket, is_gap, is_quote, is_space};

/// Refuses options, unmatched brackets and rows in the `parts` around a grid in
/// brackets, whose rows have `cols` cells.
pub(super) fn check<const N: usize>(
    text: &str,
    parts: [&str; N],
    cols: usize,
) -> Result<(), DecodeError> {
    check_all_but_lines(text, parts, cols)?;
    for line in parts.into_iter().flat_map(lines) {
        if could_be_row(line, cols) {
            return Err(row_outside(text, line));
        }
    }
    Ok(())
}

/// The part of [`check`] that holds for a grid in any form.
pub(super) fn check_all_but_lines<const N: usize>(
    text: &str,
    parts: [&str; N],
    cols: usize,
) -> Result<(), DecodeError> {
    let parts = parts.map(words::trim);
    for part in parts {
        check_length(text, part, part.len())?;
        check_options(text, part)?;
    }
    let mut nest = Nest::new(text);
    for part in parts {
        let start = offset(text, part);
        for (at, _) in part.match_indices(is_bracket) {
            // A group that opens in an earlier part is a wrapper of the grid.
            let inside = nest.innermost(start + at).filter(|inside| offset(text, inside) > start);
            if let Some(inside) = inside {
                let is_nested = nest.open.iter().rev().nth(1).is_some_and(|&list| list >= start);
                let tally = Tally::of(inside);
                let is_row = tally.is_like_a_row() || tally.cells > 0 && tally.words == cols.max(2);
                if is_row && is_nested || words::quoted_runs(inside).nth(1).is_some() {
                    return Err(second_grid(text, inside));
                } else if is_row {
                    return Err(row_outside(text, inside));
                }
            }
            nest.pass(start + at)?;
        }
    }
    nest.finish()
}

fn could_be_row(line: &str, cols: usize) -> bool {
    let tally = Tally::of(line);
    // A short number on its own is a size or an answer, such as 11.
    let is_run = |word: &str| cell::is_run(word) && word.len() >= cols.clamp(2, 5);
    tally.is_like_a_row()
        || tally.words == 1 && words::split(line).any(is_run)
        || words::quoted_runs(line).any(is_run)
}

/// Refuses to go on once `skipped` bytes, ending with `part`, are too many.
pub(super) fn check_length(text: &str, part: &str, skipped: usize) -> Result<(), DecodeError> {
    if skipped <= MOST_SKIPPED {
        return Ok(());
    }
    let detail = "more than 1 MiB of the text is no part of one grid; \
                  send a grid on its own, or one on each line to /solve/batch";
    Err(malformed(text, offset(text, part), detail))
}

/// Refuses a name in `part` that gives a value to an option.
pub(super) fn check_options(text: &str, part: &str) -> Result<(), DecodeError> {
    let names = words::sample(part).split(|c: char| !(c.is_alphanumeric() || "_-".contains(c)));
    for name in names.filter(|name| !name.is_empty()) {
        if sets_option(name, &text[offset(text, name) + name.len()..]) {
            let detail = format!(
                "`{}` is given a value in the text around the grid, where it would be ignored; \
                 an option belongs in the query string or in a JSON request",
                echo(name)
            );
            let place = Place::in_text(text, offset(text, name));
            return Err(DecodeError::new(Fault::InvalidOption, detail).at(place));
        }
    }
    Ok(())
}

/// Names match in any case and spelling, so that `includePath` is caught too.
fn sets_option(name: &str, after: &str) -> bool {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase());
    let is = |known: &[&str]| known.iter().any(|known| letters.clone().eq(known.chars()));
    let sign = after.trim_start_matches(|c| is_quote(c) || is_space(c));
    if is(&["includepath", "algorithm", "start", "goal"]) {
        // These have no other meaning, so `goal,2,3` and `start at (2, 3)` count.
        let value = sign.strip_prefix("at ").unwrap_or(sign);
        let value = value.trim_start_matches(|c| is_gap(c) || is_bracket(c));
        let is_same_line = !after[..after.len() - value.len()].contains(['\n', '\r']);
        let is_value = value.starts_with(|c: char| c.is_ascii_digit())
            || ["true", "false", "bfs", "dp"].iter().any(|word| value.starts_with(word));
        sign.starts_with(['=', ':']) || is_same_line && is_value
    } else if is(&["id", "path"]) {
        sign.starts_with(['=', ':'])
    } else if is(&["format"]) {
        sign.starts_with('=')
    } else {
        // Any key of a JSON request that was pasted with text around it.
        after.starts_with(['"', '\'']) && sign.starts_with(':') && !is(&["grid"])
    }
}

pub(super) fn second_grid(text: &str, part: &str) -> DecodeError {
    let detail = "there is more than one grid; send one, or one on each line to /solve/batch";
    malformed(text, offset(text, part), detail)
}

pub(super) fn row_outside(text: &str, row: &str) -> DecodeError {
    let row = words::trim(row);
    let detail = format!(
        "there are rows outside the grid that was found, such as `{}`; \
         send the grid with nothing else that looks like a row",
        echo(row)
    );
    malformed(text, offset(text, row), detail)
}
