//! One sweep: every rule of a [`Program`] narrows the candidates of 32 boards at once. A vector
//! holds one cell of all the boards, with a bit for each digit.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u8x16, u8x64, u16x32};

use super::program::{Culprit, Group, Limit, Line, Link, Part, Program, Repel, Slot};
use crate::bits::ones;

pub type Vector<S> = u16x32<S>;

pub struct Boards<S: Simd> {
    simd: S,
    pub cells: Box<[Vector<S>; 256]>,
    /// The mirror images of the cells, while the limits are applied.
    mirrored: Box<[Vector<S>; 256]>,
    /// For each group, the digits that houses have forced into it.
    pub forced: Vec<Vector<S>>,
    scratch: Vec<Vector<S>>,
    /// A bit for each lane that holds a board in which no rule has failed.
    pub alive: u64,
    /// For each board that has failed, the first rule that did so.
    pub conflicts: Vec<Conflict>,
}

pub struct Conflict {
    pub culprit: Culprit,
    /// The digits that a group needs and has no place for.
    pub homeless: u16,
}

#[inline(always)]
fn is_zero<S: Simd>(vector: Vector<S>) -> mask16x32<S> {
    vector.simd_eq(0)
}

/// `value` in the lanes where `test` is zero, and zero elsewhere.
#[inline(always)]
fn if_zero<S: Simd>(test: Vector<S>, value: Vector<S>) -> Vector<S> {
    is_zero(test).select(value, Vector::splat(test.simd, 0))
}

#[inline(always)]
fn unless_zero<S: Simd>(test: Vector<S>, value: Vector<S>) -> Vector<S> {
    is_zero(test).select(Vector::splat(test.simd, 0), value)
}

/// The digit of a cell that has only one, and otherwise nothing.
#[inline(always)]
fn single<S: Simd>(digits: Vector<S>) -> Vector<S> {
    if_zero(digits & (digits - 1), digits)
}

#[inline(always)]
fn lowest<S: Simd>(digits: Vector<S>) -> Vector<S> {
    digits & !(digits - 1)
}

/// Two to the power of `exponent`, or of 15 if that is less. AVX2 cannot shift 16-bit lanes by
/// different amounts, so both bytes of the power are looked up.
#[inline(always)]
fn power_of_two<S: Simd>(exponent: Vector<S>) -> Vector<S> {
    let table = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
    let table = u8x64::block_splat(u8x16::from_slice(exponent.simd, &table));
    let indices = (exponent.min(15) * 0x0101) ^ 0x0800;
    Vector::from_bytes(table.swizzle_dyn_within_blocks(indices.to_bytes()))
}

/// The digits up to `digit` moved up by the exponent of `power`. An overflow gives all digits.
#[inline(always)]
fn up_to<S: Simd>(digit: Vector<S>, power: Vector<S>) -> Vector<S> {
    (digit + digit) * power - 1
}

/// The room divided by a part's weight, as far as that matters.
#[inline(always)]
fn in_steps<S: Simd>(room: Vector<S>, part: &Part) -> Vector<S> {
    if part.weight == 1 {
        return room;
    }
    let mut steps = Vector::splat(room.simd, 0);
    for count in 1..16 {
        steps += room.saturating_sub(count * part.weight - 1).min(1);
    }
    steps
}

impl<S: Simd> Boards<S> {
    #[inline(always)]
    pub fn new(simd: S, program: &Program) -> Self {
        let zero = Vector::splat(simd, 0);
        let states = program.lines.iter().map(|line| line.automaton.ends.end);
        let parts = program.limits.iter().map(|limit| limit.parts.len());
        Self {
            simd,
            cells: Box::new([zero; 256]),
            mirrored: Box::new([zero; 256]),
            forced: vec![zero; program.groups.len()],
            scratch: vec![zero; 2 * states.chain(parts).max().unwrap_or(0)],
            alive: 0,
            conflicts: Vec::new(),
        }
    }

