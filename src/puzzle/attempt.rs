//! A path that somebody proposes, before anyone has checked it.

use super::{Move, Orientation};

/// One instruction of an [`Attempt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move named in full.
    Move(Move),
    /// Whichever rotation the orientation allows.
    Rotate,
}

impl Step {
    /// The move that this means to a snake lying in `orientation`.
    pub fn resolve(self, orientation: Orientation) -> Move {
        match self {
            Self::Move(named) => named,
            Self::Rotate => orientation.rotation(),
        }
    }
}

/// A proposed path. A replay cannot pass a word that names no move, so from the
/// first such word on the steps are only counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    steps: Vec<Step>,
    unknown: Option<String>,
    length: usize,
}

impl Attempt {
    /// Appends a step.
    pub fn push(&mut self, step: Step) {
        if self.unknown.is_none() {
            self.steps.push(step);
        }
        self.length += 1;
    }

    /// Appends a word that names no move.
    pub fn push_unknown(&mut self, word: impl FnOnce() -> String) {
        self.unknown.get_or_insert_with(word);
        self.length += 1;
    }

    /// The steps before the first unknown word.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The first unknown word.
    pub fn unknown(&self) -> Option<&str> {
        self.unknown.as_deref()
    }

    /// How many steps and unknown words there are in all.
    pub fn length(&self) -> usize {
        self.length
    }
}
