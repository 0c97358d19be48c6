//! Alternating chains whose ends may be *groups*: all the marks of one digit in some cells. A group is
//! true if one of its marks is.
//!
//! ```text
//! (5)r1c12 = (5)r1c8          a house, cut where another house crosses it
//! (1)r4c12 = (3)r4c23         an almost locked set, such as r4c123 with 1 2 3 4
//! ```
//!
//! Two groups of one digit are weakly linked if every cell of one sees every cell of the other. Each
//! mark in turn is assumed to be true, and a breadth-first search looks for a true group that it
//! sees. A chain of two sets is called ALS-XZ, and one of three an ALS-XY-wing.

use foldhash::HashMap;

use crate::sudoku::cell_set::CellSet;
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::logic::almost_locked::AlmostLocked;
use crate::sudoku::logic::cache::Cache;
use crate::sudoku::logic::marks::{Changes, Marks};
use crate::sudoku::logic::rating::Rating;
use crate::sudoku::logic::step::{Evidence, Mark, Step};

/// Nobody follows a longer chain of groups or sets.
const MOST_LINKS: usize = 12;

pub fn of_groups<const W: usize>(marks: &Marks<W>, _: Changes<W>) -> Option<Step> {
    Web::new(marks).with_houses().with_cells().shortest(MOST_LINKS, "grouped chain")
}

/// A chain of `N` almost locked sets.
pub fn of_sets<const W: usize, const N: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    _: Changes<W>,
) -> Option<Step> {
    Web::new(marks).with_sets(cache).shortest(N, ["als-xz", "als-xy-wing"][N - 2])
}

pub fn of_groups_and_sets<const W: usize>(
    marks: &Marks<W>,
    cache: &Cache<W>,
    _: Changes<W>,
) -> Option<Step> {
    Web::new(marks).with_houses().with_sets(cache).shortest(MOST_LINKS, "als chain")
}

struct Group<'a, const W: usize> {
    digit: Digit,
    cells: CellSet<W>,
    /// The cells with this digit that see the whole group.
    seeing: CellSet<W>,
    /// The groups that are true if this one is false, and the set in which that holds, if any.
    partners: Vec<(usize, Option<&'a AlmostLocked<W>>)>,
}

/// Groups, and the strong links between them.
struct Web<'a, const W: usize> {
    marks: &'a Marks<'a, W>,
    groups: Vec<Group<'a, W>>,
    numbers: HashMap<(Digit, [u64; W]), usize>,
}

/// A strong link of a chain: its false group and its true group, and the link before it.
#[derive(Clone, Copy)]
struct Reached<'a, const W: usize> {
    ends: [usize; 2],
    set: Option<&'a AlmostLocked<W>>,
    before: Option<usize>,
}

impl<'a, const W: usize> Web<'a, W> {
    fn new(marks: &'a Marks<'a, W>) -> Self {
        Self { marks, groups: Vec::new(), numbers: HashMap::default() }
    }

    fn group(&mut self, digit: Digit, cells: CellSet<W>) -> usize {
        *self.numbers.entry((digit, cells.0)).or_insert_with(|| {
            let seeing = self.marks.seeing(cells) & self.marks.cells_with(digit);
            self.groups.push(Group { digit, cells, seeing, partners: Vec::new() });
            self.groups.len() - 1
        })
    }

    /// A group that nothing sees can be in no chain. Of two links between the same groups, the first
    /// is the simpler.
    fn link(&mut self, ends: [usize; 2], set: Option<&'a AlmostLocked<W>>) {
        let is_of_use = |&end: &usize| {
            !self.groups[end].seeing.is_empty() || !self.groups[end].cells.has_several()
        };
        if ends.iter().all(is_of_use)
            && self.groups[ends[0]].partners.iter().all(|known| known.0 != ends[1])
        {
            self.groups[ends[0]].partners.push((ends[1], set));
            self.groups[ends[1]].partners.push((ends[0], set));
        }
    }

    /// Adds each way to cut the places of a digit in a house in two: at one cell, or along another
    /// house.
    fn with_houses(mut self) -> Self {
        let (marks, layout) = (self.marks, self.marks.layout);
        for house in layout.boxes_first() {
            for digit in marks.missing(house).iter() {
                let places = marks.house(house) & marks.cells_with(digit);
                for cell in places.iter() {
                    let parts =
                        layout.houses_of(cell).iter().map(|&other| places & marks.house(other));
                    for part in parts.chain([CellSet::only(cell)]).filter(|&part| part != places) {
                        let ends = [part, places - part].map(|cells| self.group(digit, cells));
                        self.link(ends, None);
                    }
                }
            }
        }
        self
    }

    fn with_cells(mut self) -> Self {
        self.marks
            .pairs
            .iter()
            .for_each(|cell| self.link_digits(CellSet::only(cell), self.marks.cells[cell], None));
        self
    }

