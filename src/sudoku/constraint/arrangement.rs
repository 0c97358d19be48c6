//! How the cells of a constraint must lie on the board.

use crate::sudoku::Size;
use crate::sudoku::size::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Any cells, and at least this many.
    AtLeast(usize),
    Two,
    /// A line that may come back to a cell.
    Walk,
    /// Four cells round one point.
    Square,
    /// A row or a column, in order from either end.
    WholeLine,
    /// A diagonal of any length, in order from one edge to another.
    Diagonal,
    /// One of the two diagonals between corners.
    LongDiagonal,
}

impl Arrangement {
    /// Fails with what the cells should be.
    pub fn check(self, cells: &[Cell], size: Size) -> Result<(), &'static str> {
        let side = size.side();
        let sorted = || Vec::from_iter(std::collections::BTreeSet::from_iter(cells.to_vec()));
        let is_diagonal = |cells: &[Cell]| {
            Self::direction(cells, size).is_some_and(|(down, right)| down * right != 0)
        };
        let (fits, needs) = match self {
            Self::AtLeast(least) => {
                let needs = ["a cell", "at least two cells", "at least three cells"][least - 1];
                (cells.len() >= least, needs)
            }
            Self::Two => (cells.len() == 2, "two cells"),
            Self::Walk => (
                cells.len() >= 2 && cells.windows(2).all(|pair| pair[0] != pair[1]),
                "at least two cells, and none twice in succession",
            ),
            Self::Square => (
                matches!(sorted()[..], [first, second, third, fourth] if second % side != 0
                    && [second, third, fourth] == [first + 1, first + side, first + side + 1]),
                "four cells that meet in a point",
            ),
            Self::WholeLine => (
                cells.len() == side
                    && Self::direction(cells, size).is_some()
                    && !is_diagonal(cells),
                "a whole row or column, in order from the side of its clue",
            ),
            Self::Diagonal => (
                is_diagonal(cells),
                "a whole diagonal, in order from the side of its clue; 'sum' takes any cells",
            ),
            Self::LongDiagonal => (
                cells.len() == side && is_diagonal(&sorted()),
                "a diagonal from corner to corner; 'all-different' takes any cells",
            ),
        };
        if fits { Ok(()) } else { Err(needs) }
    }

    /// The step, in rows and columns, of cells that run straight from edge to edge. A corner by
    /// itself is a diagonal.
    pub fn direction(cells: &[Cell], size: Size) -> Option<(isize, isize)> {
        let steps = [(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (1, 0), (0, -1), (-1, 0)];
        let first = *cells.first()?;
        steps.into_iter().find(|&(down, right)| {
            let ray = std::iter::successors(Some(first), |&cell| size.step(cell, (down, right)));
            size.step(first, (-down, -right)).is_none() && ray.eq(cells.iter().copied())
        })
    }
}
