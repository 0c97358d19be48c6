//! Checks a step for the tests: against the solution, and by following its chains on the board as a
//! reader would.

use std::collections::BTreeSet;

use super::marks::Marks;
use super::step::{Branch, Evidence, Link, Mark, Premise, Reason, Step};
use crate::sudoku::Board;
use crate::sudoku::digits::Digits;

pub fn check<const W: usize>(marks: &Marks<W>, step: &Step, solution: &Board) {
    let is_right = |&(cell, digit): &Mark| solution.cells[cell] == Some(digit);
    assert!(!step.removed.iter().any(is_right) && step.placed.iter().all(is_right), "{step:?}");
    assert!(step.placed.is_some() == step.removed.is_empty(), "{step:?}");
    assert!(
        step.removed.iter().all(|&(cell, digit)| marks.cells[cell].contains(digit)),
        "{step:?}"
    );
    assert_eq!(BTreeSet::from_iter(&step.removed).len(), step.removed.len(), "{step:?}");
    assert!(is_proved(marks, step), "{step:?}");
}

pub fn sees<const W: usize>(marks: &Marks<W>, a: Mark, b: Mark) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 && marks.layout.are_peers(a.0, b.0))
}

fn all_see<const W: usize>(marks: &Marks<W>, some: &[Mark], others: &[Mark]) -> bool {
    some.iter().all(|&one| others.iter().all(|&other| sees(marks, one, other)))
}

/// Whether these are all the marks of a cell, or of a digit in a house.
pub fn is_unit<const W: usize>(marks: &Marks<W>, mut unit: Vec<Mark>) -> bool {
    unit.sort();
    let (cell, digit) = unit[0];
    let in_house = |&house: &usize| marks.among(marks.house(house), Digits::only(digit)) == unit;
    marks.cells[cell].iter().map(|digit| (cell, digit)).eq(unit.iter().copied())
        || marks.layout.houses_of(cell).iter().any(in_house)
}

fn is_proved<const W: usize>(marks: &Marks<W>, step: &Step) -> bool {
    let results = [step.placed.as_slice(), &step.removed].concat();
    let is_chain = |links: &[Link], is_strong: &dyn Fn(&Link) -> bool| {
        links.iter().all(is_strong)
            && links.windows(2).all(|pair| all_see(marks, &pair[0][1], &pair[1][0]))
    };
    let sees_ends = |links: &[Link]| {
        all_see(marks, &[&links[0][0][..], &links[links.len() - 1][1]].concat(), &results)
    };
    let is_in_unit = |link: &Link| is_unit(marks, link.concat());
    match &step.evidence {
        Evidence::Chain { links, is_loop: false } => {
            is_chain(links, &is_in_unit) && sees_ends(links)
        }
        Evidence::Chain { links, .. } => {
            is_chain(links, &is_in_unit) && all_see(marks, &links[0][0], &links[links.len() - 1][1])
        }
        Evidence::ChainOfSets { links, sets } => {
            let is_in_set = |link: &Link| {
                sets.iter().any(|set| {
                    let cells = set.cells.iter().copied().collect();
                    let digits =
                        Digits::from_iter(marks.among(cells, Digits(!0)).iter().map(|mark| mark.1));
                    cells.lies_in(marks.house(set.house))
                        && digits.len() == set.cells.len() + 1
                        && link[0][0].1 != link[1][0].1
                        && link
                            .iter()
                            .all(|side| *side == marks.among(cells, Digits::only(side[0].1)))
                })
            };
            is_chain(links, &|link| is_in_unit(link) || is_in_set(link)) && sees_ends(links)
        }
        Evidence::Forcing { premise, branches } => {
            let starts = Vec::from_iter(branches.iter().map(|branch| branch.start.mark));
            let ends_there = |branch: &Branch| {
                Known::default().after(marks, branch, branch.start.mark).is_some_and(|known| {
                    match step.placed {
                        Some(mark) => known.truths.contains(&mark),
                        None => results.iter().all(|&mark| known.is_false(marks, mark)),
                    }
                })
            };
            branches.iter().all(ends_there)
                && match premise {
                    Premise::Either => {
                        starts[0] == starts[1] && branches[0].start != branches[1].start
                    }
                    _ => is_unit(marks, starts),
                }
        }
        Evidence::Contradiction(branch) => {
            branch.start.is_true == step.placed.is_none()
                && results.iter().all(|&start| Known::default().refutes(marks, branch, start))
        }
        _ => true,
    }
}

/// What a reader has found so far in a branch.
#[derive(Clone, Default)]
struct Known {
    truths: Vec<Mark>,
    falsehoods: Vec<Mark>,
}

impl Known {
    fn is_false<const W: usize>(&self, marks: &Marks<W>, mark: Mark) -> bool {
        self.falsehoods.contains(&mark) || self.truths.iter().any(|&truth| sees(marks, truth, mark))
    }

    fn refutes<const W: usize>(&self, marks: &Marks<W>, branch: &Branch, start: Mark) -> bool {
        let end = branch.end.mark;
        self.after(marks, branch, start)
            .is_some_and(|known| known.truths.contains(&end) && known.is_false(marks, end))
    }

    /// Follows a branch from `start`. Returns `None` if a link or a lemma does not hold.
    fn after<const W: usize>(
        &self,
        marks: &Marks<W>,
        branch: &Branch,
        start: Mark,
    ) -> Option<Self> {
        let mut known = self.clone();
        if branch.start.is_true {
            known.truths.push(start)
        } else {
            known.falsehoods.push(start)
        }
        let applies = |known: &Self, link: &Link| {
            is_unit(marks, link.concat()) && link[0].iter().all(|&mark| known.is_false(marks, mark))
        };
        for count in 0..=branch.links.len() {
            for lemma in branch.lemmas.iter().filter(|lemma| lemma.links_before == count) {
                let holds = |&removed: &Mark| match &lemma.reason {
                    Reason::Conflict(inner) => {
                        inner.start.is_true && known.refutes(marks, inner, removed)
                    }
                    // However one mark is picked from each link, they clash or one sees the mark.
                    Reason::Pattern(links) => {
                        let (firsts, lasts) = (&links[0][1], &links[links.len() - 1][1]);
                        let picks = |&a: &Mark| {
                            lasts.iter().all(|&b| {
                                links.len() > 1 && sees(marks, a, b)
                                    || sees(marks, a, removed)
                                    || sees(marks, b, removed)
                            })
                        };
                        links.len() <= 2
                            && links.iter().all(|link| applies(&known, link))
                            && firsts.iter().all(picks)
                    }
                };
                lemma.removed.iter().all(holds).then_some(())?;
                known.falsehoods.extend(&lemma.removed);
            }
            if let Some(link) = branch.links.get(count) {
                (applies(&known, link) && link[1].len() == 1).then_some(())?;
                known.truths.extend(&link[1]);
            }
        }
        Some(known)
    }
}
