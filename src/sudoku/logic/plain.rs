//! Plain searches for the techniques of the human style, on a classic 9x9 board. Each tries all that
//! its definition allows. A set of cells is a `u128`.

use std::collections::BTreeSet;

use super::cache::Cache;
use super::chains::grouped;
use super::marks::Marks;
use super::step::{Evidence, Step};
use super::tests::{rated, solved};
use super::{Rating, Style, almost_locked, fish, steps, unique, w_wing};
use crate::sudoku::Size;
use crate::sudoku::cell_set::SMALL;

fn members(set: u128) -> impl Iterator<Item = usize> + Clone {
    (0..81).filter(move |cell| set >> cell & 1 == 1)
}

fn set_of(test: impl Fn(usize) -> bool) -> u128 {
    (0..81).filter(|&cell| test(cell)).map(|cell| 1 << cell).sum()
}

/// The subsets of `set` that are not empty.
fn subsets(set: u128) -> impl Iterator<Item = u128> + Clone {
    std::iter::successors(Some(set), move |subset| Some(subset.wrapping_sub(1) & set))
        .take_while(|&subset| subset != 0)
}

/// All the marks of one digit in some cells.
type Group = (usize, u128);

struct Plain {
    /// The rows, the columns and the boxes.
    houses: Vec<u128>,
    peers: Vec<u128>,
    /// The cells of each digit.
    places: Vec<u128>,
    empty: u128,
}

impl Plain {
    fn of(marks: &Marks<SMALL>) -> Self {
        let houses_of = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
        let houses =
            Vec::from_iter((0..27).map(|house| set_of(|cell| houses_of(cell).contains(&house))));
        let peers =
            |cell| houses_of(cell).iter().fold(0, |all, &house| all | houses[house]) ^ 1 << cell;
        Self {
            peers: (0..81).map(peers).collect(),
            houses,
            places: (0..9)
                .map(|digit| set_of(|cell| marks.cells[cell].0 >> digit & 1 == 1))
                .collect(),
            empty: set_of(|cell| !marks.cells[cell].is_empty()),
        }
    }

    fn digits(&self, cells: u128) -> BTreeSet<usize> {
        (0..9).filter(|&digit| self.places[digit] & cells != 0).collect()
    }

    fn seeing(&self, (digit, cells): Group) -> u128 {
        members(cells).fold(self.places[digit], |seeing, cell| seeing & self.peers[cell])
    }

    /// Each cell with two marks, and those in either order.
    fn pairs(&self) -> Vec<(usize, [usize; 2])> {
        let orders = |cell: usize| match Vec::from_iter(self.digits(1 << cell))[..] {
            [one, other] => vec![(cell, [one, other]), (cell, [other, one])],
            _ => Vec::new(),
        };
        (0..81).flat_map(orders).collect()
    }

    fn has_w_wing(&self) -> bool {
        let pairs = self.pairs();
        pairs.iter().any(|&(a, digits @ [linked, other])| {
            pairs.iter().filter(|&&(b, twin)| b != a && twin == digits).any(|&(b, _)| {
                let places = self.houses.iter().map(|house| house & self.places[linked]);
                let mut links =
                    places.filter(|places| *places != 0 && places & (1 << a | 1 << b) == 0);
                self.seeing((other, 1 << a | 1 << b)) != 0
                    && links.any(|places| places & !(self.peers[a] | self.peers[b]) == 0)
            })
        })
    }

    fn has_finned_fish(&self, size: u32) -> bool {
        let choices =
            |first: usize| {
                let lines = subsets(511).filter(|lines| lines.count_ones() == size);
                Vec::from_iter(lines.map(|lines| {
                    Vec::from_iter(members(lines).map(|line| self.houses[first + line]))
                }))
            };
        let (rows, columns) = (choices(0), choices(9));
        [(&rows, &columns), (&columns, &rows)].into_iter().any(|(bases, covers)| {
            (0..9).any(|digit| {
                let mut bases = bases
                    .iter()
                    .filter(|lines| lines.iter().all(|line| line & self.places[digit] != 0));
                bases.any(|base| {
                    let base: u128 = base.iter().sum();
                    covers.iter().map(|cover| cover.iter().sum::<u128>()).any(|cover| {
                        let fins = base & !cover & self.places[digit];
                        (1..=4).contains(&fins.count_ones())
                            && self.seeing((digit, fins)) & cover & !base != 0
                    })
                })
            })
        })
    }