    /// Applies every rule once. One that fails ends its lane. A cell that is left empty may be
    /// noticed only in the next sweep, by its row.
    #[inline(always)]
    pub fn sweep(&mut self, program: &Program) {
        for repel in &program.repels {
            self.repel(repel);
        }
        for (at, group) in program.groups.iter().enumerate() {
            self.group(at, group, program.side);
        }
        for (at, link) in program.links.iter().enumerate() {
            let fails = self.link(link);
            self.blame(Culprit::Link(at), fails, self.splat(0));
        }
        for (at, line) in program.lines.iter().enumerate() {
            let fails = self.line(line);
            self.blame(Culprit::Line(at), fails, self.splat(0));
        }
        let count = if program.limits.is_empty() { 0 } else { program.cell_count() };
        for (mirrored, digits) in self.mirrored.iter_mut().zip(&self.cells[..count]) {
            *mirrored = digits.reverse_bits();
        }
        for (at, limit) in program.limits.iter().enumerate() {
            let fails = self.limit(limit);
            self.blame(Culprit::Limit(at), fails, self.splat(0));
        }
        for (mirrored, digits) in self.mirrored.iter().zip(&mut self.cells[..count]) {
            *digits &= mirrored.reverse_bits();
        }
    }

    #[inline(always)]
    fn blame(&mut self, culprit: Culprit, fails: mask16x32<S>, homeless: Vector<S>) {
        for lane in ones(self.alive & fails.to_bitmask()) {
            self.conflicts.push(Conflict { culprit, homeless: homeless[lane] });
            self.alive ^= 1 << lane;
        }
    }

    #[inline(always)]
    fn splat(&self, value: u16) -> Vector<S> {
        Vector::splat(self.simd, value)
    }

    #[inline(always)]
    fn get(&self, cell: Slot) -> Vector<S> {
        self.cells[usize::from(cell)]
    }

    #[inline(always)]
    fn keep(&mut self, cells: &[Slot], digits: Vector<S>) {
        for &cell in cells {
            self.cells[usize::from(cell)] &= digits;
        }
    }

    #[inline(always)]
    fn repel(&mut self, Repel { from, targets }: &Repel) {
        self.keep(targets, !single(self.get(*from)));
    }

    #[inline(always)]
    fn link(&mut self, Link { cells, cases }: &Link) -> mask16x32<S> {
        let (digits, mut partners, mut least) = (self.get(cells[0]), self.splat(0), self.splat(1));
        for &[cause, effect] in cases {
            partners |= unless_zero(digits & cause, self.splat(effect));
        }
        for &cell in &cells[1..] {
            self.cells[usize::from(cell)] &= partners;
            least = least.min(self.get(cell));
        }
        is_zero(least)
    }

    /// Naked and hidden singles, combinations, and locked digits.
    #[inline(always)]
    fn group(&mut self, at: usize, group: &Group, side: usize) {
        let [mut once, mut twice, mut placed, mut wrong] = [self.splat(0); 4];
        for &cell in &group.cells {
            let digits = self.get(cell);
            wrong |= placed & single(digits);
            placed |= single(digits);
            twice |= once & digits;
            once |= digits;
        }
        let (possible, needed) = match &group.combinations {
            Some(sets) => self.combinations(&group.cells, sets, once, placed | self.forced[at]),
            None if group.cells.len() == side => (once, self.splat(u16::MAX >> (16 - side))),
            None => {
                wrong |= self.splat(group.cells.len() as u16).saturating_sub(once.count_ones());
                (once, self.splat(0))
            }
        };
        let (open, hidden, mut least) = (possible & !placed, needed & !twice, possible);
        for &cell in &group.cells {
            let digits = self.get(cell);
            let own = (digits & hidden) | single(digits);
            let left = is_zero(own).select(digits & open, single(own));
            self.cells[usize::from(cell)] = left;
            least = least.min(left);
        }
        let homeless = needed & !once;
        self.blame(Culprit::Group(at), is_zero(if_zero(wrong | homeless, least)), homeless);
        for overlap in &group.overlaps {
            let mut unlocked = !needed;
            for &cell in &overlap.rest {
                unlocked |= self.get(cell);
            }
            self.keep(&overlap.seeing, unlocked);
            for &other in &overlap.groups {
                self.forced[other] |= !unlocked;
            }
        }
    }

