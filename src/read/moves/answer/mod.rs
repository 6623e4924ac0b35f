//! Finds the answer in a reply, such as a language model's. `docs/grading.md` has the rules.
//!
//! Nothing here sees the puzzle, so a reply that hedges still gets one guess.

mod claim;
mod mark;

use super::starts_with_prose;
use super::words::{find_tag, skip_filler, strip_end};
use crate::puzzle::{Answer, Attempt};
use crate::read::error::excerpt;
use crate::read::marks::{is_line_end, is_space};
use mark::{FENCE, Kind, Mark};

/// The tags that open and close a model's reasoning.
const REASONING: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];

/// The tokens that end or pad a model's reply, besides all of the form `<|name|>`. The last is
/// the stock ending of the Minerva prompt, which stands on the line of the answer.
const END_TOKENS: [&str; 6] =
    ["</s>", "<eos>", "<pad>", "<end_of_turn>", "<｜end▁of▁sentence｜>", "I hope it is correct."];

/// What a piece of a reply holds.
#[derive(Clone, Copy)]
enum Found<'a> {
    Claim(i64),
    Path(&'a str),
    /// The text that stands where an answer should.
    Nothing(&'a str),
}

impl From<&str> for Answer {
    fn from(reply: &str) -> Self {
        match without_reasoning(reply).map_or_else(Found::Nothing, find) {
            Found::Claim(claim) => Self::Claim(claim),
            Found::Path(text) => Self::Path(text.into()),
            Found::Nothing(text) if !Attempt::from(text).starts_with_moves(1) => {
                Self::Path(text.into())
            }
            // Moves that are no answer must earn no partial credit.
            Found::Nothing(text) => {
                let mut attempt = Attempt::default();
                attempt.push_unknown(|| excerpt(text.trim()));
                Self::Path(attempt)
            }
        }
    }
}

/// What follows the reasoning, up to the end tokens. The error is reasoning that never ends.
fn without_reasoning(reply: &str) -> Result<&str, &str> {
    let ends = REASONING.map(|(_, close)| Some(find_tag(reply, close).next_back()? + close.len()));
    let mut text = &reply[ends.into_iter().flatten().max().unwrap_or(0)..];
    if let Some(at) = REASONING.iter().find_map(|(open, _)| find_tag(text, open).next()) {
        return Err(&text[at..]);
    }
    while let Some(rest) = strip_end_token(text.trim_end_matches(is_space)) {
        text = rest;
    }
    Ok(text)
}

fn strip_end_token(text: &str) -> Option<&str> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let named = || text.strip_suffix("|>")?.trim_end_matches(is_in_name).strip_suffix("<|");
    END_TOKENS.iter().find_map(|token| strip_end(text, token)).or_else(named)
}

/// The answer in the last mark that holds one. With no mark at all, it is in the last code
/// fence or else the whole text.
///
/// A tag holds no tag and a box no box, so this goes at most three calls deep.
fn find(text: &str) -> Found<'_> {
    let (mut held, mut nothing) = (None, None);
    // Only the last claim after a label is checked against what follows, which keeps this linear.
    let mut labelled_claim = None;
    for mark in mark::all(text) {
        // "The answer is right" is no path.
        let min_moves = if mark.kind == Kind::Sentence { 2 } else { 1 };
        let found = match mark.kind {
            Kind::Tag | Kind::Box => find(mark.content),
            _ => match after_label(mark.content, min_moves) {
                Found::Claim(claim) => {
                    labelled_claim = Some((claim, mark.sequel));
                    Found::Nothing(mark.content)
                }
                found @ Found::Nothing(_) => {
                    introduced_code(mark.content).map_or(found, |code| whole(code, min_moves))
                }
                path => path,
            },
        };
        match found {
            Found::Nothing(_) if is_remark(&mark) => {}
            Found::Nothing(_) => nothing = Some(found),
            _ => (held, labelled_claim) = (Some(found), None),
        }
    }
    labelled_claim
        .filter(|&(claim, sequel)| !claim::is_contradicted(claim, text, sequel))
        .map(|(claim, _)| Found::Claim(claim))
        .or(held)
        .or(nothing)
        .unwrap_or_else(|| unmarked(text))
}

/// Whether a mark that holds no answer is only a remark, such as "the answer is unique".
fn is_remark(mark: &Mark<'_>) -> bool {
    mark.kind == Kind::Sentence && !has_digit(first_line(mark.content))
}

/// The answer in the last code fence, or else in the whole text.
fn unmarked(text: &str) -> Found<'_> {
    let code = mark::fences(text).last();
    let mut tried = code.into_iter().chain([text]).map(|candidate| whole(candidate, 1));
    let found = tried.find(|found| !matches!(found, Found::Nothing(_)));
    found.unwrap_or(Found::Nothing(code.unwrap_or(text)))
}

/// Reads all of `text` as a claim, or as a path that starts with at least `min_moves` moves.
fn whole(text: &str, min_moves: usize) -> Found<'_> {
    match claim::read(text) {
        Some(claim) => Found::Claim(claim),
        None if Attempt::from(text).starts_with_moves(min_moves) => Found::Path(text),
        None => Found::Nothing(text),
    }
}

/// Reads the paragraphs of moves after a label, or else the claim on its first line.
fn after_label(content: &str, min_moves: usize) -> Found<'_> {
    let prose = content.split(FENCE).next().unwrap_or(content);
    match whole(paragraphs_of_moves(prose), min_moves) {
        found @ Found::Nothing(_) => claim::read(first_line(prose)).map_or(found, Found::Claim),
        found => found,
    }
}

/// The code fence after a label, unless a number before it may be the answer instead.
fn introduced_code(content: &str) -> Option<&str> {
    let lead_in = content.split(FENCE).next()?.trim_end_matches(claim::is_markup);
    mark::fences(content).next().filter(|_| lead_in.ends_with([':', '：']) || !has_digit(lead_in))
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// The first line that is more than markup.
fn first_line(text: &str) -> &str {
    let text = text.trim_start_matches(claim::is_markup);
    text.split(is_line_end).next().unwrap_or(text)
}

/// `text` up to the first later paragraph that does not begin with a move.
fn paragraphs_of_moves(text: &str) -> &str {
    let body = skip_filler(text);
    let (mut len, mut starts_paragraph) = (text.len() - body.len(), false);
    for line in body.split_inclusive('\n') {
        if starts_paragraph && starts_with_prose(line) {
            break;
        }
        (len, starts_paragraph) = (len + line.len(), line.chars().all(is_space));
    }
    &text[..len]
}

#[cfg(test)]
mod tests;
