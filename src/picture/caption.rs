//! What a picture says in words.

use crate::puzzle::IllegalMove;
use crate::solve::{Closest, Failure, Outcome, Reason, Replay};

/// The most characters of an unknown move that fit on a line of the smallest picture.
const LONGEST_QUOTE: usize = 24;

/// Plain text with no control characters.
pub(super) struct Caption {
    /// The verdict, in a few words.
    pub title: String,
    /// Whole sentences that explain it. There may be none.
    pub detail: String,
}

impl Caption {
    pub fn of_outcome(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved { path } => {
                Self { title: format!("Solved in {}", moves(path.len())), detail: String::new() }
            }
            Outcome::Unsolvable { reason, closest } => Self {
                title: match reason {
                    Reason::GoalBlocked => "No path: the goal is on a wall".into(),
                    Reason::NoPath => "No path to the goal".into(),
                },
                detail: match closest {
                    Some(closest) => how_far(closest),
                    None => "The snake starts past the goal, and only moves right or down.".into(),
                },
            },
        }
    }

    pub fn of_replay(&Replay { played, pose, failure }: &Replay<'_>) -> Self {
        let fault = match failure {
            None => {
                let title = format!("Valid path of {}", moves(played));
                return Self { title, detail: String::new() };
            }
            Some(Failure::NotAtGoal) => {
                let detail = format!("After {} the snake is at {pose}.", moves(played));
                return Self { title: "The path misses the goal".into(), detail };
            }
            Some(Failure::UnknownMove(word)) => format!("\"{}\" is not a move", harmless(word)),
            Some(Failure::Illegal(step, IllegalMove::WrongOrientation)) => {
                format!("{step} needs a {} snake", pose.orientation.other())
            }
            Some(Failure::Illegal(step, IllegalMove::OutOfBounds)) => {
                format!("{step} leaves the grid")
            }
            Some(Failure::Illegal(step, IllegalMove::Blocked(cell))) => {
                format!("{step} hits the wall at {cell}")
            }
        };
        Self {
            title: format!("The path fails at index {played}"),
            detail: format!("With the snake at {pose}, {fault}."),
        }
    }
}

fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

fn how_far(Closest { pose, path, blocked_by }: &Closest) -> String {
    let reached = format!("The snake gets as far as {pose}, in {}.", moves(path.len()));
    let walls: Vec<String> = blocked_by.iter().map(ToString::to_string).collect();
    match walls.as_slice() {
        [] => reached,
        [wall] => format!("{reached} A wall stops it at {wall}."),
        _ => format!("{reached} Walls stop it at {}.", walls.join(" and at ")),
    }
}

/// Somebody else's text, cut short, and without what would command a terminal,
/// break or reorder a line, or make an XML parser give up.
fn harmless(word: &str) -> String {
    let tame = |c: char| match c {
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' => '\u{fffd}',
        '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    let mut rest = word.chars();
    let mut quote: String = rest.by_ref().take(LONGEST_QUOTE).map(tame).collect();
    quote.extend(rest.next().map(|_| '…'));
    quote
}

/// Breaks `text` at spaces into lines of at most `width` characters, where its words allow.
pub(super) fn wrap(mut text: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let space = text.char_indices().nth(width).and_then(|(limit, _)| {
            let last_within = text.as_bytes()[..=limit].iter().rposition(|&byte| byte == b' ');
            last_within.or_else(|| text.find(' '))
        });
        let (line, rest) = space.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
        (!std::mem::replace(&mut text, rest).is_empty()).then_some(line)
    })
}
