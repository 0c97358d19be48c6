//! The 9x9 solver.
//!
//! A *band* is three rows: 27 cells, which fit in a word. For each band and digit, one word says
//! where that digit may still go. Seen from one digit, a band is a 3x3 matrix of *triads*, the three
//! cells that a row and a box share, and the digit must take one triad in each row and each box:
//!
//! ```text
//! x x x        . . x      Only the top row reaches the third box, so it
//! x x .   ->   x x .      cannot serve the other two. A table holds this
//! x x .        x x .      answer for each of the 512 matrices.
//! ```
//!
//! That one look-up finds hidden singles and locked candidates in rows and boxes. Then a box whose
//! places lie in one column clears that column in the other bands, and a row with one place left
//! takes the cell from the other digits. When no word changes any more, cells with one digit left
//! are filled, and when there are none the solver guesses.

use super::{Deadline, Failure, Found};
use crate::bits::ones;
use crate::sudoku::digits::Digit;
use crate::sudoku::{Board, Size};

const BAND: u32 = (1 << 27) - 1;
const ROW: u32 = 0o777;
/// Multiplying by this copies a row to all three.
const EVERY_ROW: u32 = 0o001_001_001;

/// Builds a table with an entry for each 9-bit index.
macro_rules! table {
    ($entry:ident) => {{
        let mut table = [0; 512];
        let mut index = 0;
        while index < 512 {
            table[index] = $entry(index as u32);
            index += 1;
        }
        table
    }};
}

static TRIADS_IN_ROW: [u32; 512] = table!(triads_in_row);
static USABLE_CELLS: [u32; 512] = table!(usable_cells);
static LOCKED_COLUMNS: [u32; 512] = table!(locked_columns);
static LONE_PLACE: [u32; 512] = table!(lone_place);

/// A bit for each triad of a row that has a place.
const fn triads_in_row(row: u32) -> u32 {
    (row & 0o007 != 0) as u32 | ((row & 0o070 != 0) as u32) << 1 | ((row & 0o700 != 0) as u32) << 2
}

/// The cells of those triads in a matrix that are part of a way to take one per row and box.
const fn usable_cells(matrix: u32) -> u32 {
    let ways = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let (mut cells, mut index) = (0, 0);
    while index < ways.len() {
        let [a, b, c] = [ways[index][0], 3 + ways[index][1], 6 + ways[index][2]];
        if (matrix >> a) & (matrix >> b) & (matrix >> c) & 1 != 0 {
            cells |= 7 << (3 * a) | 7 << (3 * b) | 7 << (3 * c);
        }
        index += 1;
    }
    cells
}

/// Given the columns that have a place, the cells of each column that is the only one in its box.
const fn locked_columns(columns: u32) -> u32 {
    (lone_place(columns & 0o007) | lone_place(columns & 0o070) | lone_place(columns & 0o700))
        * EVERY_ROW
}

const fn lone_place(row: u32) -> u32 {
    if row.is_power_of_two() { row } else { 0 }
}

fn row_of(position: usize) -> u32 {
    ROW << (position / 9 * 9)
}

fn rows(places: u32) -> [usize; 3] {
    [places & ROW, places >> 9 & ROW, places >> 18 & ROW].map(|row| row as usize)
}

#[derive(Clone, Copy)]
struct State {
    /// By band and digit. A filled cell stays among the places of its digit.
    places: [[u32; 9]; 3],
    /// Each word as it was when its consequences were last drawn.
    known: [[u32; 9]; 3],
    /// The cells of each band that are not filled yet.
    open: [u32; 3],
}

struct Contradiction;

impl State {
    fn new(board: &Board) -> Self {
        let mut state = Self { places: [[0; 9]; 3], known: [[u32::MAX; 9]; 3], open: [BAND; 3] };
        for (band, cells) in board.cells.chunks(27).enumerate() {
            // Entry 0 gathers the empty cells.
            let (mut givens, mut given_rows) = ([0u32; 10], [0u32; 10]);
            for (position, cell) in cells.iter().enumerate() {
                let entry = cell.map_or(0, |digit| digit.index() + 1);
                givens[entry] |= 1 << position;
                given_rows[entry] |= row_of(position);
            }
            state.open[band] = givens[0];
            state.places[band] =
                std::array::from_fn(|digit| givens[0] & !given_rows[digit + 1] | givens[digit + 1]);
        }
        state
    }

    /// Leaves `digit` no other place in the row. The rest follows in `settle`.
    fn fill(&mut self, band: usize, digit: usize, position: usize) {
        self.places[band][digit] &= !row_of(position) | 1 << position;
    }

