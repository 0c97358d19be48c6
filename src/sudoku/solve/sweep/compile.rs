//! Turns the houses and the primitives of a layout into a [`Program`].

use std::cmp::max_by_key;
use std::collections::BTreeMap;

use super::program::{Group, Limit, Line, Link, Overlap, Part, Program, Repel, Slot};
use crate::sudoku::Layout;
use crate::sudoku::cell_set::CellSet;
use crate::sudoku::constraint::{Different, Pair, Primitive, Sum, implied};
use crate::sudoku::digits::{Digit, Digits};
use crate::sudoku::size::Cell;

/// An implied sum pays for its time if it has few cells, or if it is not much longer and its total
/// is near the least or the most that its cells can have.
const FEW_CELLS: usize = 6;
const MOST_CELLS: usize = 14;
const NEAR: i32 = 12;

type Cells = CellSet<4>;

/// Gathers the primitives, and merges those that are about the same cells.
struct Builder<'a> {
    layout: &'a Layout,
    peers: Vec<Cells>,
    groups: BTreeMap<Vec<Cell>, Option<Vec<Digits>>>,
    /// For two cells, the digits of the second that each digit of the first leaves.
    partners: BTreeMap<[Cell; 2], [u16; 16]>,
    program: Program<'a>,
}

impl<'a> Program<'a> {
    pub fn of(layout: &'a Layout) -> Self {
        let layout = layout.with_implied_houses().unwrap_or(layout);
        let size = layout.size;
        let allowed = vec![bits(size.all_digits()); size.cell_count()];
        let mut builder = Builder {
            layout,
            peers: (0..size.cell_count()).map(|cell| layout.peers(cell).collect()).collect(),
            groups: BTreeMap::new(),
            partners: BTreeMap::new(),
            program: Self {
                side: size.side(),
                house_count: layout.houses().len(),
                allowed,
                ..Self::default()
            },
        };
        layout.primitives().for_each(|primitive| builder.add(primitive));
        let implied = implied::sums(layout, MOST_CELLS).into_iter().map(|implied| implied.sum);
        for sum in implied.filter(|sum| sum.terms.len() <= FEW_CELLS || is_tight(sum, size.side()))
        {
            builder.add_sum(&sum);
        }
        builder.finish_groups();
        builder.finish_links();
        builder.program
    }
}

impl<'a> Builder<'a> {
    fn add(&mut self, primitive: &'a Primitive) {
        match primitive {
            &Primitive::Allowed(cell, digits) => self.program.allowed[cell] &= bits(digits),
            Primitive::Different(Different { cells, combinations }) => {
                self.add_group(cells.clone(), combinations.clone())
            }
            Primitive::Pair(Pair { cells, partners }) => {
                self.add_pair(*cells, |first| partners[first.index()])
            }
            Primitive::Sum(sum) => self.add_sum(sum),
            Primitive::Line(cells, automaton) => {
                self.program.lines.push(Line { cells: slots(cells.iter().copied()), automaton })
            }
        }
    }

    fn add_group(&mut self, mut cells: Vec<Cell>, combinations: Option<Vec<Digits>>) {
        // Two cells that only have to differ are left to `Repel`.
        if cells.len() > 2 || combinations.is_some() {
            cells.sort_unstable();
            match (self.groups.entry(cells).or_default(), combinations) {
                (Some(known), Some(more)) => known.retain(|set| more.contains(set)),
                (known @ None, more) => *known = more,
                (Some(_), None) => {}
            }
        }
    }

    fn add_pair(&mut self, [first, second]: [Cell; 2], partners: impl Fn(Digit) -> Digits) {
        let (mut forwards, mut backwards) = ([0; 16], [0; 16]);
        let are_peers = self.peers[first].contains(second);
        for digit in self.layout.size.digits() {
            let itself = if are_peers { Digits::only(digit) } else { Digits::NONE };
            let partners = partners(digit) - itself;
            forwards[digit.index()] = bits(partners);
            partners.iter().for_each(|other| backwards[other.index()] |= 1 << digit.index());
        }
        for (cells, table) in [([first, second], forwards), ([second, first], backwards)] {
            let known = self.partners.entry(cells).or_insert(table);
            known.iter_mut().zip(table).for_each(|(known, more)| *known &= more);
        }
    }

