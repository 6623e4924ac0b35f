//! Walks JSON strings, lists and objects without collecting them, so that a huge
//! one costs no memory. Each function gives `None` for JSON of another type.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::read::error::ReadError;

type Walked = Result<(), ReadError>;

/// Calls `read` on the text of a string. One with a lone surrogate has no text, and gives `None`.
pub(super) fn with_str<T>(value: &RawValue, read: impl FnOnce(&str) -> T) -> Option<T> {
    let inner = value.get().strip_prefix('"')?.strip_suffix('"')?;
    if !inner.contains('\\') {
        return Some(read(inner));
    }
    WithStr(read).deserialize(&mut Deserializer::from_str(value.get())).ok()
}

/// Calls `read` on each element of a list, up to its first refusal.
pub(super) fn each_element(
    value: &RawValue,
    read: impl FnMut(&RawValue) -> Walked,
) -> Option<Walked> {
    value.get().strip_prefix('[')?;
    let mut refusal = Refusal::default();
    let walk = Deserializer::from_str(value.get()).deserialize_seq(Elements(read, &mut refusal));
    refusal.or(&walk)
}

/// Calls `read` on each member of an object, up to its first refusal or syntax fault.
pub(super) fn each_member(
    json: &str,
    read: impl FnMut(&str, &RawValue) -> Walked,
) -> Option<Walked> {
    json.strip_prefix('{')?;
    let mut refusal = Refusal::default();
    let walk = Deserializer::from_str(json).deserialize_map(Members(read, &mut refusal));
    refusal.or(&walk)
}

/// Carries a [`ReadError`] out of a visitor, since serde's errors hold only text.
#[derive(Default)]
pub(super) struct Refusal(pub Option<ReadError>);

impl Refusal {
    /// Stores the error of `result`, if it has one, and returns a serde error to stop the parse.
    pub fn check<T, E: de::Error>(
        &mut self,
        result: Result<T, impl Into<ReadError>>,
    ) -> Result<T, E> {
        result.map_err(|error| {
            self.0 = Some(error.into());
            E::custom("refused")
        })
    }

    /// The result of a walk, or `None` if it failed on the type or the syntax of the JSON.
    fn or(self, walk: &serde_json::Result<()>) -> Option<Walked> {
        self.0.map(Err).or(walk.is_ok().then_some(Ok(())))
    }
}

/// Deserializes a string by lending it to a function.
pub(super) struct WithStr<F>(pub F);

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for WithStr<F> {
    type Value = T;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<T, D::Error> {
        json.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for WithStr<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<T, E> {
        Ok(self.0(text))
    }
}

struct Elements<'a, F>(F, &'a mut Refusal);

impl<'de, F: FnMut(&RawValue) -> Walked> Visitor<'de> for Elements<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(element) = list.next_element()? {
            self.1.check(self.0(element))?;
        }
        Ok(())
    }
}

struct Members<'a, F>(F, &'a mut Refusal);

impl<'de, F: FnMut(&str, &RawValue) -> Walked> Visitor<'de> for Members<'_, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        while let Some(key) = object.next_key_seed(WithStr(crate::read::excerpt))? {
            self.1.check(self.0(&key, object.next_value()?))?;
        }
        Ok(())
    }
}
