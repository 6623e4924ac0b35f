//! The marks that point out an answer: `<answer>` tags, `\boxed{…}` and labels.

use crate::read::marks::{is_line_end, is_space};
use crate::read::moves::name;
use crate::read::moves::words::{find_tag, is_blank, strip, strip_end};

pub(super) const FENCE: &str = "```";
const OPEN_TAG: &str = "<answer>";
const CLOSE_TAG: &str = "</answer>";
const OPEN_BOX: &str = r"\boxed{";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Tag,
    Box,
    /// `Answer:`, `答案：` or a heading.
    Label,
    /// `"answer":`
    JsonKey,
    /// `the answer is`
    Sentence,
}

pub(super) struct Mark<'a> {
    pub kind: Kind,
    /// The text inside tags or a box, or from a label up to the next mark.
    pub content: &'a str,
    /// The offset from which the text may take back a claim after a label.
    pub sequel: usize,
}

/// The marks of `text` in order, without those inside another. Their contents never overlap,
/// so it takes linear time to read them all.
pub(super) fn all(text: &str) -> impl Iterator<Item = Mark<'_>> {
    // A closing tag with no opening one runs from the start of the text.
    let lone_close = next_tag(text).filter(|&at| strip(&text[at..], CLOSE_TAG).is_some());
    let first = lone_close.map(|at| Mark { kind: Kind::Tag, content: &text[..at], sequel: at });
    let mut from = lone_close.unwrap_or(0);
    first.into_iter().chain(std::iter::from_fn(move || {
        loop {
            let (_, kind, rest) = next_opening(text, from)?;
            from = text.len() - rest.len();
            if let Some(mark) = complete(kind, text, from) {
                from += mark.content.len();
                return Some(mark);
            }
        }
    }))
}

/// The mark whose opening ends at the offset `start`. A box that is never closed is no mark.
fn complete(kind: Kind, text: &str, start: usize) -> Option<Mark<'_>> {
    let (rest, mut sequel) = (&text[start..], start);
    let to_next_mark = || next_opening(text, start).map_or(rest, |(at, ..)| &text[start..at]);
    let content = match kind {
        Kind::Tag => next_tag(rest).map_or(rest, |at| &rest[..at]),
        Kind::Box => inside_box(rest)?,
        Kind::Label | Kind::Sentence => to_next_mark(),
        Kind::JsonKey => {
            // The other members of the object take nothing back.
            let members = to_next_mark();
            sequel += members.rfind('}').unwrap_or(0);
            json_value(members)
        }
    };
    Some(Mark { kind, content, sequel })
}

/// The first opening at or after the offset `from`: its offset, its kind and the text after it.
fn next_opening(text: &str, from: usize) -> Option<(usize, Kind, &str)> {
    text[from..].match_indices(['<', '\\', 'a', 'A', '答']).find_map(|(at, _)| {
        let (before, here) = text.split_at(from + at);
        let (kind, rest) = (strip(here, OPEN_TAG).map(|rest| (Kind::Tag, rest)))
            .or_else(|| Some((Kind::Box, here.strip_prefix(OPEN_BOX)?)))
            .or_else(|| label(before, strip(here, "answer").or(here.strip_prefix("答案"))?))?;
        Some((from + at, kind, rest))
    })
}

/// The label that the word "answer" makes with the text on each side, and what follows it.
fn label<'a>(before: &str, after: &'a str) -> Option<(Kind, &'a str)> {
    let is_padding = |c: char| is_blank(c) || matches!(c, '*' | '_');
    let colon = |text: &'a str| text.trim_start_matches(is_padding).strip_prefix([':', '：']);
    if let Some(rest) = colon(after) {
        return Some((Kind::Label, rest));
    }
    if before.ends_with('"') {
        return Some((Kind::JsonKey, colon(after.strip_prefix('"')?)?));
    }

    let before = before.trim_end_matches(is_padding);
    let before = strip_end(before, "final").unwrap_or(before).trim_end_matches(is_padding);
    let after = after.trim_start_matches(is_padding);
    if strip_end(before, "the").is_some() {
        let rest = strip(after, "is").filter(|rest| !rest.starts_with(char::is_alphabetic))?;
        return Some((Kind::Sentence, colon(rest).unwrap_or(rest)));
    }
    // A heading has no other word on its line.
    let before = before.trim_end_matches(|c: char| !c.is_alphanumeric() && !is_line_end(c));
    let starts_line = before.chars().next_back().is_none_or(is_line_end);
    (starts_line && after.starts_with(is_line_end)).then_some((Kind::Label, after))
}

/// The offset of the first `<answer>` or `</answer>`.
fn next_tag(text: &str) -> Option<usize> {
    let is_tag =
        |at: usize| [OPEN_TAG, CLOSE_TAG].iter().any(|tag| strip(&text[at..], tag).is_some());
    find_tag(text, "<").find(|&at| is_tag(at))
}

/// The text up to the brace that closes a box, if that comes before the next box.
fn inside_box(text: &str) -> Option<&str> {
    let mut depth = 1_usize;
    let close = text.split(OPEN_BOX).next()?.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    })?;
    Some(&text[..close])
}

/// `text` up to the end of the string, list or number that it starts with.
fn json_value(text: &str) -> &str {
    let value = text.trim_start_matches(is_space);
    let len = match value.as_bytes().first() {
        Some(b'"') => value[1..].find('"').map(|at| at + 1),
        Some(b'[') => value.find(']'),
        _ => value.find([',', '}']),
    };
    len.map_or(text, |len| &text[..text.len() - value.len() + len])
}

/// The code in each pair of three or more backticks, without the name of its language.
pub(super) fn fences(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, opened) = text.split_once(FENCE)?;
        let (inside, rest) = opened.trim_start_matches('`').split_once(FENCE)?;
        text = rest.trim_start_matches('`');
        let Some((first_line, code)) = inside.split_once(is_line_end) else { return Some(inside) };
        let word = first_line.trim();
        let is_language = word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#-".contains(&byte))
            && name::read(word).is_none()
            && !code.trim().is_empty();
        Some(if is_language { code } else { inside })
    })
}