    /// A sum gets the most exact form that it allows: a table, a list of combinations, or limits.
    fn add_sum(&mut self, sum: &Sum) {
        let (size, parts) = (self.layout.size, self.parts(sum));
        let making_up =
            |rest: i32, weight: i32| size.digits_where(|number| number as i32 * weight == rest);
        match sum.terms[..] {
            [(cell, weight)] => {
                return self.program.allowed[cell] &= bits(making_up(sum.total, weight));
            }
            [(first, first_weight), (second, weight)] => self.add_pair([first, second], |digit| {
                making_up(sum.total - first_weight * digit.number() as i32, weight)
            }),
            _ => {}
        }
        if let [Part { weight: 1, is_mirrored, .. }] = parts[..] {
            let total = u32::try_from(if is_mirrored { -sum.total } else { sum.total });
            let sets = total.map(|total| size.all_digits().combinations(sum.terms.len(), total));
            self.add_group(sum.cells().collect(), Some(sets.unwrap_or_default()));
        } else if sum.terms.len() > 2 {
            let mirror = |part: &Part| Part { is_mirrored: !part.is_mirrored, ..part.clone() };
            let mirrored = parts.iter().map(mirror).collect();
            self.add_limit(parts, sum.total);
            self.add_limit(mirrored, -sum.total);
        }
    }

    /// The parts, with a minus sign on the mirrored ones, are at most `total`. The kernel counts a
    /// digit as `digit - 1`, or as `16 - digit` in the mirror.
    fn add_limit(&mut self, parts: Vec<Part>, total: i32) {
        let shift = |part: &Part| {
            i32::from(part.weight)
                * part.cells.len() as i32
                * if part.is_mirrored { 16 } else { -1 }
        };
        let cells = Vec::from_iter(parts.iter().flat_map(|part| part.cells.clone()));
        match total + parts.iter().map(shift).sum::<i32>() {
            ..0 => self.program.allowed[usize::from(cells[0])] = 0,
            most => {
                let most = most.try_into().unwrap_or(u16::MAX);
                self.program.limits.push(Limit { cells, parts, most })
            }
        }
    }

    /// Splits a sum into parts, each time taking the largest that grows out of some house.
    fn parts(&self, sum: &Sum) -> Vec<Part> {
        let (mut left, mut parts) = (sum.terms.clone(), Vec::new());
        while !left.is_empty() {
            let grown = |(&(seed, weight), &house): (&(Cell, i32), &usize)| {
                let (mut members, mut seeing) = (Cells::only(seed), self.peers[seed]);
                let in_house =
                    left.iter().filter(|(cell, _)| self.layout.houses_of(*cell).contains(&house));
                for &(cell, other_weight) in in_house.chain(&left) {
                    if other_weight == weight && seeing.contains(cell) {
                        members.insert(cell);
                        seeing = seeing & self.peers[cell];
                    }
                }
                (members, weight)
            };
            let seeds = left.iter().flat_map(|term| {
                self.layout.houses_of(term.0).iter().map(move |house| (term, house))
            });
            let mut all = seeds.map(grown);
            let first = all.next().expect("a term is left");
            let (members, weight) = match first.0.len() == left.len() {
                true => first,
                false => {
                    all.fold(first, |best, other| max_by_key(best, other, |part| part.0.len()))
                }
            };
            left.retain(|&(cell, _)| !members.contains(cell));
            let (cells, is_mirrored) = (slots(members.iter()), weight < 0);
            parts.push(Part { cells, weight: weight.unsigned_abs() as u16, is_mirrored });
        }
        parts
    }

