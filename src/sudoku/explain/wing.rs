//! The XY-wing: a cell with two marks, and two peers that each answer one of them.
//!
//! ```text
//! 12  .  .  | 13        If the corner is 1, the cell to its right is 3.
//!  .  .  .  |  .        If it is 2, the cell below it is 3. Either way
//! ----------+---        one of those *pincers* is 3, so a cell that
//! 23  .  .  | 34        sees both is not: the last cell must be 4.
//! ```

use super::{Marks, Step, cell_names};

pub fn find(marks: &Marks) -> Option<Step> {
    let Marks { size, geometry, .. } = *marks;
    let pairs: Vec<_> =
        (0..marks.cells.len()).filter(|&cell| marks.cells[cell].len() == 2).collect();
    pairs.iter().find_map(|&pivot| {
        let choice = marks.cells[pivot];
        let is_pincer = |&cell: &usize| {
            geometry.are_peers(pivot, cell) && (marks.cells[cell] & choice).len() == 1
        };
        let pincers: Vec<_> = pairs.iter().copied().filter(is_pincer).collect();
        let mut wings = pincers
            .iter()
            .flat_map(|&a| pincers.iter().filter(move |&&b| a < b).map(move |&b| [a, b]));
        wings.find_map(|[a, b]| {
            let shared = marks.cells[a] - choice;
            if marks.cells[a] == marks.cells[b] || marks.cells[b] - choice != shared {
                return None;
            }
            let seen = (0..marks.cells.len())
                .filter(|&cell| geometry.are_peers(cell, a) && geometry.are_peers(cell, b));
            Step::removing("xy-wing", marks.among(seen, shared), move |symbols| {
                let (pivot, choice) = (size.cell_name(pivot), symbols.names(choice));
                format!(
                    "whichever of {choice} is in {pivot}, one of {} is {}",
                    cell_names(size, &[a, b]),
                    symbols.names(shared)
                )
            })
        })
    })
}
