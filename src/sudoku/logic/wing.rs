//! The XY-wing: a cell with two marks, and two peers that each answer one of them.
//!
//! ```text
//! 12  .  .  | 13        If the corner is 1, the cell to its right is 3.
//!  .  .  .  |  .        If it is 2, the cell below it is 3. Either way
//! ----------+---        one of those *pincers* is 3, so a cell that
//! 23  .  .  | 34        sees both is not: the last cell must be 4.
//! ```

use super::marks::Marks;
use super::step::{Evidence, Finding};

pub fn find(marks: &Marks) -> Option<Finding> {
    let layout = marks.layout;
    let pairs: Vec<_> =
        (0..marks.cells.len()).filter(|&cell| marks.cells[cell].len() == 2).collect();
    pairs.iter().find_map(|&pivot| {
        let choice = marks.cells[pivot];
        let is_pincer = |&cell: &usize| {
            layout.are_peers(pivot, cell) && (marks.cells[cell] & choice).len() == 1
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
                .filter(|&cell| layout.are_peers(cell, a) && layout.are_peers(cell, b));
            let evidence = Evidence::Wing { pivot, choice, pincers: [a, b], shared };
            Finding::removing(marks.among(seen, shared), evidence)
        })
    })
}
