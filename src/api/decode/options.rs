//! The options of a request, and the place among them that each field's name stands for.

use super::field::{Field, Kind, Source};
use crate::api::Operation;
use crate::api::reply::Id;
use crate::puzzle::Grid;
use crate::read::ReadError;

/// What a request says, apart from its grid.
#[derive(Clone, Default)]
pub(super) struct Options<O> {
    pub id: Option<Id>,
    pub operation: O,
}

/// What the full parser finds.
pub(super) type Parsed<O> = Result<(Option<Grid>, Options<O>), ReadError>;

/// What the name of a field stands for.
pub(super) enum Slot<O: 'static> {
    Grid,
    Id,
    Own(&'static Field<O>),
}

impl<O: Operation> Slot<O> {
    /// The fields of a JSON request, which a form may have too.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> + Clone {
        let grid = O::TAKES_GRID.then_some(("grid", Self::Grid));
        let own = O::FIELDS.iter().map(|field| (field.name, Self::Own(field)));
        grid.into_iter().chain(own).chain([("id", Self::Id)])
    }

    /// Whether `source` may give this field.
    pub fn is_in(self, source: Source) -> bool {
        let is_short = matches!(self, Self::Own(field) if !matches!(field.kind, Kind::Content(_)));
        is_short || source == Source::Form
    }
}

impl<O> Clone for Slot<O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O> Copy for Slot<O> {}

/// Whether `O` skips this field of a JSON request. A *record* is what `generate` or the suite
/// prints, and it is a request too, so the fields that hold its results are skipped.
pub(super) fn is_record_field<O: Operation>(name: &str) -> bool {
    const RESULTS: [&str; 8] =
        ["seed", "moves", "path", "stats", "reason", "closest", "prompt", "about"];
    O::TAKES_GRID && RESULTS.contains(&name) && O::FIELDS.iter().all(|field| field.name != name)
}
