//! How often a move is made: `right x3`, `R3`, `right 3 times` or `3 × right`.

use super::words::{ends_word, is_blank, strip, strip_arrow};
use crate::puzzle::cap_count;

const SIGNS: [&str; 3] = ["x", "×", r"\times"];
/// The words that may follow a count. `moves` is not one, because a closing `(11 moves)` is the length of the whole path.
const UNITS: [&str; 9] = ["times", "time", "steps", "step", "cells", "cell", "次", "格", "步"];
const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// How plainly a number is marked as a count of the move before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `right x3`
    Signed,
    /// `R3`
    Attached,
    /// `right 3x` or `right 3 times`, which could also count the next move.
    Worded,
    /// `right 3`, which could also number the next move.
    Bare,
}

pub(super) struct Count<'a> {
    pub times: u64,
    pub form: Form,
    pub rest: &'a str,
}

/// The count at the start of `text`, which is what follows a move's name.
#[inline]
pub(super) fn after(text: &str) -> Option<Count<'_>> {
    // Most moves have no count, and are followed by a comma or the next move.
    match text.as_bytes() {
        [] | [b',' | b'\n', ..] | [b' ', b'r' | b'd' | b'c' | b'R' | b'D' | b'C', ..] => None,
        _ => read_after(text),
    }
}

fn read_after(text: &str) -> Option<Count<'_>> {
    let start = text.trim_start_matches(|c| is_blank(c) || matches!(c, '*' | ':' | '='));
    let Some(inner) = start.strip_prefix(['(', '（']) else {
        return read(start, start.len() == text.len());
    };
    // `right (2)` may as well be the second move.
    let count = read(inner, false).filter(|count| count.form != Form::Bare)?;
    Some(Count { rest: count.rest.strip_prefix([')', '）'])?, ..count })
}

fn read(text: &str, is_attached: bool) -> Option<Count<'_>> {
    let signed = sign(text);
    let Some((times, rest)) = number(skip_blanks(signed.unwrap_or(skip_word(text, "by")))) else {
        let (times, rest) = numeral(text, &["once", "twice", "thrice"])?;
        return Some(Count { times, form: Form::Worded, rest });
    };
    let unit = unit(skip_blanks(rest));
    let form = match (signed, unit) {
        (Some(_), _) => Form::Signed,
        (None, Some(_)) => Form::Worded,
        (None, None) if is_attached => Form::Attached,
        (None, None) => Form::Bare,
    };
    let rest = unit.unwrap_or(rest);
    (is_attached || is_word_end(rest)).then_some(Count { times, form, rest })
}

/// The count that stands before its move, as in `3x right` and `move one cell to the
/// right`, and the text from the move on.
pub(super) fn before(text: &str) -> Option<(u64, &str)> {
    let (times, rest) = number(skip_word(text, "move"))?;
    let rest = skip_blanks(rest);
    Some((times, skip_word(skip_blanks(sign(rest).or_else(|| unit(rest))?), "to the")))
}

fn skip_word<'a>(text: &'a str, optional: &str) -> &'a str {
    word(text, optional).map_or(text, skip_blanks)
}

fn unit(text: &str) -> Option<&str> {
    text.starts_with(|c| !ends_word(c)).then_some(())?;
    SIGNS.iter().chain(&UNITS).find_map(|unit| word(text, unit))
}

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

fn is_word_end(rest: &str) -> bool {
    rest.chars().next().is_none_or(|c| ends_word(c) || matches!(c, '-' | '*' | '_'))
        || strip_arrow(rest).is_some()
}

fn word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    strip(text, word).filter(|rest| is_word_end(rest))
}

fn sign(text: &str) -> Option<&str> {
    SIGNS.iter().find_map(|sign| strip(text, sign))
}

fn number(text: &str) -> Option<(u64, &str)> {
    digits(text).or_else(|| numeral(text, &NUMBERS))
}

fn digits(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let value = digits.bytes().fold(0, |sum, digit| cap_count(sum * 10 + u64::from(digit - b'0')));
    (!digits.is_empty()).then_some((value, rest))
}

/// The value of the word of `names` that `text` starts with, counted from 1, and the rest.
fn numeral<'a>(text: &'a str, names: &[&str]) -> Option<(u64, &'a str)> {
    text.starts_with(char::is_alphabetic).then_some(())?;
    (1..).zip(names).find_map(|(value, name)| Some((value, word(text, name)?)))
}
