//! The hidden rectangle: a unique rectangle in which only one corner need have just the two marks.
//!
//! ```text
//! 12   .  . | 1257       The 1 has no other places in the last row and the last column.
//! 123  .  . | 124        So a 2 in the last cell would make both its neighbours 1 and
//!                        the first cell 2, and the four could swap their digits.
//! ```

use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::Digits;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Step};
use crate::sudoku::size::Cell;

pub fn find<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    let side = marks.layout.size.side();
    marks.pairs.iter().filter(|_| marks.is_unique).find_map(|first| {
        let digits = marks.cells[first];
        let alike = digits.iter().fold(marks.empty, |alike, digit| alike & marks.cells_with(digit));
        (alike - marks.peers(first) - CellSet::only(first)).iter().find_map(|last| {
            let cells = [
                first,
                first - first % side + last % side,
                last - last % side + first % side,
                last,
            ];
            let corners = CellSet::from_iter(cells);
            if !corners.lies_in(alike) || !can_swap(marks, cells) {
                return None;
            }
            let lines = marks.layout.houses_of(last)[..2]
                .iter()
                .fold(CellSet::NONE, |all, &line| all | marks.house(line));
            let confined =
                digits.iter().find(|&digit| (lines & marks.cells_with(digit)).lies_in(corners))?;
            let removed = marks.among(CellSet::only(last), digits - Digits::only(confined));
            let evidence = Evidence::HiddenRectangle { cells, digits, confined };
            Some(Step::removing("hidden rectangle", Rating::NONE, removed, evidence))
        })
    })
}

/// Whether each house that has a corner also has just one corner with the other digit.
fn can_swap<const W: usize>(
    marks: &Marks<W>,
    cells @ [first, second, third, last]: [Cell; 4],
) -> bool {
    let halves = [[first, last], [second, third]].map(CellSet::<W>::from_iter);
    let mut houses = cells.iter().flat_map(|&cell| marks.layout.houses_of(cell));
    houses.all(|&house| halves.iter().all(|&half| (half & marks.house(house)).len() == 1))
}
