//! Every layout, from the generator through text and back, beside a solver that knows only the
//! rules.

use std::collections::{BTreeMap, BTreeSet};

use super::format::{self, Hints, Reader, Shape};
use super::setter::{Recipe, Wish, shuffle};
use super::solve::Solver;
use super::{Board, Boxes, Regions, Rule, RuleSet, Size, Symbols, Variant};
use crate::testing::input;
use crate::text::{Silent, Wait};

pub fn variants() -> Vec<Variant> {
    let of =
        |side, rules| Variant { rules: Some(rules), ..Variant::of(Size::with_side(side).unwrap()) };
    let sides = [
        (RuleSet::CLASSIC, &[6, 8, 10, 12][..]),
        (Rule::X.into(), &[4, 6, 8, 9]),
        (Rule::Windoku.into(), &[4, 9]),
        (Rule::Jigsaw.into(), &[4, 5, 6, 7, 9, 10]),
    ];
    let mut all = Vec::from_iter(
        sides.iter().flat_map(|&(rules, sides)| sides.iter().map(move |&side| of(side, rules))),
    );
    all.push(Variant { boxes: Some(Boxes(2, 3)), ..of(6, RuleSet::CLASSIC) });
    let rows = Regions::of(&Vec::from_iter((0..25).map(|cell| cell / 5))).ok();
    all.push(Variant { regions: rows, ..of(5, Rule::X.into()) });
    all
}

fn solver() -> Solver {
    Solver::new(fearless_simd::Level::new())
}

fn puzzles() -> impl Iterator<Item = Board> {
    let of = |variant| {
        Recipe::new(&variant, Wish::default()).unwrap().puzzles(solver(), 1, 0..2, &Silent)
    };
    variants().into_iter().flat_map(of).map(Result::unwrap)
}

/// The groups of cells that must differ, by the rules as a puzzle book states them.
fn houses(board: &Board) -> Vec<Vec<usize>> {
    let (side, variant) = (board.size().side(), board.layout.variant());
    let Boxes(width, height) = variant.boxes.unwrap_or(Boxes(1, 1));
    let window = |at: usize, length| (!at.is_multiple_of(length + 1)).then_some(at / (length + 1));
    let groups = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let is = |rule| variant.has(rule);
        [
            Some((row, 0)),
            Some((column, 0)),
            Some(variant.regions.as_ref().map_or((row / height, column / width), |regions| {
                (regions.numbers()[cell].into(), 0)
            })),
            (is(Rule::X) && row == column).then_some((0, 0)),
            (is(Rule::X) && row + column == side - 1).then_some((0, 0)),
            window(row, height).zip(window(column, width)).filter(|_| is(Rule::Windoku)),
        ]
    };
    let mut houses = BTreeMap::<_, Vec<_>>::new();
    for cell in 0..side * side {
        for (kind, group) in groups(cell).into_iter().enumerate() {
            group.inspect(|&group| houses.entry((kind, group)).or_default().push(cell));
        }
    }
    houses.into_values().collect()
}

/// Tries each digit of a cell, or each place of a digit in a house, wherever there are the fewest.
fn plain_count(cells: &mut [Option<usize>], houses: &[Vec<usize>]) -> u64 {
    let (side, mut seen) = (houses[0].len(), vec![0u64; cells.len()]);
    let held = |house: &[usize]| {
        house.iter().filter_map(|&cell| cells[cell]).fold(0u64, |held, digit| held | 1 << digit)
    };
    for (house, held) in houses.iter().map(|house| (house, held(house))) {
        house.iter().for_each(|&cell| seen[cell] |= held);
    }
    let fits =
        |&(cell, digit): &(usize, usize)| cells[cell].is_none() && seen[cell] >> digit & 1 == 0;
    let empty = (0..cells.len()).filter(|&cell| cells[cell].is_none());
    let mut choices = Vec::from_iter(
        empty.map(|cell| Vec::from_iter((0..side).map(|digit| (cell, digit)).filter(fits))),
    );
    for (house, held) in houses.iter().map(|house| (house, held(house))) {
        let missing = (0..side).filter(|digit| held >> digit & 1 == 0);
        choices.extend(
            missing.map(|digit| house.iter().map(|&cell| (cell, digit)).filter(fits).collect()),
        );
    }
    let Some(choice) = choices.into_iter().min_by_key(Vec::len) else { return 1 };
    let count = |(cell, digit): (usize, usize)| {
        cells[cell] = Some(digit);
        let count = plain_count(cells, houses);
        cells[cell] = None;
        count
    };
    choice.into_iter().map(count).sum()
}

#[test]
fn a_puzzle_of_any_layout_has_one_solution_and_so_has_its_shuffle() {
    for board in puzzles().flat_map(|puzzle| [shuffle(&puzzle, 1), puzzle]) {
        let mut cells =
            Vec::from_iter(board.cells.iter().map(|cell| cell.map(|digit| digit.index())));
        assert_eq!(plain_count(&mut cells, &houses(&board)), 1, "{:?}", board.layout.variant());
    }
}

#[test]
fn a_layout_travels_with_its_board_in_every_shape() {
    for puzzle in puzzles() {
        for shape in [Shape::Grid, Shape::Line, Shape::Boxed, Shape::Marks] {
            let mut text = Vec::new();
            format::write(&puzzle, &Symbols::usual(puzzle.size()), shape, &mut text);
            let is_bare = shape == Shape::Line && !text.starts_with(b"#");
            let variant = if is_bare { Variant::of(puzzle.size()) } else { Variant::default() };
            let read =
                Reader::new(input(&text), Hints { variant, symbols: None }).next_puzzle(Wait::Yes);
            let read = read.unwrap().unwrap().board;
            // The last mark of a cell may be read as its digit.
            assert!(
                read == puzzle
                    || shape == Shape::Marks && solver().solve(&read) == solver().solve(&puzzle)
            );
        }
    }
}

#[test]
fn drawn_regions_are_in_one_piece_and_are_no_boxes() {
    let jigsaws = Vec::from_iter(
        puzzles().filter(|puzzle| puzzle.layout.variant().rules == Some(Rule::Jigsaw.into())),
    );
    assert_eq!(jigsaws.len(), 12);
    for Board { layout, .. } in jigsaws {
        let (size, regions) = (layout.size, layout.regions().numbers());
        assert!(size == Size::FOUR || *layout.regions() != Regions::boxes(size.squarest_boxes()));
        for cell in 0..regions.len() {
            let mut piece = BTreeSet::from([cell]);
            for _ in 0..size.side() {
                let next = piece.clone().into_iter().flat_map(|cell| size.neighbours(cell));
                piece.extend(next.filter(|&neighbour| regions[neighbour] == regions[cell]));
            }
            assert_eq!(piece.len(), size.side());
        }
    }
}
