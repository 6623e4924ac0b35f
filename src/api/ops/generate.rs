//! `generate`: a puzzle from options and a seed.

use serde::Serialize;

use super::parse::Rows;
use super::solve::{self, Solve};
use crate::api::{Cost, Error, Field, Kind, Operation, Render, Size, Verdict};
use crate::generate::{self, GenerateError, GenerateOptions, MAX_SEED};
use crate::picture::Picture;
use crate::puzzle::{Grid, Puzzle};

#[derive(Clone, Default)]
pub(crate) struct Generate {
    options: GenerateOptions,
    /// Unless it is given, it follows `rows`.
    cols: Option<usize>,
    seed: Option<u64>,
    include_path: bool,
}

/// Options that can be met, and the seed.
pub(crate) struct Order {
    options: GenerateOptions,
    seed: u64,
}

#[derive(Serialize)]
struct Reply {
    seed: u64,
    grid: Rows<Grid>,
    #[serde(flatten)]
    solution: solve::Reply,
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        Self::Options(error.to_string())
    }
}

impl Order {
    fn make(&self) -> Puzzle {
        generate::generate(&self.options, self.seed).expect("`input` has checked the order")
    }
}

impl Operation for Generate {
    const NAME: &'static str = "generate";
    const SUMMARY: &'static str = "Make a puzzle";
    const TAKES_GRID: bool = false;
    const FIELDS: &'static [Field<Self>] = &[
        Field {
            name: "rows",
            kind: Kind::Setting("COUNT"),
            help: "2 to 128 [default: 10]",
            set: |generate, value| value.store(&mut generate.options.rows),
        },
        Field {
            name: "cols",
            kind: Kind::Setting("COUNT"),
            help: "2 to 128 [default: as many as rows]",
            set: |generate, value| value.store(&mut generate.cols),
        },
        Field {
            name: "rotations",
            kind: Kind::Setting("COUNT"),
            help: "How many a shortest path needs; always even [default: drawn by the seed]",
            set: |generate, value| value.store(&mut generate.options.rotations),
        },
        Field {
            name: "walls",
            kind: Kind::Setting("SHARE"),
            help: "About what share of the cells are walls, 0 to 0.8 [default: 0.2]",
            set: |generate, value| value.store(&mut generate.options.walls),
        },
        Field {
            name: "unique",
            kind: Kind::Switch,
            help: "Exactly one shortest path",
            set: |generate, value| value.store(&mut generate.options.unique),
        },
        Field {
            name: "solvable",
            kind: Kind::Setting("BOOL"),
            help: "false makes a near miss, which clearing one wall mends [default: true]",
            set: |generate, value| value.store(&mut generate.options.solvable),
        },
        Field {
            name: "seed",
            kind: Kind::Setting("NUMBER"),
            help: "The same options and seed always give the same puzzle [default: random]",
            set: |generate, value| value.store(&mut generate.seed),
        },
        Field {
            name: "include_path",
            kind: Kind::Switch,
            help: "Also give the moves, or draw them",
            set: |generate, value| value.store(&mut generate.include_path),
        },
    ];

    type Input = Order;

    fn input(&self, _: Option<Grid>) -> Result<Order, Error> {
        let cols = self.cols.unwrap_or(self.options.rows);
        let options = GenerateOptions { cols, ..self.options.clone() };
        options.check()?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..=MAX_SEED));
        if seed > MAX_SEED {
            return Err(GenerateError::Seed { seed }.into());
        }
        Ok(Order { options, seed })
    }

    fn sides(order: &Order) -> (usize, usize) {
        (order.options.rows, order.options.cols)
    }

    /// A short request may ask for the largest puzzle.
    fn cost(_: Size) -> Cost {
        let largest = Size::of(generate::MAX_SIDE, generate::MAX_SIDE);
        let Cost { memory, reply } = Solve::cost(largest);
        Cost { memory: memory + generate::MEMORY, reply: reply + largest.grid_json() }
    }

    fn work_per_cell(&self) -> usize {
        32
    }

    fn answer(&self, order: &Order) -> (impl Serialize, Verdict) {
        let puzzle = order.make();
        let solve =
            Solve { include_path: self.include_path, include_stats: true, ..Solve::default() };
        let (solution, _) = solve.reply(&puzzle);
        (
            Reply { seed: order.seed, grid: Rows(puzzle.grid().clone()), solution },
            Verdict::Generated,
        )
    }

    fn draw(&self, order: &Order, render: Render) -> Result<(String, Verdict), Error> {
        let puzzle = order.make();
        let picture = if self.include_path {
            Solve::default().draw(&puzzle, render)?.0
        } else {
            render(&Picture::of_exercise(&puzzle)?)
        };
        Ok((picture, Verdict::Generated))
    }
}
