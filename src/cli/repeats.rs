//! Counts the puzzles of `generate --count` that came before under another seed.

use std::collections::HashSet;
use std::hash::BuildHasher;

/// The most puzzles that are remembered. Their hashes take under 30 MB.
const MAX_REMEMBERED: usize = 1_000_000;

/// Counts repeats among puzzles that were made with the same options.
pub(super) struct Repeats {
    /// 64-bit hashes. Two of a million are equal by chance once in 30 million runs.
    seen: HashSet<u64>,
    max_remembered: usize,
    puzzles: u64,
    repeats: u64,
    /// The new puzzles that there was no room for. They may have repeated each other.
    forgotten: u64,
}

impl Repeats {
    pub fn new() -> Self {
        let max_remembered = MAX_REMEMBERED;
        Self { seen: HashSet::new(), max_remembered, puzzles: 0, repeats: 0, forgotten: 0 }
    }

    /// Takes the reply for one seed. A picture depends on the puzzle alone, and so does JSON
    /// from its grid on.
    pub fn add(&mut self, reply: &[u8]) {
        let puzzle = &reply[memchr::memmem::find(reply, br#""grid":"#).unwrap_or(0)..];
        let hash = self.seen.hasher().hash_one(puzzle);
        self.puzzles += 1;
        if self.seen.contains(&hash) {
            self.repeats += 1;
        } else if self.seen.len() < self.max_remembered {
            self.seen.insert(hash);
        } else {
            self.forgotten += 1;
        }
    }

    /// The message for the user, or `None` if all puzzles are known to differ.
    pub fn report(&self) -> Option<String> {
        let Self { repeats, puzzles, max_remembered, .. } = self;
        let count = format!("{repeats} of {puzzles} puzzles were repeats");
        if self.forgotten > 1 {
            return Some(format!(
                "at least {count}; only repeats of the first {max_remembered} different ones are counted"
            ));
        }
        (*repeats > 0).then_some(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_bound_the_count_is_a_lower_bound() {
        let report = |puzzles: &str| {
            let mut repeats = Repeats { max_remembered: 2, ..Repeats::new() };
            puzzles.bytes().for_each(|puzzle| repeats.add(&[puzzle]));
            assert!(repeats.seen.len() <= 2);
            repeats.report()
        };
        assert_eq!(report("abc"), None);
        assert_eq!(report("abacb").unwrap(), "2 of 5 puzzles were repeats");
        assert!(report("abcc").unwrap().starts_with("at least 0 of 4 "));
        assert_eq!(
            report("abcca").unwrap(),
            "at least 1 of 5 puzzles were repeats; only repeats of the first 2 different ones are counted"
        );
    }
}