    fn has_hidden_rectangle(&self) -> bool {
        self.pairs().into_iter().any(|(first, [confined, other])| {
            (0..81).filter(|last| last / 9 != first / 9 && last % 9 != first % 9).any(|last| {
                let cells = set_of(|cell| {
                    [first / 9, last / 9].contains(&(cell / 9))
                        && [first % 9, last % 9].contains(&(cell % 9))
                });
                let lines = self.houses[last / 9] | self.houses[9 + last % 9];
                self.houses[18..].iter().filter(|&house| house & cells != 0).count() == 2
                    && self.places[confined] & self.places[other] & cells == cells
                    && self.places[confined] & lines & !cells == 0
            })
        })
    }

    fn almost_locked(&self, house: u128) -> Vec<u128> {
        let is_almost_locked =
            |&cells: &u128| self.digits(cells).len() == cells.count_ones() as usize + 1;
        subsets(house & self.empty)
            .filter(|cells| cells.count_ones() < 8)
            .filter(is_almost_locked)
            .collect()
    }

    fn has_sue_de_coq(&self) -> bool {
        let sets = Vec::from_iter(self.houses.iter().map(|&house| self.almost_locked(house)));
        (0..18).flat_map(|line| (18..27).map(move |square| (line, square))).any(|(line, square)| {
            let cores = subsets(self.houses[line] & self.houses[square] & self.empty);
            cores.filter(|core| core.count_ones() > 1).any(|core| {
                let beside = |house: usize| sets[house].iter().filter(move |&set| set & core == 0);
                beside(line).any(|&one| {
                    beside(square).any(|&other| {
                        let cells = core | one | other;
                        let loses = |house: usize, rival| {
                            let mut lost = self
                                .digits(cells)
                                .into_iter()
                                .filter(|&digit| self.places[digit] & rival == 0);
                            lost.any(|digit| self.places[digit] & self.houses[house] & !cells != 0)
                        };
                        self.places.iter().all(|places| places & one == 0 || places & other == 0)
                            && self.digits(cells).len() == cells.count_ones() as usize
                            && (loses(line, other) || loses(square, one))
                    })
                })
            })
        })
    }

    /// The strong links in both directions: in sets of at most `most_cells`, and in houses.
    fn links(&self, most_cells: u32, has_houses: bool) -> Vec<[Group; 2]> {
        let mut links = BTreeSet::new();
        for &house in &self.houses {
            for set in
                self.almost_locked(house).into_iter().filter(|set| set.count_ones() <= most_cells)
            {
                let groups = Vec::from_iter(
                    self.digits(set).into_iter().map(|digit| (digit, set & self.places[digit])),
                );
                links.extend(groups.iter().flat_map(|&one| {
                    groups
                        .iter()
                        .filter(move |&&other| other != one)
                        .map(move |&other| [one, other])
                }));
            }
            for (digit, places) in
                self.places.iter().map(|places| places & house).enumerate().filter(|_| has_houses)
            {
                let cuts = self.houses.iter().copied().chain(members(places).map(|cell| 1 << cell));
                for part in cuts.map(|cut| cut & places).filter(|&part| part != 0 && part != places)
                {
                    links.extend([
                        [(digit, part), (digit, places ^ part)],
                        [(digit, places ^ part), (digit, part)],
                    ]);
                }
            }
        }
        links.into_iter().collect()
    }