    fn finish_groups(&mut self) {
        let layout = self.layout;
        let houses = layout.houses().map(|house| (layout.cells(house).to_vec(), None));
        let is_more_than_house = |(cells, sets): &(Vec<Cell>, Option<Vec<Digits>>)| {
            cells.len() != layout.size.side() || sets.as_ref().is_some_and(Vec::is_empty)
        };
        let others = std::mem::take(&mut self.groups).into_iter().filter(is_more_than_house);
        let groups = Vec::from_iter(houses.chain(others));
        let members =
            Vec::from_iter(groups.iter().map(|(cells, _)| Cells::from_iter(cells.clone())));
        let cages = Vec::from_iter((0..groups.len()).filter(|&group| groups[group].1.is_some()));
        let mut repelled = self.peers.clone();
        for (at, (cells, sets)) in groups.into_iter().enumerate() {
            cells.iter().for_each(|&cell| repelled[cell] = repelled[cell] - members[at]);
            let needs_digits = sets.is_some() || cells.len() == layout.size.side();
            let overlaps = needs_digits.then(|| self.overlaps(at, &members, &cages));
            self.program.groups.push(Group {
                cells: slots(cells),
                combinations: sets.map(|sets| sets.into_iter().map(bits).collect()),
                overlaps: overlaps.unwrap_or_default(),
            });
        }
        let repels = repelled.into_iter().enumerate().filter(|(_, targets)| !targets.is_empty());
        let repel = |(cell, targets): (Cell, Cells)| Repel {
            from: cell as Slot,
            targets: slots(targets.iter()),
        };
        self.program.repels = repels.map(repel).collect();
    }

    /// An overlap for each set of a group's cells that some other cell sees. A house also has one
    /// for what each of `cages` holds of it. Its pairs are many and seldom help, so it has none.
    fn overlaps(&self, group: usize, members: &[Cells], cages: &[usize]) -> Vec<Overlap> {
        let own = members[group];
        let mut overlaps: Vec<(Cells, Overlap)> = Vec::new();
        let outside = self.peers.iter().enumerate().filter(|&(cell, _)| !own.contains(cell));
        let seen = outside.map(|(cell, &peers)| (peers & own, Some(cell as Slot), None));
        let others = cages.iter().filter(|&&cage| cage != group);
        let held = others.map(|&cage| (members[cage] & own, None, Some(cage)));
        let is_house = group < self.program.house_count;
        let (held, least) = (held.filter(|_| is_house), if is_house { 3 } else { 2 });
        for (inside, cell, cage) in seen.chain(held).filter(|(inside, ..)| inside.len() >= least) {
            let at = overlaps.iter().position(|(known, _)| *known == inside).unwrap_or_else(|| {
                let rest = slots((own - inside).iter());
                overlaps.push((inside, Overlap { rest, seeing: Vec::new(), groups: Vec::new() }));
                overlaps.len() - 1
            });
            overlaps[at].1.seeing.extend(cell);
            overlaps[at].1.groups.extend(cage);
        }
        overlaps.into_iter().map(|(_, overlap)| overlap).collect()
    }

    /// Pairs that start at one cell with one relation share a link.
    fn finish_links(&mut self) {
        let mut links = BTreeMap::new();
        for (&[from, to], table) in &self.partners {
            links.entry((from, table)).or_insert_with(|| vec![from as Slot]).push(to as Slot);
        }
        for ((_, table), cells) in links {
            let mut cases: Vec<[u16; 2]> = Vec::new();
            for (index, &partners) in table.iter().enumerate().filter(|&(_, &digits)| digits != 0) {
                match cases.iter_mut().find(|[_, known]| *known == partners) {
                    Some([digits, _]) => *digits |= 1 << index,
                    None => cases.push([1 << index, partners]),
                }
            }
            self.program.links.push(Link { cells, cases });
        }
    }
}

fn is_tight(sum: &Sum, side: usize) -> bool {
    let bounds = sum.terms.iter().map(|&(_, weight)| (weight, weight * side as i32));
    let least: i32 = bounds.clone().map(|(one, other)| one.min(other)).sum();
    let most: i32 = bounds.map(|(one, other)| one.max(other)).sum();
    (sum.total - least).min(most - sum.total) <= NEAR
}

pub fn bits(digits: Digits) -> u16 {
    digits.0 as u16
}

fn slots(cells: impl IntoIterator<Item = Cell>) -> Vec<Slot> {
    cells.into_iter().map(|cell| cell as Slot).collect()
}