    /// Draws the consequences of one word.
    #[inline(always)]
    fn settle(&mut self, band: usize, digit: usize) -> Result<(), Contradiction> {
        let [top, middle, bottom] = rows(self.places[band][digit]);
        let matrix = TRIADS_IN_ROW[top] | TRIADS_IN_ROW[middle] << 3 | TRIADS_IN_ROW[bottom] << 6;
        let places = self.places[band][digit] & USABLE_CELLS[(matrix & ROW) as usize];
        if places == 0 {
            return Err(Contradiction);
        }
        let [top, middle, bottom] = rows(places);
        let locked = LOCKED_COLUMNS[top | middle | bottom];
        self.places[(band + 1) % 3][digit] &= !locked;
        self.places[(band + 2) % 3][digit] &= !locked;
        let filled = LONE_PLACE[top] | LONE_PLACE[middle] << 9 | LONE_PLACE[bottom] << 18;
        self.open[band] &= !filled;
        self.places[band].iter_mut().for_each(|other| *other &= !filled);
        (self.places[band][digit], self.known[band][digit]) = (places, places);
        Ok(())
    }

    /// Goes as far as deduction does, and returns the open cells that have two digits left.
    fn propagate(&mut self) -> Result<[u32; 3], Contradiction> {
        loop {
            let mut has_changed = false;
            for band in 0..3 {
                let differs = |digit: usize| {
                    u64::from(self.places[band][digit] != self.known[band][digit]) << digit
                };
                for digit in ones((0..9).map(differs).sum()) {
                    self.settle(band, digit)?;
                    has_changed = true;
                }
            }
            if has_changed {
                continue;
            }
            let mut pairs = [0; 3];
            for (band, pairs) in pairs.iter_mut().enumerate() {
                let (mut once, mut twice, mut thrice) = (0, 0, 0);
                for places in self.places[band] {
                    thrice |= twice & places;
                    twice |= once & places;
                    once |= places;
                }
                if once != BAND {
                    return Err(Contradiction);
                }
                *pairs = twice & !thrice;
                for position in ones((self.open[band] & !twice).into()) {
                    let digit = ones(self.digits_at(band, position)).next().ok_or(Contradiction)?;
                    self.fill(band, digit, position);
                    has_changed = true;
                }
            }
            if !has_changed {
                return Ok(pairs);
            }
        }
    }

    fn digits_at(&self, band: usize, position: usize) -> u64 {
        (0..9).map(|digit| u64::from(self.places[band][digit] >> position & 1) << digit).sum()
    }

    /// The cell to guess in: of those with the fewest digits, the one with the most open peers.
    fn branching_cell(&self, pairs: [u32; 3]) -> Option<(usize, usize)> {
        let cells = |sets: [u32; 3]| {
            (0..3)
                .flat_map(move |band| ones(sets[band].into()).map(move |position| (band, position)))
        };
        let open_peers = |&(band, position): &(usize, usize)| {
            let (column, square) =
                (EVERY_ROW << (position % 9), (7 * EVERY_ROW) << (position % 9 / 3 * 3));
            let in_other_bands = u64::from(self.open[(band + 1) % 3] & column) << 32
                | u64::from(self.open[(band + 2) % 3] & column);
            (self.open[band] & (row_of(position) | square)).count_ones()
                + in_other_bands.count_ones()
        };
        (cells(pairs).max_by_key(open_peers)).or_else(|| {
            cells(self.open)
                .min_by_key(|&(band, position)| self.digits_at(band, position).count_ones())
        })
    }

    fn board(&self) -> Board {
        let mut board = Board::empty(Size::NINE);
        for (cells, places) in board.cells.chunks_mut(27).zip(self.places) {
            for (digit, mut places) in places.into_iter().enumerate() {
                for _row in 0..3 {
                    cells[places.trailing_zeros() as usize] = Some(Digit::from_index(digit));
                    places &= places - 1;
                }
            }
        }
        board
    }
}

struct Search {
    found: Found,
    deadline: Deadline,
    guesses: u32,
}

impl Search {
    fn explore(&mut self, mut state: State) -> Result<(), Failure> {
        let Ok(pairs) = state.propagate() else { return Ok(()) };
        let Some((band, position)) = state.branching_cell(pairs) else {
            self.found.add(|| state.board());
            return Ok(());
        };
        self.guesses = self.guesses.wrapping_add(1);
        if self.guesses.is_multiple_of(1024) {
            self.deadline.check()?;
        }
        for digit in ones(state.digits_at(band, position)) {
            let mut guess = state;
            guess.fill(band, digit, position);
            self.explore(guess)?;
            if self.found.is_enough() {
                break;
            }
        }
        Ok(())
    }
}

/// The givens must not clash.
pub fn search(board: &Board, limit: u64, deadline: Deadline) -> Result<Found, Failure> {
    let mut search = Search { found: Found::up_to(limit), deadline, guesses: 0 };
    search.explore(State::new(board))?;
    Ok(search.found)
}
