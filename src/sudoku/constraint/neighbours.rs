//! The rules that hold between near cells all over the board: anti-knight, anti-king,
//! non-consecutive, and the negative rules of dots and of X and V.

use std::collections::BTreeSet;

use super::kinds::{self, MARKS};
use super::{Condition, Primitive};
use crate::sudoku::size::Cell;
use crate::sudoku::{Rule, Size, Variant};

/// The moves that lead to a later cell, so that each pair comes once.
const KNIGHT_MOVES: &[(isize, isize)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
const CORNERS: &[(isize, isize)] = &[(1, -1), (1, 1)];

pub fn conditions_of_neighbours(variant: &Variant, size: Size) -> Vec<Condition> {
    let mut conditions = Vec::new();
    for (rule, moves) in [(Rule::AntiKnight, KNIGHT_MOVES), (Rule::AntiKing, CORNERS)] {
        for cell in (0..size.cell_count()).filter(|_| variant.has(rule)) {
            for other in moves.iter().filter_map(|&step| size.step(cell, step)) {
                let [first, second] = [cell, other].map(|cell| size.cell_name(cell));
                let name = format!("the {} rule at {first} {second}", rule.name());
                let primitives = vec![Primitive::different(&[cell, other], None)];
                conditions.push(Condition::new(name, rule.meaning(), primitives));
            }
        }
    }
    if variant.has(Rule::NonConsecutive) {
        let (name, rule) = (Rule::NonConsecutive.name(), Rule::NonConsecutive.meaning());
        conditions.extend(nowhere(kinds::are_consecutive, &BTreeSet::new(), (name, rule), size));
    }
    for mark in MARKS.iter().filter(|mark| variant.negative.contains(&mark.kind)) {
        let lifting = variant.constraints.iter();
        let lifting = lifting.filter(|other| [mark.kind, mark.sibling].contains(&other.kind));
        let marked = lifting.map(|other| in_order(other.cells[0], other.cells[1])).collect();
        let name = format!("negative {}", mark.kind.noun);
        conditions.extend(nowhere(mark.holds, &marked, (&name, mark.negative_rule), size));
    }
    conditions
}

fn in_order(first: Cell, second: Cell) -> [Cell; 2] {
    [first.min(second), first.max(second)]
}

/// For each cell, the condition that `holds` is false of it and each of its neighbours,
/// except in `marked` pairs.
fn nowhere(
    holds: fn(u32, u32) -> bool,
    marked: &BTreeSet<[Cell; 2]>,
    (name, rule): (&str, &'static str),
    size: Size,
) -> Vec<Condition> {
    let pairs = (0..size.cell_count())
        .flat_map(|cell| size.neighbours(cell).map(move |other| [cell, other]))
        .filter(|&[cell, other]| !marked.contains(&in_order(cell, other)));
    let primitives = Primitive::pairs(pairs, size, |first, second| !holds(first, second));
    let centre = |primitive: &Primitive| primitive.cells()[0];
    let condition = |around: &[Primitive]| {
        let name = format!("the {name} rule around {}", size.cell_name(centre(&around[0])));
        Condition::new(name, rule, around.to_vec())
    };
    primitives.chunk_by(|first, second| centre(first) == centre(second)).map(condition).collect()
}
