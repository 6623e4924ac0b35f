//! Reads the value of `grid` from any JSON straight into bits.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::api::decode::raw::{Refusal, with_str};
use crate::puzzle::{Grid, GridBuilder};
use crate::read::error::{Fault, Place, ReadError, Remedy};
use crate::read::{cell, grid};

const SHAPE: &str = "a grid is a list of rows, such as [[0,0],[0,0]]";

/// How the cells of a row are parsed. A request is tried with `Typed` first.
#[derive(Clone, Copy)]
pub(super) enum Cells {
    /// Takes only `0`, `1`, `false` and `true`, and is about twice as fast.
    Typed,
    /// Takes each cell's text, which allows `1.0` or `"#"` and lets an error quote the cell.
    Raw,
}

/// Implements the methods of a visitor for JSON that is neither a list nor a string, by
/// calling the visitor's `refuse`.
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
    pub cells: Cells,
    /// Lists the fields of the request, which a grid in a string must not set.
    pub fields: fn() -> Vec<&'static str>,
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
        // The body is valid JSON, and a line and column in the string are no place in the body.
        let grid =
            grid::parse(grid, self.max_side, &(self.fields)(), false).map_err(|error| {
                match (error.fault, error.place) {
                    (fault @ Fault::Malformed, _) | (fault, Place::Text { .. }) => {
                        let fault =
                            if fault == Fault::Malformed { Fault::InvalidGrid } else { fault };
                        let mut outer =
                            ReadError::new(fault, format!("in the string `grid`: {error}"));
                        outer.remedy =
                            error.remedy.filter(|&remedy| remedy != Remedy::KeepLineEnds);
                        outer
                    }
                    _ => error,
                }
            });
        self.refusal.check(grid).map(Some)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
        let Self { max_side, cells, refusal, .. } = self;
        let mut grid = GridBuilder::new(max_side);
        while rows.next_element_seed(RowSeed { grid: &mut grid, cells, refusal })?.is_some() {
            refusal.check(grid.end_row())?;
        }
        refusal.check(grid.finish()).map(Some)
    }
}

/// Reads a list of cells, or a string of them.
struct RowSeed<'a> {
    grid: &'a mut GridBuilder,
    cells: Cells,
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
        if let Cells::Typed = self.cells {
            while let Some(blocked) = cells.next_element_seed(TypedCell)? {
                self.refusal.check(self.grid.push(blocked))?;
            }
            return Ok(());
        }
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

/// Reads whether a cell is blocked, for [`Cells::Typed`]. Its errors are never shown.
struct TypedCell;

impl<'de> DeserializeSeed<'de> for TypedCell {
    type Value = bool;

    #[inline]
    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<bool, D::Error> {
        json.deserialize_any(self)
    }
}

impl Visitor<'_> for TypedCell {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell")
    }

    fn visit_bool<E>(self, blocked: bool) -> Result<bool, E> {
        Ok(blocked)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<bool, E> {
        if value <= 1 { Ok(value == 1) } else { Err(E::custom("no cell")) }
    }

    /// The default would copy the whole string into its error.
    fn visit_str<E: de::Error>(self, _: &str) -> Result<bool, E> {
        Err(E::custom("no cell"))
    }
}
