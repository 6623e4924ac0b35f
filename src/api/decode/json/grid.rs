//! The value of `grid` in any JSON, straight into bits.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::api::decode::raw::{Refusal, with_str};
use crate::puzzle::{Grid, GridBuilder};
use crate::read::error::{Fault, Place, ReadError, Remedy};
use crate::read::{cell, grid};

const SHAPE: &str = "a grid is a list of rows, such as [[0,0],[0,0]]";

/// The methods of a visitor for JSON that is no list and no string. They all
/// go to its `refuse`.
macro_rules! refuse_the_rest {
    () => {
        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(SHAPE)
        }
        fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
            self.refuse(format_args!("`{value}`"))
        }
        fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
            self.refuse(format_args!("the number {value}"))
        }
        fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
            self.refuse(format_args!("the number {value}"))
        }
        fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
            self.refuse(format_args!("the number {value:?}"))
        }
        fn visit_map<A: MapAccess<'de>>(self, _: A) -> Result<Self::Value, A::Error> {
            self.refuse("an object")
        }
    };
}

/// Reads a list of rows, or a string that holds a grid in any text form.
pub(super) struct GridSeed<'a> {
    pub max_side: usize,
    pub refusal: &'a mut Refusal,
}

impl GridSeed<'_> {
    fn refuse<T, E: de::Error>(self, found: impl fmt::Display) -> Result<T, E> {
        let error = ReadError::new(Fault::InvalidGrid, format!("`grid` is {found}; {SHAPE}"));
        self.refusal.check(Err(error))
    }
}

impl<'de> DeserializeSeed<'de> for GridSeed<'_> {
    type Value = Option<Grid>;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for GridSeed<'_> {
    type Value = Option<Grid>;

    refuse_the_rest!();

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_str<E: de::Error>(self, grid: &str) -> Result<Self::Value, E> {
        // The body's own syntax is sound, and a line of the string is none of the body.
        let grid = grid::read(grid, self.max_side, false).map_err(|error| {
            match (error.fault, error.place) {
                (fault @ Fault::Malformed, _) | (fault, Place::Text { .. }) => {
                    let fault = if fault == Fault::Malformed { Fault::InvalidGrid } else { fault };
                    let mut outer = ReadError::new(fault, format!("in the string `grid`: {error}"));
                    outer.remedy = error.remedy.filter(|&remedy| remedy != Remedy::KeepLineEnds);
                    outer
                }
                _ => error,
            }
        });
        self.refusal.check(grid).map(Some)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
        let Self { max_side, refusal } = self;
        let mut grid = GridBuilder::new(max_side);
        while rows.next_element_seed(RowSeed { grid: &mut grid, refusal })?.is_some() {
            refusal.check(grid.end_row())?;
        }
        refusal.check(grid.finish()).map(Some)
    }
}

/// Reads a list of cells, or a string of them.
struct RowSeed<'a> {
    grid: &'a mut GridBuilder,
    refusal: &'a mut Refusal,
}

impl RowSeed<'_> {
    fn refuse<T, E: de::Error>(self, found: impl fmt::Display) -> Result<T, E> {
        let row = self.grid.next_cell().row;
        let detail = format!("row {row} is {found}, not a list of cells; {SHAPE}");
        self.refusal.check(Err(ReadError::new(Fault::InvalidGrid, detail).at(Place::Row(row))))
    }

    fn push<E: de::Error>(
        &mut self,
        value: &RawValue,
        push: impl Fn(&mut GridBuilder, &str) -> Result<(), ReadError>,
    ) -> Result<(), E> {
        let quoted = with_str(value, |token| push(self.grid, token.trim()));
        self.refusal.check(quoted.unwrap_or_else(|| push(self.grid, value.get())))
    }
}

impl<'de> DeserializeSeed<'de> for RowSeed<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for RowSeed<'_> {
    type Value = ();

    refuse_the_rest!();

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.refuse("`null`")
    }

    fn visit_str<E: de::Error>(self, row: &str) -> Result<(), E> {
        self.refusal.check(grid::push_row(self.grid, row))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut cells: A) -> Result<(), A::Error> {
        let Some(first) = cells.next_element()? else { return Ok(()) };
        let Some(second) = cells.next_element()? else {
            return self.push(first, cell::push_only_token);
        };
        self.push(first, cell::push)?;
        self.push(second, cell::push)?;
        while let Some(value) = cells.next_element()? {
            self.push(value, cell::push)?;
        }
        Ok(())
    }
}
