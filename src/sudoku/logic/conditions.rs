//! What one cage, line or dot rules out, taken by itself.
//!
//! ```text
//! combination    a cage of 7 in three cells can only be 124, so its other marks go
//! bounds         on a thermometer of four cells the bulb is at most 6, and the tip at least 4
//! constraint     no way to fill the cells of one constraint has a certain mark
//! needed digit   every way has a 9 somewhere, so a cell that sees all those places is no 9
//! ```
//!
//! The first two are special cases of the third. They come first because they are easier to see,
//! and their sentences say more.

use super::cache::{Cache, Question};
use super::marks::{Changes, Marks};
use super::rating::Rating;
use super::step::{Evidence, Source, Step};
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::constraint::{Condition, Different, Primitive};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::layout::House;
use crate::sudoku::size::Cell;

/// Offers `find` each condition that has changed since it last gave nothing for this question.
fn search<const W: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    question: Question,
    find: impl Fn(usize, &Condition) -> Option<Step>,
) -> Option<Step> {
    marks.layout.conditions().iter().enumerate().find_map(|(number, condition)| {
        cache.unless_fruitless(question, number, marks.count_in(&condition.cells), || {
            find(number, condition)
        })
    })
}

/// The step that removes the marks of `cells` that are not among their `kept` digits, if any.
pub(super) fn keeping<const W: usize>(
    marks: &Marks<W>,
    technique: &'static str,
    kept: impl IntoIterator<Item = (Cell, Digits)>,
    evidence: impl FnOnce() -> Evidence,
) -> Option<Step> {
    let lost = |(cell, kept): (Cell, Digits)| {
        (marks.cells[cell] - kept).iter().map(move |digit| (cell, digit))
    };
    let mut removed = Vec::from_iter(kept.into_iter().flat_map(lost));
    removed.sort_unstable();
    let evidence = (!removed.is_empty()).then(evidence)?;
    Some(Step::removing(technique, Rating::NONE, removed, evidence))
}

fn combinations_of(condition: &Condition) -> Option<&Different> {
    match condition.primitives.first()? {
        Primitive::Different(different) if different.combinations.is_some() => Some(different),
        _ => None,
    }
}

pub fn combination<const W: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    _: Changes<W>,
) -> Option<Step> {
    search(marks, cache, Question::Combination, |number, condition| {
        narrowed_to_combinations(marks, number, combinations_of(condition)?, None)
    })
}

/// A digit whose places in some house all lie in a cage is in that cage's combination.
pub fn forced_combination<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    marks.layout.conditions().iter().enumerate().find_map(|(number, condition)| {
        let cage = combinations_of(condition)?;
        let cells = CellSet::<W>::from_iter(cage.cells.iter().copied()) & marks.empty;
        let mut houses =
            marks.layout.boxes_first().filter(|&house| (marks.house(house) & cells).has_several());
        houses.find_map(|house| {
            let is_forced =
                |&digit: &Digit| (marks.cells_with(digit) & marks.house(house)).lies_in(cells);
            let mut forced = marks.missing(house).iter().filter(is_forced);
            forced.find_map(|digit| {
                narrowed_to_combinations(marks, number, cage, Some((house, digit)))
            })
        })
    })
}

fn narrowed_to_combinations<const W: usize>(
    marks: &Marks<W>,
    condition: usize,
    cage: &Different,
    forced: Option<(House, Digit)>,
) -> Option<Step> {
    let has_forced = |set: &Digits| forced.is_none_or(|(_, digit)| set.contains(digit));
    let sets = Vec::from_iter(cage.fitting(&marks.possible).filter(has_forced));
    let digits = sets.iter().fold(Digits::NONE, |all, &set| all | set);
    let kept = cage.cells.iter().map(|&cell| (cell, digits));
    keeping(marks, "combination", kept, || Evidence::Combinations { condition, sets, forced })
}

pub fn bounds<const W: usize>(marks: &Marks<W>, cache: &Cache<W>, _: Changes<W>) -> Option<Step> {
    search(marks, cache, Question::Bounds, |number, condition| {
        let rules = || condition.primitives.iter().filter(|rule| rule.is_about_bounds());
        let mut narrowed = rules().next().map(|_| marks.possible.clone())?;
        // A pass in each direction carries the bounds along a whole thermometer.
        rules().chain(rules().rev()).for_each(|rule| _ = rule.narrow(&mut narrowed));
        let kept = condition.cells.iter().map(|&cell| (cell, narrowed[cell]));
        keeping(marks, "bounds", kept.clone(), || {
            let left = kept.filter(|&(cell, digits)| digits != marks.possible[cell]);
            Evidence::Bounds { condition: number, left: left.collect() }
        })
    })
}

/// What a constraint rules out, if it is only about one or two cells at a time.
pub fn simple<const W: usize>(marks: &Marks<W>, cache: &Cache<W>, _: Changes<W>) -> Option<Step> {
    let is_simple = |rule: &Primitive| matches!(rule, Primitive::Allowed(..) | Primitive::Pair(_));
    search(marks, cache, Question::Support, |number, condition| {
        let is_simple = condition.cells.len() <= 2 || condition.primitives.iter().all(is_simple);
        is_simple.then(|| unsupported(marks, number, condition))?
    })
}

pub fn any<const W: usize>(marks: &Marks<W>, cache: &Cache<W>, _: Changes<W>) -> Option<Step> {
    search(marks, cache, Question::HardSupport, |number, condition| {
        unsupported(marks, number, condition)
    })
}

fn unsupported<const W: usize>(
    marks: &Marks<W>,
    number: usize,
    condition: &Condition,
) -> Option<Step> {
    let supported = condition.supported(marks.layout, &marks.possible);
    let kept = condition.cells.iter().copied().zip(supported);
    keeping(marks, "constraint", kept, || Evidence::Condition(number))
}

/// A house needs each of its missing digits. Where its places for one are seen through a cage or a
/// knight's move, locked candidates would not notice.
pub fn needed_by_house<const W: usize>(marks: &Marks<W>, changes: Changes<W>) -> Option<Step> {
    marks.changed_houses(changes).find_map(|house| {
        let mut digits = marks.missing(house).iter();
        digits.find_map(|digit| seeing_all(marks, Source::House(house), marks.house(house), digit))
    })
}

pub fn needed_by_condition<const W: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    _: Changes<W>,
) -> Option<Step> {
    search(marks, cache, Question::Need, |number, condition| {
        let cells = CellSet::from_iter(condition.cells.iter().copied());
        let marked =
            condition.cells.iter().fold(Digits::NONE, |all, &cell| all | marks.cells[cell]);
        marked.iter().find_map(|digit| {
            let step = seeing_all(marks, Source::Condition(number), cells, digit)?;
            let mut without = marks.possible.clone();
            for cell in (cells & marks.empty).iter() {
                without[cell] = without[cell] - Digits::only(digit);
            }
            (!condition.can_hold(marks.layout, &without)).then_some(step)
        })
    })
}

/// The step that follows if one of the empty `cells` holds `digit`.
fn seeing_all<const W: usize>(
    marks: &Marks<W>,
    source: Source,
    cells: CellSet<W>,
    digit: Digit,
) -> Option<Step> {
    let places = cells & marks.cells_with(digit);
    let removed = marks.among(marks.seeing(places) & marks.cells_with(digit), Digits::only(digit));
    let evidence = (!removed.is_empty()).then(|| Evidence::Needed {
        source,
        digit,
        places: places.iter().collect(),
    })?;
    Some(Step::removing("needed digit", Rating::NONE, removed, evidence))
}