    fn with_sets(mut self, cache: &'a Cache<W>) -> Self {
        let mut sets = Vec::from_iter(cache.almost_locked_sets(self.marks).iter().flatten());
        sets.sort_by_key(|set| set.digits.len());
        for set in sets {
            self.link_digits(set.cells, set.digits, set.cells.has_several().then_some(set));
        }
        self
    }

    fn link_digits(&mut self, cells: CellSet<W>, digits: Digits, set: Option<&'a AlmostLocked<W>>) {
        let marks = self.marks;
        let groups = Vec::from_iter(
            digits.iter().map(|digit| self.group(digit, cells & marks.cells_with(digit))),
        );
        for (at, &first) in groups.iter().enumerate() {
            groups[..at].iter().for_each(|&second| self.link([first, second], set));
        }
    }

    /// The linked groups that are false if some cell of `cells` holds `digit`.
    fn rivals(&self, digit: Digit, cells: CellSet<W>) -> impl Iterator<Item = usize> {
        let is_rival = move |group: &Group<W>| match group.digit == digit {
            true => cells.lies_in(group.seeing),
            false => group.cells == cells && !cells.has_several(),
        };
        (0..self.groups.len())
            .filter(move |&at| !self.groups[at].partners.is_empty() && is_rival(&self.groups[at]))
    }

    fn sees(&self, (cell, digit): Mark, group: usize) -> bool {
        let group = &self.groups[group];
        if group.digit == digit {
            group.seeing.contains(cell)
        } else {
            group.cells == CellSet::only(cell)
        }
    }

    /// The step with the fewest strong links, and of those the one with the fewest cells in sets.
    fn shortest(&self, mut most_links: usize, technique: &'static str) -> Option<Step> {
        let rivals = self.groups.iter().map(|group| match group.partners.is_empty() {
            true => Vec::new(),
            false => self.rivals(group.digit, group.cells).collect(),
        });
        let (rivals, all) =
            (Vec::from_iter(rivals), self.marks.among(self.marks.empty, Digits(u64::MAX)));
        let chains = all.iter().filter_map(|&mark| {
            let chain = self.chain_against(mark, &rivals, most_links)?;
            most_links = chain.len();
            Some(chain)
        });
        let cells_in_sets = |chain: &[Reached<W>]| {
            chain.iter().flat_map(|link| link.set).map(|set| set.cells.len()).sum::<usize>()
        };
        let chain = chains.min_by_key(|chain| (chain.len(), cells_in_sets(chain)))?;
        let ends = [chain[0].ends[0], chain[chain.len() - 1].ends[1]];
        let removed =
            all.into_iter().filter(|&mark| ends.iter().all(|&end| self.sees(mark, end))).collect();
        let marks_of = |group: usize| {
            self.marks.among(self.groups[group].cells, Digits::only(self.groups[group].digit))
        };
        let links = chain.iter().map(|link| link.ends.map(marks_of)).collect();
        let sets = chain.iter().flat_map(|link| link.set).map(AlmostLocked::set).collect();
        Some(Step::removing(
            technique,
            Rating::NONE,
            removed,
            Evidence::ChainOfSets { links, sets },
        ))
    }

    /// A shortest chain whose two ends both see `mark`.
    fn chain_against(
        &self,
        mark: Mark,
        rivals: &[Vec<usize>],
        most_links: usize,
    ) -> Option<Vec<Reached<'a, W>>> {
        let [mut is_false, mut is_true] = [0; 2].map(|_| vec![false; self.groups.len()]);
        let mut reached: Vec<Reached<W>> = Vec::new();
        let mut falsehoods =
            Vec::from_iter(self.rivals(mark.1, CellSet::only(mark.0)).map(|group| (group, None)));
        falsehoods.iter().for_each(|&(group, _)| is_false[group] = true);
        for _ in 0..most_links {
            let first_new = reached.len();
            for (falsehood, before) in falsehoods.drain(..) {
                for &(truth, set) in &self.groups[falsehood].partners {
                    if !std::mem::replace(&mut is_true[truth], true) {
                        reached.push(Reached { ends: [falsehood, truth], set, before });
                    }
                }
            }
            if let Some(&last) =
                reached[first_new..].iter().find(|link| self.sees(mark, link.ends[1]))
            {
                let backwards =
                    std::iter::successors(Some(last), |link| Some(reached[link.before?]));
                return Some(Vec::from_iter(backwards).into_iter().rev().collect());
            }
            for (at, link) in reached.iter().enumerate().skip(first_new) {
                let fresh = rivals[link.ends[1]]
                    .iter()
                    .filter(|&&rival| !std::mem::replace(&mut is_false[rival], true));
                falsehoods.extend(fresh.map(|&rival| (rival, Some(at))));
            }
        }
        None
    }
}
