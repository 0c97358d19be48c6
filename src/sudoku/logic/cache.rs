//! Data that several techniques derive from the pencil marks, and that is costly to compute.
//!
//! Each part is computed when a technique first asks for it, and kept until the marks that it
//! depends on change. The reasoner owns the cache, and tells it of every change.

use std::cell::{OnceCell, RefCell};

use super::almost_locked::AlmostLocked;
use super::digit_links::Links;
use super::graph::Graph;
use super::marks::Marks;
use super::step::Step;
use super::templates;
use crate::sudoku::Size;
use crate::sudoku::constraint::implied::{self, Implied};
use crate::sudoku::constraint::{Condition, Primitive};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::solve::Solver;

/// A person would not add up more cells than this.
const MOST_IMPLIED_CELLS: usize = 7;

/// What a technique asks of one condition, or of one implied sum.
#[derive(Clone, Copy)]
pub enum Question {
    Combination,
    Bounds,
    Support,
    HardSupport,
    Need,
    Implied,
}

pub struct Cache<const W: usize> {
    /// Nested chains take their instruction set and their time limit from this. Without it they are
    /// not tried.
    pub solver: Option<Solver>,
    /// The graph and the almost locked sets depend on every mark, so they last for only one step.
    graph: OnceCell<Graph>,
    by_digit: Vec<DigitCache<W>>,
    almost_locked_sets: OnceCell<Vec<Vec<AlmostLocked<W>>>>,
    implied_sums: OnceCell<Vec<(Implied, Condition)>>,
    /// For each question and each condition, its number of marks when it last gave no step.
    fruitless: [RefCell<Vec<usize>>; Question::Implied as usize + 1],
}

/// The data that depends only on the marks of one digit.
#[derive(Default)]
struct DigitCache<const W: usize> {
    is_covered_by_templates: OnceCell<bool>,
    links: OnceCell<Links<W>>,
}

impl<const W: usize> Cache<W> {
    pub fn new(size: Size, solver: Option<Solver>) -> Self {
        let by_digit = (0..size.side()).map(|_| DigitCache::default()).collect();
        Self {
            graph: OnceCell::new(),
            by_digit,
            almost_locked_sets: OnceCell::new(),
            solver,
            implied_sums: OnceCell::new(),
            fruitless: Default::default(),
        }
    }

    /// Each implied sum, also as a condition.
    pub fn implied_sums(&self, marks: &Marks<W>) -> &[(Implied, Condition)] {
        let with_condition = |implied: Implied| {
            let primitives = vec![Primitive::Sum(implied.sum.clone())];
            (implied, Condition::new(String::new(), "", primitives))
        };
        let sums = || implied::sums(marks.layout, MOST_IMPLIED_CELLS).into_iter();
        self.implied_sums.get_or_init(|| sums().map(with_condition).collect())
    }

    /// Calls `find`, unless it gave nothing when condition `number` last had this `count` of marks.
    /// Marks only ever go, so the same count means the same marks.
    pub fn unless_fruitless(
        &self,
        question: Question,
        number: usize,
        count: usize,
        find: impl FnOnce() -> Option<Step>,
    ) -> Option<Step> {
        let mut counts = self.fruitless[question as usize].borrow_mut();
        if counts.len() <= number {
            counts.resize(number + 1, 0);
        }
        let step = (count != counts[number]).then(find).flatten();
        if step.is_none() {
            counts[number] = count;
        }
        step
    }

    pub fn graph(&self, marks: &Marks<W>) -> &Graph {
        self.graph.get_or_init(|| Graph::of(marks))
    }

    /// The sets of each house.
    pub fn almost_locked_sets(&self, marks: &Marks<W>) -> &[Vec<AlmostLocked<W>>] {
        self.almost_locked_sets.get_or_init(|| AlmostLocked::all(marks))
    }

    pub fn strong_links(&self, marks: &Marks<W>, digit: Digit) -> &Links<W> {
        self.by_digit[digit.index()].links.get_or_init(|| Links::of(marks, digit))
    }

    /// Drops from `digits` each digit whose marks all fit a template. A technique that looks at
    /// one digit alone cannot remove a mark of such a digit.
    pub fn uncovered_digits(&self, marks: &Marks<W>, digits: Digits) -> Digits {
        let is_covered = |digit: Digit| {
            let is_covered = &self.by_digit[digit.index()].is_covered_by_templates;
            *is_covered.get_or_init(|| templates::cover_all(marks, digit))
        };
        digits.iter().filter(|&digit| !is_covered(digit)).collect()
    }

    #[inline]
    pub fn forget_whole_board(&mut self) {
        self.graph.take();
        self.almost_locked_sets.take();
    }

    #[inline]
    pub fn forget_digit(&mut self, digit: Digit) {
        self.by_digit[digit.index()] = DigitCache::default();
    }
}