    /// The digits that are in some combination that still fits, and those that are in all. One fits
    /// if its digits are `present`, it has those that are `held`, and every cell has one of them.
    #[inline(always)]
    fn combinations(
        &self,
        cells: &[Slot],
        sets: &[u16],
        present: Vector<S>,
        held: Vector<S>,
    ) -> (Vector<S>, Vector<S>) {
        let [mut possible, mut spared] = [self.splat(0); 2];
        for &set in sets {
            let set = self.splat(set);
            let mut least = if_zero((set & !present) | (held & !set), set);
            for &cell in cells {
                least = least.min(self.get(cell) & set);
            }
            possible |= unless_zero(least, set);
            spared |= unless_zero(least, !set);
        }
        (possible, !spared)
    }

    /// The cells of a part differ, so their least sum is more than that of their lowest digits.
    /// Each takes the first free digit at or above its lowest, as cars do in a car park. Adding its
    /// lowest bit to the taken bits carries into exactly that place.
    ///
    /// The *room* is what the limit leaves when every part is at its least. No cell can be further
    /// above the highest taken digit than that. Nor can it be further above its own lowest digit
    /// than the room and the moves of its part together.
    #[inline(always)]
    fn limit(&mut self, limit: &Limit) -> mask16x32<S> {
        let (zero, most) = (self.splat(0), self.splat(limit.most));
        let mut least = zero;
        for (part, parked) in limit.parts.iter().zip(self.scratch.as_chunks_mut().0) {
            let view = if part.is_mirrored { &self.mirrored } else { &self.cells };
            let first = lowest(view[usize::from(part.cells[0])]);
            let [mut taken, mut highest] = [first; 2];
            let [mut sum, mut plain_sum] = [(first - 1).count_ones(); 2];
            for &cell in &part.cells[1..] {
                let lowest = lowest(view[usize::from(cell)]);
                let place = (taken + lowest) & !taken;
                (taken, highest) = (taken | place, highest.max(place));
                sum += (place - 1).count_ones();
                plain_sum += (lowest - 1).count_ones();
            }
            least += sum * part.weight;
            *parked = [highest, sum - plain_sum];
        }
        let room = most.saturating_sub(least);
        for (part, &[highest, moves]) in limit.parts.iter().zip(self.scratch.as_chunks().0) {
            let room = in_steps(room, part);
            let (cap, rise) = (up_to(highest, power_of_two(room)), power_of_two(room + moves));
            let view = if part.is_mirrored { &mut self.mirrored } else { &mut self.cells };
            for &cell in &part.cells {
                let digits = &mut view[usize::from(cell)];
                *digits &= cap & up_to(lowest(*digits), rise);
            }
        }
        least.simd_gt(most)
    }

    /// The two passes of an automaton. A state is on in the lanes in which it is not zero.
    #[inline(always)]
    fn line(&mut self, Line { cells, automaton }: &Line) -> mask16x32<S> {
        let (off, on, count) = (self.splat(0), self.splat(1), automaton.ends.end);
        let (reached, goes_on) = self.scratch[..2 * count].split_at_mut(count);
        reached.fill(off);
        reached[automaton.starts.clone()].fill(on);
        goes_on.fill(off);
        goes_on[automaton.ends.clone()].fill(on);
        for (&cell, edges) in cells.iter().zip(&automaton.layers) {
            let digits = self.cells[usize::from(cell)];
            for edge in edges {
                let passing = unless_zero(reached[edge.from], digits & edge.digits.0 as u16);
                reached[edge.to] |= passing;
            }
        }
        for (&cell, edges) in cells.iter().zip(&automaton.layers).rev() {
            let (digits, mut used) = (self.cells[usize::from(cell)], off);
            for edge in edges {
                let passing = unless_zero(goes_on[edge.to], digits & edge.digits.0 as u16);
                goes_on[edge.from] |= passing;
                used |= unless_zero(reached[edge.from], passing);
            }
            self.cells[usize::from(cell)] = used;
        }
        is_zero(self.get(cells[0]))
    }
}
