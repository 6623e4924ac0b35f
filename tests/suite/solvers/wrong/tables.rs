//! Mistakes in a dynamic program: its base cases and its order.

use crate::solvers::Solver;
use crate::solvers::board::{Board, Snake};
use crate::solvers::dp::{INFINITY, Table, cells};

pub const SOLVERS: &[Solver] = &[
    Solver("a table from the goal never looks at the goal's cells", |board| {
        Table::new(board, board.goal()).backwards()
    }),
    Solver("a table from the goal looks only at the corner", |board| {
        let is_free = board.is_free(board.goal().head());
        if is_free { Table::new(board, board.goal()).backwards() } else { -1 }
    }),
    Solver("the first row is filled in past a wall", |board| {
        prefilled(board, |col| Snake::horizontal(0, col))
    }),
    Solver("the first column is filled in past a wall", |board| {
        prefilled(board, |row| Snake::horizontal(row, 0))
    }),
    Solver("at each cell, rotations come before slides", |board| {
        each_cell(board, |table, _, cell| {
            table.rotate(cell);
            table.slide(cell, -1);
        })
    }),
    Solver("a rotation overwrites a better value", |board| {
        each_cell(board, |table, board, cell| {
            table.slide(cell, -1);
            if board.has_room(cell) {
                table.relax(cell, cell.rotated());
                table.set(cell.rotated(), INFINITY.min(table.get(cell) + 1));
            }
        })
    }),
    Solver("a rotation is tried only for a snake that no slide has reached", |board| {
        each_cell(board, |table, _, cell| {
            table.slide(cell, -1);
            if table.get(cell).max(table.get(cell.rotated())) == INFINITY {
                table.rotate(cell);
            }
        })
    }),
    Solver("a table from the goal rotates only where no slide leads to the goal", |board| {
        if !board.holds(board.goal()) {
            return -1;
        }
        let mut table = Table::new(board, board.goal());
        for cell in cells(board).rev() {
            table.slide(cell, 1);
            if table.get(cell).max(table.get(cell.rotated())) == INFINITY {
                table.rotate(cell);
            }
        }
        table.answer(Snake::START)
    }),
    Solver("for a vertical snake, a slide from above overwrites a better one", |board| {
        each_cell(board, |table, board, cell| {
            table.slide(cell, -1);
            let (snake, above) = (cell.rotated(), cell.rotated().shifted(-1, 0));
            if board.holds(snake) && table.get(above) < INFINITY {
                table.set(snake, table.get(above) + 1);
            }
            table.rotate(cell);
        })
    }),
    Solver("a slide from above overwrites a better one from the left", |board| {
        each_cell(board, |table, board, cell| {
            for snake in [cell, cell.rotated()].into_iter().filter(|&snake| board.holds(snake)) {
                let above = snake.shifted(-1, 0);
                let from = if table.get(above) < INFINITY { above } else { snake.shifted(0, -1) };
                table.relax(snake, from);
            }
            table.rotate(cell);
        })
    }),
    Solver("a table of one row keeps the old value under a wall", |board| {
        each_cell(board, |table, board, cell| {
            table.slide(cell, -1);
            table.rotate(cell);
            for snake in [cell, cell.rotated()].into_iter().filter(|&snake| !board.holds(snake)) {
                table.set(snake, table.get(snake.shifted(-1, 0)));
            }
        })
    }),
    Solver("each row gets its rotations after all of its slides", |board| {
        each_cell(board, |table, board, cell| {
            table.slide(cell, -1);
            if cell.col == board.n - 1 {
                (0..board.n).for_each(|col| table.rotate(Snake::horizontal(cell.row, col)));
            }
        })
    }),
];

/// Fills a table from the start by calling `visit` for each cell.
fn each_cell(board: &Board, visit: fn(&mut Table, &Board, Snake)) -> i32 {
    let mut table = Table::new(board, Snake::START);
    cells(board).for_each(|cell| visit(&mut table, board, cell));
    table.answer(board.goal())
}

/// Takes each snake along an edge to be reached by slides alone, if its own cells are free.
fn prefilled(board: &Board, along_edge: fn(i32) -> Snake) -> i32 {
    let mut table = Table::new(board, Snake::START);
    for moves in (0..board.n).filter(|&moves| board.holds(along_edge(moves))) {
        table.set(along_edge(moves), moves);
    }
    table.forwards()
}
