//! The canonical form of a 9x9 board: of all its shuffles, the one whose line of 81 cells sorts
//! first, with 0 for an empty cell. Two boards are shuffles of each other exactly if their
//! canonical forms are equal.
//!
//! A shuffle may transpose the board, reorder its columns in 1296 ways and its rows in 1296 ways,
//! and rename its digits. The renaming needs no search: the smallest line always numbers the digits
//! in the order in which they first appear. The rest is a branch and bound:
//!
//! ```text
//! for the board and its transpose, and for each order of the columns:
//!     choose the rows from the top down, finishing one band before starting the next:
//!         rename the digits of the row, and compare it with that row of the best board so far
//!         if it is greater: drop this choice
//!         if it is less: it becomes the best, and the best's rows below it are forgotten
//! ```

use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Size};

type Row = [u8; 9];
type Grid = [Row; 9];

/// The six orders of three things.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Greater than any row.
const UNKNOWN: Row = [u8::MAX; 9];

/// The new name of each digit, or 0 if the digit has not appeared yet. Entry 0 belongs to no digit,
/// and counts the digits that have appeared.
type Names = [u8; 10];

struct Search {
    grid: Grid,
    columns: [usize; 9],
    best: Grid,
}

/// `board` must be a classic 9x9 board without a clash.
pub fn canonical(board: &Board) -> Board {
    let number = |row: usize, column: usize| {
        board.cells[9 * row + column].map_or(0, |digit| digit.index() as u8 + 1)
    };
    let grids: [Grid; 2] = [
        std::array::from_fn(|row| std::array::from_fn(|column| number(row, column))),
        std::array::from_fn(|row| std::array::from_fn(|column| number(column, row))),
    ];
    // Only the emptiest rows can come first: those with the fewest digits in their emptiest box,
    // then in their second emptiest, and so on.
    let fullness = |row: &Row| {
        let mut counts =
            [0, 3, 6].map(|at| row[at..at + 3].iter().filter(|&&digit| digit != 0).count());
        counts.sort_unstable();
        counts
    };
    let least = grids.as_flattened().iter().map(fullness).min();
    let mut search = Search { grid: grids[0], columns: [0; 9], best: [UNKNOWN; 9] };
    for grid in grids {
        search.grid = grid;
        let firsts = (0..9).map(|row| u16::from(Some(fullness(&grid[row])) == least) << row).sum();
        for way in (0..1296).take_while(|_| firsts != 0) {
            let [stacks, within @ ..] = [216, 36, 6, 1].map(|unit| ORDERS[way / unit % 6]);
            search.columns = std::array::from_fn(|at| 3 * stacks[at / 3] + within[at / 3][at % 3]);
            search.extend(0, firsts, 0, [0; 10]);
        }
    }
    Board::classic(
        Size::NINE,
        search.best.as_flattened().iter().map(|&digit| Digit::new(digit)).collect(),
    )
}

impl Search {
    /// Tries each of the `open` rows at `position`. The `used` rows stand above it, and equal the
    /// rows of the best board there.
    fn extend(&mut self, position: usize, open: u16, used: u16, names: Names) {
        for row in crate::bits::ones(open.into()) {
            let Some(names) = self.offer(position, row, names) else { continue };
            let used = used | 1 << row;
            let band = 0b111 << (row / 3 * 3) & !used;
            if position < 8 {
                self.extend(
                    position + 1,
                    if band != 0 { band } else { 0x1ff & !used },
                    used,
                    names,
                );
            }
        }
    }

    /// Compares `row` with the best board's row at `position`. Returns `None` if it is greater, and
    /// otherwise the names with the row's new digits added. If it is less, it becomes the best.
    #[inline]
    fn offer(&mut self, position: usize, row: usize, mut names: Names) -> Option<Names> {
        let (mut named, mut is_less) = ([0; 9], false);
        for (at, &column) in self.columns.iter().enumerate() {
            let digit = usize::from(self.grid[row][column]);
            if digit != 0 && names[digit] == 0 {
                names[0] += 1;
                names[digit] = names[0];
            }
            named[at] = if digit == 0 { 0 } else { names[digit] };
            if !is_less && named[at] > self.best[position][at] {
                return None;
            }
            is_less |= named[at] < self.best[position][at];
        }
        if is_less {
            self.best[position] = named;
            self.best[position + 1..].fill(UNKNOWN);
        }
        Some(names)
    }
}
