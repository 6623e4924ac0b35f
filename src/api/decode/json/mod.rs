//! The full parser of a JSON request. Unlike the fast path, it takes any valid JSON.

mod grid;
mod syntax;

use std::fmt;
use std::ops::Range;

use serde::de::{Deserializer as _, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::given::Given;
use super::options::{Options, Parsed, Slot, is_record_field};
use super::raw::{Refusal, WithStr, each_member, with_str};
use super::value::{FromValue, Raw, Value};
use crate::api::Operation;
use crate::api::reply::Id;
use crate::puzzle::Grid;
use crate::read::marks::is_space;
use crate::read::scan::prefix_len;
use crate::read::{Fault, Place, ReadError, text};
use grid::{Cells, GridSeed};
use syntax::skip_spaces;
pub(in crate::api) use syntax::{blame_comment, check_syntax, is_object, not_utf8};

/// A request nests three deep. The slack lets one bracket too many get a more exact message.
const MAX_DEPTH: usize = 32;

/// Where the object stands, if `text` is one Markdown code fence around an object.
pub(super) fn in_code_fence(text: &str) -> Option<Range<usize>> {
    let is_fence = |c: char| matches!(c, '`' | '~') || is_space(c);
    let inside = skip_spaces(text).strip_prefix(['`', '~'])?.trim_start_matches(is_fence);
    let object = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    is_object(object).then(|| text.len() - object.len()..text.trim_end_matches(is_fence).len())
}

/// Reads a request, whose fields override `defaults`.
pub(super) fn read<O: Operation>(
    mut text: String,
    defaults: Options<O>,
    max_side: usize,
) -> Parsed<O> {
    prepare(&mut text)?;
    let parse = |cells: Cells, options: Options<O>| {
        let mut refusal = Refusal::default();
        let mut json = serde_json::Deserializer::from_str(&text);
        let parsed =
            json.deserialize_map(Object { options, max_side, cells, refusal: &mut refusal });
        match refusal.0 {
            // After a missing `]`, the next row looks like a bad cell.
            Some(error) if matches!(error.place, Place::Cell(_)) => {
                Ok(check_syntax(&text).and(Err(error)))
            }
            Some(error) => Ok(Err(error)),
            None => parsed.map(|parsed| syntax::check_end(&text, json).map(|()| parsed)),
        }
    };
    parse(Cells::Typed, defaults.clone())
        .or_else(|_| parse(Cells::Raw, defaults))
        .unwrap_or_else(|error| Err(syntax::explain(&text, &error)))
}

/// The `id` of a request that is refused, if it comes before any broken syntax.
pub(in crate::api) fn find_id(body: &[u8]) -> Option<Id> {
    let mut text = text::strip_bom(body).utf8_chunks().next()?.valid().to_owned();
    // An id may stand before nesting that is too deep.
    let _ = prepare(&mut text);
    let mut id = None;
    each_member(text.trim_start(), |name, json| {
        // A number at the very end may have lost some of its digits.
        let is_whole =
            json.get().as_bytes().as_ptr_range().end != text.as_bytes().as_ptr_range().end;
        if name == "id" && id.is_none() && is_whole {
            id = Id::from_value(Value { name, raw: Raw::Json(json) }).ok();
        }
        Ok(())
    });
    id
}

/// Refuses deep nesting, which serde would follow to its end, and makes plain
/// spaces of the Unicode ones that a paste leaves between tokens.
fn prepare(text: &mut String) -> Result<(), ReadError> {
    let is_odd_space = |c: char| is_space(c) && !matches!(c, ' ' | '\t' | '\r' | '\n');
    let (mut depth, mut has_odd_spaces, mut strings) = (0usize, false, Strings::default());
    let mut next = 0;
    while let Some(c) = text[next..].chars().next() {
        let offset = next;
        next += c.len_utf8();
        let is_outside = strings.is_outside(c);
        match c {
            ' '..='~' if is_inert(c as u8) => {
                next += prefix_len(&text.as_bytes()[next..], is_inert)
            }
            _ if !is_outside => {}
            '[' | '{' if depth == MAX_DEPTH => {
                let detail = "the JSON is nested too deeply; a grid is a list of rows, and a row a list of cells";
                return Err(
                    ReadError::new(Fault::Malformed, detail).at(Place::in_text(text, offset))
                );
            }
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            ' '..='~' => {}
            _ => has_odd_spaces |= is_odd_space(c),
        }
    }
    if has_odd_spaces {
        let (mut plain, mut strings) = (String::with_capacity(text.len()), Strings::default());
        plain.extend(
            text.chars().map(|c| if strings.is_outside(c) && is_odd_space(c) { ' ' } else { c }),
        );
        *text = plain;
    }
    Ok(())
}

/// Whether [`prepare`] can skip `byte`, as it can most of a large request: it is no bracket,
/// quote, backslash or odd space. The operators do not branch, so that this vectorizes.
fn is_inert(byte: u8) -> bool {
    let is_marker =
        (byte | 0x20 == b'{') | (byte | 0x20 == b'}') | (byte == b'"') | (byte == b'\\');
    byte.is_ascii() & !is_marker & (byte != 0x0b) & (byte != 0x0c)
}

/// Follows JSON character by character, to know where its strings are.
#[derive(Default)]
struct Strings {
    inside: bool,
    escaped: bool,
}

impl Strings {
    fn is_outside(&mut self, c: char) -> bool {
        self.inside ^= c == '"' && !self.escaped;
        self.escaped = c == '\\' && self.inside && !self.escaped;
        !self.inside
    }
}

/// Visits the members of a request.
struct Object<'a, O> {
    options: Options<O>,
    max_side: usize,
    cells: Cells,
    refusal: &'a mut Refusal,
}

