//! The trait that every operation implements, and the types in its signatures.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::decode::Field;
use super::error::Error;
use super::size::Size;
use crate::picture::Picture;
use crate::puzzle::Grid;

/// Something that the service does. A value holds the options of one request, and
/// `Default` gives those that the request leaves out.
pub(crate) trait Operation: Clone + Default + Send + Sync + 'static {
    /// Its route and its command.
    const NAME: &'static str;
    /// What it does, for `--help`.
    const SUMMARY: &'static str;
    /// Whether a request brings a grid.
    const TAKES_GRID: bool = true;
    /// The fields of a request, other than `grid` and `id`.
    const FIELDS: &'static [Field<Self>];

    /// What it works on.
    type Input: Send;

    /// The most bytes that its options take if they are read from `len` bytes of text.
    fn options_memory(_len: usize) -> usize {
        0
    }

    /// Checks that the options and the grid make sense together.
    fn input(&self, grid: Option<Grid>) -> Result<Self::Input, Error>;

    /// The rows and columns of the grid that it works on.
    fn sides(input: &Self::Input) -> (usize, usize);

    /// The most that it takes, with any options, on a grid of up to this size.
    fn cost(size: Size) -> Cost;

    /// About how long it takes with these options, for each cell. The unit of work
    /// is one cell of the `dp` solver, which is a few nanoseconds.
    fn work_per_cell(&self) -> usize;

    /// The fields of its reply, other than `id`.
    fn answer(&self, input: &Self::Input) -> (impl Serialize, Verdict);

    /// Its answer as a picture, which `render` turns into text or SVG.
    fn draw(&self, input: &Self::Input, render: Render) -> Result<(String, Verdict), Error>;
}

/// Writes a picture in one format.
pub(crate) type Render = fn(&Picture<'_>) -> String;

/// Upper bounds in bytes, which a request is charged before it is answered.
pub(crate) struct Cost {
    /// Working memory, beside the grid.
    pub memory: usize,
    /// What its JSON reply needs beyond a few short fields.
    pub reply: usize,
}

/// What became of one puzzle. The names are labels in the metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Verdict {
    Solved,
    NoPath,
    GoalBlocked,
    PathOptimal,
    PathLonger,
    PathInvalid,
    ClaimCorrect,
    ClaimWrong,
    Repaired,
    RepairUnneeded,
    RepairImpossible,
    Generated,
    Parsed,
    BadLine,
}
