//! The value of a field, as JSON or as a query string writes it.

use std::str::FromStr;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::given::Given;
use super::raw::{each_element, each_member, with_str};
use crate::api::reply::{Format, Id};
use crate::puzzle::{Algorithm, Answer, Attempt, Orientation, Pose};
use crate::read::{Fault, ReadError, excerpt, moves};

/// What was given for the field `name`.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(super) name: &'a str,
    pub(super) raw: Raw<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Raw<'a> {
    Json(&'a RawValue),
    Text(&'a str),
}

/// A type that a field may have.
pub(in crate::api) trait FromValue: Sized {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError>;
}

impl<'a> Value<'a> {
    /// Reads the value into `slot`. `null` is the same as leaving the field out.
    pub(in crate::api) fn store<T: FromValue>(self, slot: &mut T) -> Result<(), ReadError> {
        if !matches!(self.raw, Raw::Json(json) if json.get() == "null") {
            *slot = T::from_value(self)?;
        }
        Ok(())
    }

    /// The value as it was written, so with the quotes of a JSON string.
    fn literal(self) -> &'a str {
        match self.raw {
            Raw::Json(json) => json.get(),
            Raw::Text(text) => text,
        }
    }

    /// Calls `read` on the text, unless this is JSON of another type than string.
    fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> Option<T> {
        match self.raw {
            Raw::Json(json) => with_str(json, read),
            Raw::Text(text) => Some(read(text)),
        }
    }

    fn must_be(self, wanted: &str) -> ReadError {
        let (name, given) = (self.name, excerpt(self.literal()));
        ReadError::new(Fault::InvalidOption, format!("`{name}` must be {wanted}, not `{given}`"))
    }

    /// The value that one of two or more names stands for.
    fn choose<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, ReadError> {
        let chosen = self.with_text(|text| choices.iter().find(|(name, _)| *name == text));
        chosen.flatten().map(|&(_, value)| value).ok_or_else(|| {
            let quote = if matches!(self.raw, Raw::Json(_)) { "\"" } else { "" };
            let mut names: Vec<_> =
                choices.iter().map(|(name, _)| format!("{quote}{name}{quote}")).collect();
            let last = names.pop().unwrap_or_default();
            self.must_be(&format!("{} or {last}", names.join(", ")))
        })
    }
}

/// A whole number, which a program that holds it as a float writes as `2.0`.
fn whole<T: FromStr>(text: &str) -> Option<T> {
    let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
    digits.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        T::from_value(value).map(Some)
    }
}

impl<T: FromValue> FromValue for Arc<T> {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        T::from_value(value).map(Self::new)
    }
}

impl FromValue for bool {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        // `on` is what a browser sends for a ticked box.
        const SPELLINGS: [(&str, bool); 5] =
            [("true", true), ("1", true), ("on", true), ("false", false), ("0", false)];
        match value.raw {
            Raw::Json(json) => json.get().parse().map_err(|_| value.must_be("true or false")),
            Raw::Text(text) => SPELLINGS
                .iter()
                .find_map(|&(spelling, truth)| text.eq_ignore_ascii_case(spelling).then_some(truth))
                .ok_or_else(|| value.must_be("true, false, 1 or 0")),
        }
    }
}

impl FromValue for u64 {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        whole(value.literal()).ok_or_else(|| value.must_be("a whole number from 0 up"))
    }
}

impl FromValue for usize {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        u64::from_value(value).map(|number| number.try_into().unwrap_or(Self::MAX))
    }
}

impl FromValue for f64 {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        value.literal().parse().map_err(|_| value.must_be("a number such as 0.25"))
    }
}

impl FromValue for Algorithm {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        value.choose(&[("bfs", Self::Bfs), ("dp", Self::Dp)])
    }
}

impl FromValue for Format {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        value.choose(&[("json", Self::Json), ("text", Self::Text), ("svg", Self::Svg)])
    }
}

impl FromValue for Orientation {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        value.choose(&[Self::Horizontal, Self::Vertical].map(|known| (known.name(), known)))
    }
}

impl FromValue for Id {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        let text = value.with_text(|text| (text.len() <= 256).then(|| Self::Text(text.into())));
        let number = || {
            let range = i128::from(i64::MIN)..=i128::from(u64::MAX);
            value.literal().parse().ok().filter(|number| range.contains(number)).map(Self::Number)
        };
        let id = text.unwrap_or_else(number);
        id.ok_or_else(|| value.must_be("a string of up to 256 bytes or a 64-bit integer"))
    }
}

impl FromValue for Pose {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        match value.raw {
            Raw::Json(json) => pose_from_json(value.name, json)?.ok_or_else(|| {
                value.must_be(
                    r#"a pose with all three fields, such as {"row":0,"col":0,"orientation":"horizontal"}"#,
                )
            }),
            Raw::Text(text) => pose_from_text(text).ok_or_else(|| {
                value.must_be("row,col,orientation such as 0,0,horizontal or 2,1,vertical")
            }),
        }
    }
}

fn pose_from_text(text: &str) -> Option<Pose> {
    let mut parts = text.splitn(3, ',').map(str::trim);
    let (row, col) = (whole(parts.next()?)?, whole(parts.next()?)?);
    let orientation = Orientation::from_value(Value { name: "", raw: Raw::Text(parts.next()?) });
    Some(Pose::new(row, col, orientation.ok()?))
}

/// Reads a pose by hand, because the errors of serde's derive would name neither the field
/// nor what it must be.
fn pose_from_json(name: &str, json: &RawValue) -> Result<Option<Pose>, ReadError> {
    #[derive(Clone, Copy)]
    enum Part {
        Row,
        Col,
        Orientation,
    }
    let parts = [("row", Part::Row), ("col", Part::Col), ("orientation", Part::Orientation)];
    let (noun, mut given) = (format!("`{name}` field"), Given::default());
    let (mut row, mut col, mut orientation) = (None, None, None);
    let members = each_member(json.get(), |key, json| {
        let value = Value { name: &format!("{name}.{key}"), raw: Raw::Json(json) };
        let index =
            || whole(json.get()).ok_or_else(|| value.must_be("a whole number within the grid"));
        match given.claim(&noun, key, parts.into_iter())?.1 {
            Part::Row => row = Some(index()?),
            Part::Col => col = Some(index()?),
            Part::Orientation => orientation = Some(Orientation::from_value(value)?),
        }
        Ok(())
    });
    Ok(members.transpose()?.and_then(|()| Some(Pose::new(row?, col?, orientation?))))
}

impl FromValue for Attempt {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        let from_list = || {
            let Raw::Json(json) = value.raw else { return None };
            let (mut attempt, mut index) = (Self::default(), 0);
            let read = each_element(json, |element| {
                with_str(element, |name| moves::push_one(&mut attempt, name)).ok_or_else(|| {
                    let name = format!("{}[{index}]", value.name);
                    Value { name: &name, raw: Raw::Json(element) }
                        .must_be(r#"a move such as "right""#)
                })?;
                index += 1;
                Ok(())
            });
            read.map(|read| read.map(|()| attempt))
        };
        let attempt = value.with_text(|text| Ok(text.into())).or_else(from_list);
        attempt.ok_or_else(|| value.must_be("a list of moves or one string of them"))?
    }
}

impl FromValue for Answer {
    fn from_value(value: Value<'_>) -> Result<Self, ReadError> {
        let answer = value.with_text(|text| text.into());
        let answer = answer.or_else(|| whole(value.literal()).map(Self::Claim));
        answer.ok_or_else(|| value.must_be("a whole number or a string"))
    }
}