impl<'de, O: Operation> Visitor<'de> for Object<'_, O> {
    type Value = (Option<Grid>, Options<O>);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let Self { mut options, max_side, cells, refusal } = self;
        let (mut grid, mut given) = (None, Given::default());
        let (mut is_record, has_attempt) = (false, !options.operation.lacks_content());
        let mut claim = |name: &str| {
            (!is_record_field::<O>(name)).then(|| given.claim("field", name, Slot::<O>::all()))
        };
        while let Some(claimed) = object.next_key_seed(WithStr(&mut claim))? {
            let Some(claimed) = claimed else {
                is_record = true;
                object.next_value::<IgnoredAny>()?;
                continue;
            };
            let (name, slot) = refusal.check(claimed)?;
            match slot {
                Slot::Grid => {
                    let fields = || Slot::<O>::all().map(|(name, _)| name).collect();
                    grid = object.next_value_seed(GridSeed { max_side, cells, fields, refusal })?
                }
                Slot::Id => {
                    let json = object.next_value()?;
                    refusal.check(store(name, json, |value| value.store(&mut options.id)))?;
                }
                Slot::Own(field) => {
                    let json = object.next_value()?;
                    refusal.check(store(name, json, |value| {
                        (field.set)(&mut options.operation, value)
                    }))?;
                }
            }
        }
        // A body overrides a form or a flag, which here would grade the record's own solution.
        if is_record && has_attempt && given.has("path") {
            let detail = "the record holds a `path` of its own, beside the one to check; \
                generate it without `include_path`";
            return refusal.check(Err(ReadError::new(Fault::InvalidOption, detail)));
        }
        Ok((grid, options))
    }
}

/// Passes the value of the field `name` to `set`. A string that serde has skipped can still
/// fail to decode, but only by a lone surrogate, which `set` would take for a wrong type.
fn store(
    name: &str,
    json: &RawValue,
    set: impl FnOnce(Value<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    set(Value { name, raw: Raw::Json(json) }).map_err(|error| {
        if !json.get().starts_with('"') || with_str(json, |_| ()).is_some() {
            return error;
        }
        let detail = format!(
            r"`{name}` holds half of a Unicode surrogate pair, such as \ud83d alone; remove it, or do not cut the text inside an emoji"
        );
        ReadError::new(Fault::InvalidOption, detail)
    })
}
