//! Disguises a puzzle: the result looks different, and takes the same reasoning.
//!
//! The digits are renamed. On a classic board, the bands of boxes and the lines within each band
//! are reordered. Any other layout allows only the turns and flips that map its houses onto houses.
//! On a board with conditions the values may count, so its digits stay as they are.

use std::borrow::Cow;

use crate::random::Random;
use crate::sudoku::digits::Digit;
use crate::sudoku::size::Cell;
use crate::sudoku::{Board, Boxes, Layout, Regions, Variant};

/// Renames the digits, and moves the cells. The shuffle depends only on the seed and the layout, so
/// a puzzle and its solution get the same one.
pub fn shuffle(board: &Board, seed: u64) -> Board {
    let (side, random) = (board.size().side(), &mut Random::new(seed));
    let mut digits = order(side, random);
    if board.layout.has_conditions() {
        digits.sort_unstable();
    }
    let (sources, layout) = match board.layout.variant() {
        variant @ &Variant { boxes: Some(boxes), .. } if variant.is_plain_but_for_boxes() => {
            (reordered(boxes, random), board.layout.clone())
        }
        _ => {
            let turns = order(8, random).into_iter().map(|way| turned(side, way));
            let mut fitting = turns.filter_map(|sources| {
                Some((sources.clone(), moved_layout(&board.layout, &sources)?))
            });
            fitting.next().expect("every layout can stay as it is")
        }
    };
    let moved =
        board.rearranged(|cell| sources[cell], |digit| Digit::from_index(digits[digit.index()]));
    Board { layout, ..moved }
}

fn order(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    random.shuffle(&mut order);
    order
}

/// Where each cell comes from, if the bands of boxes and the lines within each are reordered. With
/// square boxes, rows may also become columns.
fn reordered(Boxes(width, height): Boxes, random: &mut Random) -> Vec<Cell> {
    let side = width * height;
    let [rows, columns] =
        [height, width].map(|thickness| {
            let bands = order(side / thickness, random)
                .into_iter()
                .map(|band| (band, order(thickness, random)));
            Vec::from_iter(bands.flat_map(|(band, lines)| {
                lines.into_iter().map(move |line| band * thickness + line)
            }))
        });
    let [down, across] =
        if order(2, random)[0] == 1 && width == height { [1, side] } else { [side, 1] };
    (0..side * side).map(|cell| rows[cell / side] * down + columns[cell % side] * across).collect()
}

/// Where each cell comes from under turn or flip number `way`, of which there are eight.
fn turned(side: usize, way: usize) -> Vec<Cell> {
    let line = |at: usize, bit: usize| if way & bit == 0 { at } else { side - 1 - at };
    let [down, across] = if way & 4 == 0 { [side, 1] } else { [1, side] };
    (0..side * side)
        .map(|cell| line(cell / side, 1) * down + line(cell % side, 2) * across)
        .collect()
}

/// The layout after the cells have moved, together with any regions and constraints. Returns `None`
/// if the move does not map houses onto houses, or makes the number of an arrow read backwards.
fn moved_layout(layout: &Layout, sources: &[Cell]) -> Option<Cow<'static, Layout>> {
    let labels = Vec::from_iter(sources.iter().map(|&cell| layout.regions().numbers()[cell]));
    let regions = layout.variant().regions.as_ref().and_then(|_| Regions::of(&labels).ok());
    let mut places = vec![0; sources.len()];
    sources.iter().enumerate().for_each(|(place, &source)| places[source] = place);
    let constraints = layout.variant().constraints.iter().map(|old| {
        let new = old.moved(|cell| places[cell]);
        (new.clue_cells().is_sorted() || !old.clue_cells().is_sorted()).then_some(new)
    });
    let constraints = constraints.collect::<Option<_>>()?;
    let moved =
        Variant { regions, constraints, ..layout.variant().clone() }.layout(layout.size).ok()?;
    let was_house = |house| {
        let cells = Vec::from_iter(moved.cells(house).iter().map(|&cell| sources[cell]));
        let holds_all = |old| cells.iter().all(|&cell| layout.houses_of(cell).contains(old));
        layout.houses_of(cells[0]).iter().any(holds_all)
    };
    moved.houses().all(was_house).then_some(moved.clone())
}
