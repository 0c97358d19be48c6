//! Turns the evidence of a step into what a picture highlights: houses, cells, marks and links.

use std::collections::BTreeMap;

use crate::bits::ones;
use crate::sudoku::Board;
use crate::sudoku::digits::Digits;
use crate::sudoku::layout::House;
use crate::sudoku::logic::Step;
use crate::sudoku::logic::step::{Branch, Evidence, Link, Mark, Pattern, Sequel, Set, Source};
use crate::sudoku::size::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Part of the pattern, or true in a chain.
    True,
    False,
    Placed,
    Removed,
}

#[derive(Default)]
pub struct Highlights {
    pub houses: Vec<House>,
    pub cells: Vec<Cell>,
    pub marks: BTreeMap<Mark, Role>,
    /// The two ends of each link, and whether the link is strong.
    pub links: Vec<(Mark, Mark, bool)>,
}

impl Highlights {
    /// `board` is as it was before the step.
    pub fn of(step: &Step, board: &Board) -> Self {
        let mut highlights = Self::default();
        highlights.add(&step.evidence, board);
        highlights.cells.extend(step.placed.map(|mark| mark.0));
        highlights.marks.extend(step.placed.map(|mark| (mark, Role::Placed)));
        highlights.marks.extend(step.removed.iter().map(|&mark| (mark, Role::Removed)));
        highlights
    }

    fn add(&mut self, evidence: &Evidence, board: &Board) {
        let (layout, all) = (&board.layout, board.size().all_digits());
        match *evidence {
            Evidence::OnlyDigit | Evidence::Guess { .. } => {}
            Evidence::OnlyPlace(house) => self.houses.push(house),
            Evidence::Direct(ref first, house) => {
                self.add(first, board);
                self.houses.push(house);
            }
            Evidence::Locked { house, digit, .. } => {
                self.houses.push(house);
                self.add_marks(layout.cells(house), Digits::only(digit), board);
            }
            Evidence::NakedSet(ref set) | Evidence::HiddenSet(ref set) => self.add_set(set, board),
            Evidence::Fish { digit, base, bases, .. } => {
                for house in ones(bases).map(|at| layout.line(base, at)) {
                    self.houses.push(house);
                    self.add_marks(layout.cells(house), Digits::only(digit), board);
                }
            }
            Evidence::FinnedFish { ref fish, .. } => self.add(fish, board),
            Evidence::HiddenRectangle { ref cells, digits, .. } => {
                self.add_marks(cells, digits, board)
            }
            Evidence::SueDeCoq { ref core, ref sets, .. } => {
                self.add_marks(core, all, board);
                sets.iter().for_each(|set| self.add_set(set, board));
            }
            Evidence::ChainOfSets { ref links, ref sets } => {
                self.cells.extend(sets.iter().flat_map(|set| &set.cells));
                self.add(&Evidence::Chain { links: links.clone(), is_loop: false }, board);
            }
            Evidence::Wing { pivot, pincers: [a, b], .. } => {
                self.add_marks(&[pivot, a, b], all, board)
            }
            Evidence::AlmostLocked { ref set, pair, .. } => {
                self.add_set(set, board);
                self.add_marks(&[pair], all, board);
            }
            Evidence::Aligned { ref cells, ref witnesses } => {
                self.cells.extend(cells);
                self.add_marks(witnesses, all, board);
            }
            Evidence::Deadly { ref pattern, ref escapes, ref sequel } => {
                if let Pattern::Loop(cells, digits) = pattern {
                    self.add_marks(cells, *digits, board);
                    self.marks.values_mut().for_each(|role| *role = Role::False);
                }
                match sequel {
                    Sequel::None => {}
                    Sequel::NakedSet(set) | Sequel::HiddenSet(set) => self.add_set(set, board),
                    Sequel::Confined(house, _) => self.houses.push(*house),
                }
                self.cells.extend(escapes.iter().map(|mark| mark.0));
                self.marks.extend(escapes.iter().map(|&mark| (mark, Role::True)));
            }
            Evidence::Chain { ref links, is_loop } => {
                links.iter().for_each(|link| self.add_link(link));
                let next = links.iter().skip(1).chain(links.first().filter(|_| is_loop));
                self.links.extend(links.iter().zip(next).map(|(a, b)| (a[1][0], b[0][0], false)));
            }
            Evidence::Forcing { ref branches, .. } => {
                branches.iter().for_each(|branch| self.add_branch(branch, board))
            }
            Evidence::Contradiction(ref branch) => self.add_branch(branch, board),
            Evidence::Combinations { condition, forced, .. } => {
                self.houses.extend(forced.map(|(house, _)| house));
                self.cells.extend(&layout.conditions()[condition].cells);
            }
            Evidence::Bounds { condition, .. } | Evidence::Condition(condition) => {
                self.cells.extend(&layout.conditions()[condition].cells)
            }
            Evidence::Needed { source, digit, ref places } => {
                match source {
                    Source::House(house) => self.houses.push(house),
                    Source::Condition(number) => {
                        self.cells.extend(&layout.conditions()[number].cells)
                    }
                }
                self.add_marks(places, Digits::only(digit), board);
            }
            Evidence::Implied(ref implied) => {
                self.houses.extend(&implied.houses);
                self.cells.extend(implied.sum.cells());
            }
        }
    }

    fn add_set(&mut self, set: &Set, board: &Board) {
        self.houses.push(set.house);
        self.add_marks(&set.cells, set.digits, board);
    }

    fn add_marks(&mut self, cells: &[Cell], digits: Digits, board: &Board) {
        let candidates = board.candidates();
        for &cell in cells {
            let digits = candidates[cell] & digits;
            self.cells.extend((!digits.is_empty()).then_some(cell));
            self.marks.extend(digits.iter().map(|digit| ((cell, digit), Role::True)));
        }
    }

    fn add_link(&mut self, [falsehoods, truths]: &Link) {
        falsehoods.iter().for_each(|&mark| _ = self.marks.entry(mark).or_insert(Role::False));
        self.marks.extend(truths.iter().map(|&mark| (mark, Role::True)));
        self.links.extend(falsehoods.iter().map(|&mark| (mark, truths[0], true)));
    }

    fn add_branch(&mut self, Branch { start, links, lemmas, end }: &Branch, board: &Board) {
        self.cells.push(start.mark.0);
        self.marks.insert(start.mark, if start.is_true { Role::True } else { Role::False });
        let mut truths = Vec::from_iter(start.is_true.then_some(start.mark));
        let cause = |truths: &[Mark], mark: Mark| {
            Some((*truths.iter().rfind(|&&truth| board.layout.sees(truth, mark))?, mark, false))
        };
        for link in links {
            self.add_link(link);
            self.links.extend(link[0].iter().filter_map(|&mark| cause(&truths, mark)));
            truths.extend(&link[1]);
        }
        // The lemmas of a nested chain would hide the board, so only what they remove is shown.
        for &mark in lemmas.iter().flat_map(|lemma| &lemma.removed) {
            self.marks.entry(mark).or_insert(Role::False);
        }
        self.links.extend(cause(&truths, end.mark).filter(|_| !end.is_true));
    }
}
