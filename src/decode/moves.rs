//! Lists of moves, as people and programs print them.

use super::error::echo;
use super::marks::{is_bracket, is_gap, is_quote};
use crate::puzzle::{Attempt, Move, Step};

/// Appends one element of a list, which names one move.
pub(super) fn push_one(attempt: &mut Attempt, name: &str) {
    match Name::default().and(name).and_then(Name::step) {
        Some(step) => attempt.push(step),
        None => attempt.push_unknown(|| echo(name)),
    }
}

/// Appends all the moves in one string.
pub(super) fn push_all(attempt: &mut Attempt, text: &str) {
    let mut words = Words(text);
    let mut numbered = 0;
    while let Some(word) = words.next() {
        if is_number(word) && is_numbering(word, words, attempt.length(), numbered) {
            numbered += 1;
        } else if let Some((step, rest)) = longest_name(word, words) {
            attempt.push(step);
            words = rest;
        } else {
            attempt.push_unknown(|| echo(word));
        }
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1.`, `1)` and `1:` number the move after them. A bare number does so only in
/// a list that is numbered all along, as the 2 in `right 2 down` may be a count.
fn is_numbering(number: &str, mut rest: Words<'_>, moves: usize, numbered: usize) -> bool {
    let in_turn =
        numbered == moves && number.parse().is_ok_and(|n: usize| n == moves || n == moves + 1);
    (rest.0.starts_with(['.', ')', ':']) || in_turn)
        && rest.next().is_some_and(|word| !is_number(word))
}

/// The move named by `first` and as many of the next words as make a name.
fn longest_name<'a>(first: &str, mut rest: Words<'a>) -> Option<(Step, Words<'a>)> {
    let mut name = Name::default().and(first)?;
    let mut longest = name.step().map(|step| (step, rest));
    while name.may_go_on()
        && let Some(longer) = rest.next_after_spaces().and_then(|word| name.and(word))
    {
        name = longer;
        longest = name.step().map(|step| (step, rest)).or(longest);
    }
    longest
}

/// The letters of what may be a move's name, in lower case.
#[derive(Clone, Copy, Default)]
struct Name {
    letters: [u8; "rotatecounterclockwise".len()],
    len: usize,
}

impl Name {
    /// This name with the letters of `word` added, unless no name could hold them.
    fn and(mut self, word: &str) -> Option<Self> {
        for letter in word.chars().filter(|&c| !(c == '-' || c == '_' || c.is_whitespace())) {
            *self.letters.get_mut(self.len)? = u8::try_from(letter).ok()?.to_ascii_lowercase();
            self.len += 1;
        }
        Some(self)
    }

    /// The letters after any `rotate`.
    fn direction(&self) -> &[u8] {
        let letters = &self.letters[..self.len];
        letters.strip_prefix(b"rotate").unwrap_or(letters)
    }

    fn may_go_on(self) -> bool {
        matches!(
            self.direction(),
            b"" | b"anti" | b"counter" | b"clock" | b"anticlock" | b"counterclock"
        )
    }

    fn step(self) -> Option<Step> {
        Some(Step::Move(match (&self.letters[..self.len], self.direction()) {
            (b"rotate", _) => return Some(Step::Rotate),
            (b"r" | b"right", _) => Move::Right,
            (b"d" | b"down", _) => Move::Down,
            (_, b"cw" | b"clockwise") => Move::RotateClockwise,
            (_, b"ccw" | b"anticlockwise" | b"counterclockwise") => Move::RotateCounterclockwise,
            _ => return None,
        }))
    }
}

/// The words of a string, without brackets, quotes, bullets and arrows.
#[derive(Clone, Copy)]
struct Words<'a>(&'a str);

fn is_separator(c: char) -> bool {
    let is_arrow = matches!(c, '>' | '=' | '→' | '⇒' | '⟶' | '➔' | '➜');
    matches!(c, '.' | ':') || is_arrow || is_gap(c) || is_bracket(c) || is_quote(c)
}

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.0 =
            self.0.trim_start_matches(|c| is_separator(c) || matches!(c, '-' | '_' | '*' | '•'));
        self.word()
    }

    /// The next word if only spaces come before it: a comma or a new line ends a name.
    fn next_after_spaces(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start_matches(|c: char| c.is_whitespace() && !c.is_control());
        self.word()
    }

    fn word(&mut self) -> Option<&'a str> {
        let (word, rest) = self.0.split_at(self.0.find(is_separator).unwrap_or(self.0.len()));
        self.0 = rest;
        // The shaft of `->` is no part of the word before it.
        Some(word.trim_end_matches('-')).filter(|word| !word.is_empty())
    }
}
