//! The check that each name in a request is known, and comes only once.

use crate::read::{Fault, ReadError, excerpt};

/// The names given so far. Each may come once, and a typo must never pass unnoticed.
#[derive(Clone, Default)]
pub(super) struct Given(Vec<&'static str>);

impl Given {
    /// Looks `name` up among the `known` ones. `noun` is "field" or the like.
    pub fn claim<T>(
        &mut self,
        noun: &str,
        name: &str,
        known: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<(&'static str, T), ReadError> {
        let list = || known.clone().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
        let detail = match known.clone().find(|&(known, _)| known == name) {
            None => format!("unknown {noun} `{}`; the known ones are {}", excerpt(name), list()),
            Some(_) if self.has(name) => {
                format!("repeated {noun} `{name}`; give each of {} at most once", list())
            }
            Some(entry) => {
                self.0.push(entry.0);
                return Ok(entry);
            }
        };
        Err(ReadError::new(Fault::InvalidOption, detail))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains(&name)
    }
}
