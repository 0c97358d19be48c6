//! What is known about a board, and the deductions that add to it.
//!
//! A *triad* is the three cells that a box shares with a row or a column. A box has three lying
//! triads and three standing ones, and a board is the set of digits that each of its 54 triads may
//! hold. Cells are not stored: a cell may hold what both of its triads may. A digit that only one
//! lying triad of a box may hold is *bound* to it, and likewise for the standing ones.
//!
//! To *revise* a box is to apply four rules:
//!
//! 1. The three boxes of a band give a digit to three different rows. So a triad keeps a digit
//!    only if the other two boxes can serve the other two rows. The same holds down a stack.
//!
//!    ```text
//!    5 5 5        . . 5      Only the top row reaches the third box,
//!    5 5 .   ->   5 5 .      so it cannot serve the other two.
//!    5 5 .        5 5 .
//!    ```
//!
//! 2. A triad to which three digits are bound holds no other.
//! 3. A digit that is bound to a lying and a standing triad fills the cell where they cross.
//! 4. The digit of a cell that has one left is bound to the cell's triads.
//!
//! Together they find all singles and locked candidates, and some triples.

use fearless_simd::prelude::*;

/// A set of digits is a bit for each.
const ALL_DIGITS: u16 = 0x1ff;

/// The order in which boxes are revised. The three of a diagonal share no row or column, so the
/// processor can overlap them.
const DIAGONALS: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// The digits that the triads of a box may hold. `T` is a set of digits, or a vector of sets.
#[derive(Clone, Copy, Default)]
pub struct Triads<T> {
    pub lying: [T; 3],
    pub standing: [T; 3],
}

/// The boxes of a board, in reading order.
pub type Boxes<T> = [Triads<T>; 9];

/// Like `array::from_fn`, whose closure is not always inlined and then loses the instruction set.
macro_rules! three {
    (|$index:ident| $value:expr) => {
        three!($index, $value, 0 1 2)
    };
    ($index:ident, $value:expr, $($each:literal)*) => {
        [$({
            let $index: usize = $each;
            $value
        }),*]
    };
}
pub(super) use three;

/// The index after `index`, and the one after that, going round from 2 to 0.
#[inline(always)]
fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

impl Triads<u16> {
    /// A box whose cells, by row and column, each have one given digit or none.
    #[inline(always)]
    pub fn with_givens(givens: [[u16; 3]; 3]) -> Self {
        let in_row = three!(|at| givens[at][0] | givens[at][1] | givens[at][2]);
        let in_column = three!(|at| givens[0][at] | givens[1][at] | givens[2][at]);
        Self {
            lying: three!(|at| ALL_DIGITS & !(in_row[others(at).0] | in_row[others(at).1])),
            standing: three!(|at| {
                ALL_DIGITS & !(in_column[others(at).0] | in_column[others(at).1])
            }),
        }
    }
}

/// What a round of revisions has found. Each field is non-zero in the lanes where it applies.
pub struct Findings<S: Simd> {
    pub contradiction: S::u16s,
    pub change: S::u16s,
}

/// Revises each box once, in every lane.
#[inline(always)]
pub fn revise_all<S: Simd>(simd: S, boxes: &mut Boxes<S::u16s>) -> Findings<S> {
    let zero = S::u16s::splat(simd, 0);
    let mut findings = Findings { contradiction: zero, change: zero };
    for box_index in DIAGONALS {
        let (band, stack) = (box_index / 3, box_index % 3);
        let (left, right) = (band * 3 + others(stack).0, band * 3 + others(stack).1);
        let (above, below) = (others(band).0 * 3 + stack, others(band).1 * 3 + stack);
        let old = boxes[box_index];
        let lying = supported::<S>(old.lying, &boxes[left].lying, &boxes[right].lying);
        let standing = supported::<S>(old.standing, &boxes[above].standing, &boxes[below].standing);
        let (new, contradiction) = revise_within(simd, lying, standing);
        findings.contradiction |= contradiction;
        for at in 0..3 {
            findings.change |= new.lying[at] ^ old.lying[at];
            findings.change |= new.standing[at] ^ old.standing[at];
        }
        boxes[box_index] = new;
    }
    findings
}

/// Rule 1, for parallel triads of three boxes.
#[inline(always)]
fn supported<S: Simd>(
    own: [S::u16s; 3],
    second: &[S::u16s; 3],
    third: &[S::u16s; 3],
) -> [S::u16s; 3] {
    three!(|at| {
        let (one, other) = others(at);
        own[at] & (second[one] & third[other] | second[other] & third[one])
    })
}

/// Rules 2 to 4. Returns the box, and the lanes in which it cannot be filled.
#[inline(always)]
fn revise_within<S: Simd>(
    simd: S,
    lying: [S::u16s; 3],
    standing: [S::u16s; 3],
) -> (Triads<S::u16s>, S::u16s) {
    let zero = S::u16s::splat(simd, 0);
    let (in_row, in_column) = (bound::<S>(lying), bound::<S>(standing));
    let lying = three!(|at| has_three::<S>(in_row[at]).select(in_row[at], lying[at]));
    let standing = three!(|at| has_three::<S>(in_column[at]).select(in_column[at], standing[at]));

    let mut possible = Triads { lying: [zero; 3], standing: [zero; 3] };
    let mut filled = possible;
    let (mut forced_twice, mut emptiest) = (zero, !zero);
    for row in 0..3 {
        for column in 0..3 {
            let forced = in_row[row] & in_column[column];
            let digits = forced.simd_eq(0).select(lying[row] & standing[column], forced);
            let beyond_one = digits & (digits - 1);
            let single = beyond_one.simd_eq(0).select(digits, zero);
            possible.lying[row] |= digits;
            possible.standing[column] |= digits;
            filled.lying[row] |= single;
            filled.standing[column] |= single;
            forced_twice |= forced & beyond_one;
            emptiest = emptiest.min(digits);
        }
    }
    let lying = without_others::<S>(possible.lying, filled.lying);
    let standing = without_others::<S>(possible.standing, filled.standing);
    let present = (lying[0] | lying[1] | lying[2]) & (standing[0] | standing[1] | standing[2]);
    let contradiction = emptiest.simd_eq(0).select(!zero, forced_twice | (present ^ ALL_DIGITS));
    (Triads { lying, standing }, contradiction)
}

/// Whether a set has three digits or more. Only the widest vectors can count their bits in a single
/// instruction.
#[inline(always)]
fn has_three<S: Simd>(digits: S::u16s) -> S::mask16s {
    let beyond_one = digits & (digits - 1);
    match S::u16s::LEN {
        32 => digits.count_ones().simd_ge(3),
        _ => (beyond_one & (beyond_one - 1)).simd_ne(0),
    }
}

/// The digits that are bound to each of three parallel triads.
#[inline(always)]
pub fn bound<S: Simd>(triads: [S::u16s; 3]) -> [S::u16s; 3] {
    without_others::<S>(triads, triads)
}

/// Each of `triads`, less what the other two have `taken`.
#[inline(always)]
fn without_others<S: Simd>(triads: [S::u16s; 3], taken: [S::u16s; 3]) -> [S::u16s; 3] {
    three!(|at| triads[at] & !(taken[others(at).0] | taken[others(at).1]))
}