    /// The fewest strong links, up to `most`, by which some mark makes itself false.
    fn shortest_chain(&self, links: &[[Group; 2]], most: usize) -> Option<usize> {
        let falsified_by = |truth @ (digit, cells): Group| {
            let seeing = self.seeing(truth);
            move |(other, others): Group| {
                if other == digit {
                    others & !seeing == 0
                } else {
                    others == cells && cells.count_ones() == 1
                }
            }
        };
        let after = |truth| {
            let is_false = falsified_by(truth);
            Vec::from_iter((0..links.len()).filter(|&link| is_false(links[link][0])))
        };
        let next = Vec::from_iter(links.iter().map(|link| after(link[1])));
        let marks = (0..9)
            .flat_map(|digit| members(self.places[digit]).map(move |cell| (digit, 1 << cell)));
        let length = |mark| {
            let (mut reached, is_false, mut is_known) =
                (after(mark), falsified_by(mark), vec![false; links.len()]);
            (1..=most).find(|_| {
                let has_ended = reached.iter().any(|&link| is_false(links[link][1]));
                let onward = reached.iter().flat_map(|&link| &next[link]).copied();
                reached =
                    onward.filter(|&link| !std::mem::replace(&mut is_known[link], true)).collect();
                has_ended
            })
        };
        marks.filter_map(length).min()
    }
}

#[test]
fn the_human_techniques_find_what_plain_searches_find() {
    let mut outcomes = BTreeSet::new();
    for (puzzle, _) in rated().filter(|&(_, rating)| rating >= Rating(62)).step_by(2) {
        let mut marks = Marks::<SMALL>::new(&puzzle, true);
        for (number, step) in steps(&puzzle, &solved(&puzzle), Style::Human, None).enumerate() {
            let rank = Style::Human.rank(step.technique);
            // Until the simpler techniques are through, a pattern may be a disguise of theirs.
            if rank >= Style::Human.rank("w-wing")
                && (number % 8 == 0 || rank >= Style::Human.rank("nishio"))
            {
                let (plain, all, cache) =
                    (Plain::of(&marks), marks.changes_since(None), &Cache::new(Size::NINE, None));
                let fish =
                    [fish::finned::<SMALL, 2>, fish::finned::<SMALL, 3>, fish::finned::<SMALL, 4>];
                let smallest_fish = fish.iter().position(|find| find(&marks, cache, all).is_some());
                assert_eq!(smallest_fish, (2..=4).position(|size| plain.has_finned_fish(size)));
                let patterns = [
                    w_wing::find(&marks, all),
                    unique::hidden::find(&marks, all),
                    almost_locked::sue_de_coq(&marks, cache, all),
                ];
                let patterns = patterns.map(|step| step.is_some());
                assert_eq!(
                    patterns,
                    [plain.has_w_wing(), plain.has_hidden_rectangle(), plain.has_sue_de_coq()]
                );
                let length = |step: Option<Step>| match step?.evidence {
                    Evidence::ChainOfSets { links, .. } => Some(links.len()),
                    _ => None,
                };
                let of_groups = length(grouped::of_groups(&marks, all));
                assert_eq!(of_groups, plain.shortest_chain(&plain.links(1, true), 12));
                outcomes.extend(
                    patterns
                        .into_iter()
                        .chain([smallest_fish.is_some(), of_groups.is_some()])
                        .enumerate(),
                );
                if marks.count() < 150 {
                    let of_sets = plain.shortest_chain(&plain.links(7, false), 3);
                    assert_eq!(length(grouped::of_sets::<SMALL, 3>(&marks, cache, all)), of_sets);
                    assert_eq!(
                        length(grouped::of_sets::<SMALL, 2>(&marks, cache, all)),
                        of_sets.filter(|&links| links < 3)
                    );
                    let of_both = length(grouped::of_groups_and_sets(&marks, cache, all));
                    assert_eq!(of_both, plain.shortest_chain(&plain.links(7, true), 12));
                    outcomes.extend([
                        (5, of_sets == Some(2)),
                        (6, of_sets.is_some()),
                        (7, of_both.is_some()),
                    ]);
                }
            }
            marks.apply(&step, drop);
        }
    }
    assert_eq!(outcomes.len(), 16, "each has said yes and no: {outcomes:?}");
}
