//! The sums that follow from the houses: the *rule of 45*.
//!
//! A row adds up to 45. Take away the cages that lie in it, and the cells that are left, the
//! *innies*, have a known sum. Take away every cage that touches it, and so have the cells that
//! stick out, the *outies*.
//!
//! ```text
//! A A A B B B C C D       A + B + C + d = 45, so the innie d is 45 - A - B - C.
//!                 D       A + B + C + D - d' = 45, so the outie d' is A + B + C + D - 45.
//! ```
//!
//! The same goes for a run of rows or columns and for neighbouring boxes. It also goes for any sum
//! in place of a cage, since all that is done is to subtract one equation from another.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::{Primitive, Sum};
use crate::sudoku::Layout;
use crate::sudoku::layout::{House, Line};

/// A sum that follows from some houses, which share no cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Implied {
    pub houses: Vec<House>,
    /// Cells inside the houses have positive weights, and those outside have negative ones.
    pub sum: Sum,
}

/// Which of the sums that touch an area are taken away from it.
#[derive(Clone, Copy)]
enum Taken {
    Inside,
    Touching,
    /// Those that have more cells inside than outside. A long one may have one fewer.
    LargelyInside,
}

/// The implied sums with at most `most_cells` cells, shortest first.
pub fn sums(layout: &Layout, most_cells: usize) -> Vec<Implied> {
    let known = Vec::from_iter(layout.primitives().filter_map(|primitive| match primitive {
        Primitive::Sum(sum) if sum.terms.iter().all(|&(_, weight)| weight.abs() == 1) => Some(sum),
        _ => None,
    }));
    if known.is_empty() {
        return Vec::new();
    }
    let (side, mut implied, mut seen) = (layout.size.side() as i32, Vec::new(), HashSet::default());
    let [mut area, mut weights] = [0; 2].map(|_| vec![0; layout.size.cell_count()]);
    for houses in areas(layout, &known) {
        area.fill(0);
        houses.iter().flat_map(|&house| layout.cells(house)).for_each(|&cell| area[cell] = 1);
        let touching = known.iter().filter(|sum| sum.cells().any(|cell| area[cell] > 0));
        let touching = Vec::from_iter(touching.copied());
        let total = houses.len() as i32 * side * (side + 1) / 2;
        for taken in [Taken::Inside, Taken::Touching, Taken::LargelyInside] {
            weights.copy_from_slice(&area);
            let rest = remainder(&mut weights, total, &touching, taken, most_cells);
            let new = rest.filter(|sum| sum.total != total || sum.terms.len() != side as usize);
            if let Some(sum) = new.filter(|sum| seen.insert(sum.terms.clone())) {
                seen.insert(sum.terms.iter().map(|&(cell, weight)| (cell, -weight)).collect());
                implied.push(Implied { houses: houses.clone(), sum });
            }
        }
    }
    implied.sort_by_key(|implied| implied.sum.terms.len());
    implied
}

/// What is left of the sum over an area, if that has one to `most_cells` cells. A cell that is left
/// twice counts twice.
fn remainder(
    weights: &mut [i32],
    mut total: i32,
    known: &[&Sum],
    taken: Taken,
    most_cells: usize,
) -> Option<Sum> {
    for sum in known {
        let cancelled = sum.terms.iter().filter(|&&(cell, weight)| weights[cell] == weight).count();
        let added = sum.cells().filter(|&cell| weights[cell] == 0).count();
        let is_taken = match taken {
            Taken::Inside => cancelled == sum.terms.len(),
            Taken::Touching => cancelled > 0 && cancelled + added == sum.terms.len(),
            Taken::LargelyInside => cancelled + usize::from(cancelled > 2) * 2 > added,
        };
        if is_taken {
            sum.terms.iter().for_each(|&(cell, weight)| weights[cell] -= weight);
            total -= sum.total;
        }
    }
    let count: usize = weights.iter().map(|weight| weight.unsigned_abs() as usize).sum();
    let terms = weights.iter().copied().enumerate().filter(|&(_, weight)| weight != 0);
    (1..=most_cells).contains(&count).then(|| Sum { terms: terms.collect(), total })
}

/// Each house, each run of rows or columns, each two or three neighbouring boxes, and the boxes
/// that a long sum runs through. The smallest come first, since a person would look there first.
fn areas(layout: &Layout, known: &[&Sum]) -> Vec<Vec<House>> {
    let side = layout.size.side();
    let mut areas = Vec::from_iter(layout.boxes_first().map(|house| vec![house]));
    for line in [Line::Row, Line::Column] {
        for (first, last) in (1..side).flat_map(|last| (0..last).map(move |first| (first, last))) {
            areas.push((first..=last).map(|index| layout.line(line, index)).collect());
        }
    }
    let box_of = |cell| layout.houses_of(cell)[2];
    let borders = (0..layout.size.cell_count())
        .flat_map(|cell| layout.size.neighbours(cell).map(move |next| [cell, next].map(box_of)));
    let borders = BTreeSet::from_iter(borders.filter(|[first, second]| first < second));
    let mut triples = BTreeSet::new();
    for &[first, second] in &borders {
        areas.push(vec![first, second]);
        for other in borders.range([first, second]..).skip(1) {
            if other.contains(&first) || other.contains(&second) {
                triples.insert(Vec::from_iter(BTreeSet::from([first, second, other[0], other[1]])));
            }
        }
    }
    areas.extend(triples);
    for sum in known {
        let holds_much =
            |&house: &House| sum.cells().filter(|&cell| box_of(cell) == house).count() > 2;
        let boxes = Vec::from_iter((2 * side..3 * side).filter(holds_much));
        areas.extend((boxes.len() > 1).then_some(boxes));
    }
    areas.sort_by_key(Vec::len);
    areas
}
