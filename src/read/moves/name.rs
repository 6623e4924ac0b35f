//! The names of the moves: in words, and as letters that may run together.

use super::words::{before, is_blank, is_one_of, split_stem, strip};
use crate::puzzle::{Move, Step};
use crate::read::marks::is_space;

const RIGHT: Step = Step::Move(Move::Right);
const DOWN: Step = Step::Move(Move::Down);
const CLOCKWISE: Step = Step::Move(Move::RotateClockwise);
const COUNTERCLOCKWISE: Step = Step::Move(Move::RotateCounterclockwise);

/// Chinese names, which run together as letters do. Where one begins another, it comes later.
const CHINESE: [(&str, Step); 10] = [
    ("右", RIGHT),
    ("下", DOWN),
    ("顺时针旋转", CLOCKWISE),
    ("逆时针旋转", COUNTERCLOCKWISE),
    ("顺时针", CLOCKWISE),
    ("逆时针", COUNTERCLOCKWISE),
    ("向右移动", RIGHT),
    ("向下移动", DOWN),
    ("向右", RIGHT),
    ("向下", DOWN),
];

/// One move, or a run of letters such as `RRD`.
pub(super) struct Named<'a> {
    /// The letters of a run before its last, which [`split_letter`] reads.
    pub lead: &'a str,
    pub step: Step,
    pub rest: &'a str,
}

/// The longest name that `text` starts with.
#[inline]
pub(super) fn read(text: &str) -> Option<Named<'_>> {
    let (stem, rest) = split_stem(text);
    if stem.is_empty() {
        return None;
    }
    if let Some((step, rest)) = in_words(stem, rest) {
        return Some(Named { lead: "", step, rest });
    }
    // In these two, `R` may as well stand for `rotate`.
    if is_one_of(stem, &["rcw", "rccw"]) {
        return None;
    }
    let mut letters = stem;
    loop {
        match split_letter(letters)? {
            (step, "") => return Some(Named { lead: before(stem, letters), step, rest }),
            (_, more) => letters = more,
        }
    }
}

/// The move that the whole of `text` names in words.
pub(super) fn whole(text: &str) -> Option<Step> {
    let mut name = Name::default();
    name.add(text)?;
    name.step()
}

/// Splits off one name of those that need no space between them.
#[inline]
pub(super) fn split_letter(text: &str) -> Option<(Step, &str)> {
    match text.as_bytes().first()? {
        b'r' | b'R' => Some((RIGHT, &text[1..])),
        b'd' | b'D' => Some((DOWN, &text[1..])),
        b'c' | b'C' => (strip(text, "cw").map(|rest| (CLOCKWISE, rest)))
            .or_else(|| Some((COUNTERCLOCKWISE, strip(text, "ccw")?))),
        ..0x80 => None,
        _ => CHINESE.iter().find_map(|&(name, step)| Some((step, text.strip_prefix(name)?))),
    }
}

/// The move named by `word` and as many of the words in `rest` as make a name.
#[inline]
fn in_words<'a>(mut word: &'a str, mut rest: &'a str) -> Option<(Step, &'a str)> {
    let (mut name, mut longest) = (Name::default(), None);
    while !word.is_empty() && name.add(word).is_some() {
        match name.step() {
            Some(Step::Rotate) => longest = longest.or(Some((Step::Rotate, rest))),
            Some(step) => return Some((step, rest)),
            None if name.may_go_on() => {}
            None => break,
        }
        (word, rest) = split_stem(rest.trim_start_matches(['-', '*']).trim_start_matches(is_joint));
    }
    longest
}

/// What may stand inside a name, as in `rotate (cw)`. A comma or a new line ends one.
fn is_joint(c: char) -> bool {
    matches!(c, '(' | ':' | '-' | '–' | '—') || is_blank(c) && c != '\t'
}

/// The letters of what may be a move's name, in lower case.
#[derive(Default)]
struct Name {
    letters: [u8; "rotatecounterclockwise".len()],
    len: usize,
}

impl Name {
    /// Adds the letters of `word`, unless no name could hold them.
    #[inline]
    fn add(&mut self, word: &str) -> Option<()> {
        for c in word.chars() {
            if c.is_ascii_alphabetic() {
                *self.letters.get_mut(self.len)? = c.to_ascii_lowercase() as u8;
                self.len += 1;
            } else {
                // LaTeX writes `rotate\_clockwise`.
                let is_escape = c == '\\' && self.len > 0;
                (is_joint(c) || is_space(c) || is_escape || matches!(c, ')' | '_' | '*'))
                    .then_some(())?;
            }
        }
        Some(())
    }

    /// What follows a verb for sliding, if there is one.
    fn slide(&self) -> Option<&[u8]> {
        let letters = &self.letters[..self.len];
        ["move", "go", "slide"].iter().find_map(|verb| letters.strip_prefix(verb.as_bytes()))
    }

    /// The letters after any verb for rotating.
    fn rotation(&self) -> &[u8] {
        let letters = &self.letters[..self.len];
        letters.strip_prefix(b"rotate").or(letters.strip_prefix(b"turn")).unwrap_or(letters)
    }

    fn may_go_on(&self) -> bool {
        matches!(self.slide(), Some(b"" | b"to" | b"tothe"))
            || matches!(
                self.rotation(),
                b"" | b"anti" | b"counter" | b"clock" | b"anticlock" | b"counterclock"
            )
    }

    #[inline]
    fn step(&self) -> Option<Step> {
        Some(match &self.letters[..self.len] {
            b"r" | b"right" => RIGHT,
            b"d" | b"down" => DOWN,
            b"rotate" => Step::Rotate,
            _ => match (self.slide(), self.rotation()) {
                (Some(b"right" | b"totheright"), _) => RIGHT,
                (Some(b"down"), _) => DOWN,
                (_, b"cw" | b"clockwise") => CLOCKWISE,
                (_, b"ccw" | b"anticlockwise" | b"counterclockwise") => COUNTERCLOCKWISE,
                _ => return None,
            },
        })
    }
}
