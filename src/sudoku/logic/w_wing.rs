//! The W-wing: two cells with the same two marks, which between them see every place of one of those
//! digits in some house.
//!
//! ```text
//! 12  .  . | .  .  .       If both cells were 1, the bottom row would have no place
//!  .  .  . | . 12  .       left for its 1. So one of them is 2, and a cell that sees
//!  1  .  . | .  1  .       both is not.
//! ```

use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Step};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;

pub fn find<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    marks.pairs.iter().find_map(|first| {
        let twins = marks
            .pairs
            .iter()
            .filter(|&second| second > first && marks.cells[second] == marks.cells[first]);
        let mut cases =
            twins.flat_map(|second| marks.cells[first].iter().map(move |digit| (second, digit)));
        cases.find_map(|(second, linked)| wing(marks, [first, second], linked))
    })
}

fn wing<const W: usize>(
    marks: &Marks<W>,
    cells @ [first, second]: [Cell; 2],
    linked: Digit,
) -> Option<Step> {
    let (both, other) =
        (CellSet::from_iter(cells), (marks.cells[first] - Digits::only(linked)).single()?);
    let removed = Some(marks.among(marks.seeing(both), Digits::only(other)))
        .filter(|removed| !removed.is_empty())?;
    let sides = marks.layout.boxes_first().find_map(|house| {
        let places = marks.house(house) & marks.cells_with(linked);
        let (near, far) = (places & marks.peers(first), places - marks.peers(first));
        let is_link = !near.is_empty() && !far.is_empty() && far.lies_in(marks.peers(second));
        (is_link && !places.meets(both)).then_some([near, far])
    })?;
    let links = vec![
        [vec![(first, other)], vec![(first, linked)]],
        sides.map(|side| marks.among(side, Digits::only(linked))),
        [vec![(second, linked)], vec![(second, other)]],
    ];
    Some(Step::removing("w-wing", Rating::NONE, removed, Evidence::Chain { links, is_loop: false }))
}
