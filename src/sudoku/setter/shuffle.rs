//! Disguises a puzzle: the result looks different, and takes the same reasoning.

use crate::random::Random;
use crate::sudoku::Board;
use crate::sudoku::digits::Digit;

/// Renames the digits, reorders the bands of boxes and the lines within each, and may swap rows with
/// columns. What is done depends only on the seed, so a puzzle and its solution stay together.
pub fn shuffle(board: &Board, seed: u64) -> Board {
    let (size, random) = (board.size(), &mut Random::new(seed));
    let (side, box_side) = (size.side(), size.box_side());
    let mut order = |count: usize| {
        let mut order = Vec::from_iter(0..count);
        random.shuffle(&mut order);
        order
    };
    let digits = order(side);
    let [rows, columns] = [(); 2].map(|()| {
        let bands = order(box_side).into_iter().map(|band| (band, order(box_side)));
        Vec::from_iter(
            bands.flat_map(|(band, lines)| lines.into_iter().map(move |it| band * box_side + it)),
        )
    });
    let is_transposed = order(2)[0] == 1;
    let source = |cell: usize| {
        let (row, column) = (rows[cell / side], columns[cell % side]);
        if is_transposed { column * side + row } else { row * side + column }
    };
    board.rearranged(source, |digit| Digit::from_index(digits[digit.index()]))
}
