//! [`Cells`], a set of live cells that is compact both for a soup and for two cells far apart.
//!
//! Each row is cut into *words* of 64 cells, and only the words with a live cell are stored, sorted
//! in reading order. States other than 1 are kept in a separate list:
//!
//! ```text
//! row 5, from x = 0    . A A . B . A ...
//! words                { y: 5, x: 0, bits: 0b1010110 }
//! states               1 1 2                one for each live cell, without the trailing 1s
//! ```
//!
//! Readers and engines build a set by pushing words in reading order, which needs no sorting.

use std::cmp::Reverse;

use super::{Rect, State};
use crate::bits::{SPREAD, nonzero_cells, ones};
use crate::memory;
use crate::text::{Fault, require};

/// No coordinate is further from zero than this, so sums and differences cannot overflow.
pub const FARTHEST: i64 = 1 << 60;

/// The most words in a set: 2^30 cells if they are packed.
pub const MOST_WORDS: usize = 1 << 24;

/// 64 neighbouring cells of a row. Bit 0 is the leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word {
    pub y: i64,
    /// A multiple of 64.
    pub x: i64,
    pub bits: u64,
}

impl Word {
    /// The x of each live cell.
    pub fn columns(self) -> impl Iterator<Item = i64> {
        ones(self.bits).map(move |bit| self.x + bit as i64)
    }

    /// The word's cells as states 0 and 1.
    #[inline(always)]
    pub fn states(self) -> WordStates {
        let mut word_states = [0; 64];
        for (eight, bits) in word_states.as_chunks_mut().0.iter_mut().zip(self.bits.to_le_bytes()) {
            *eight = SPREAD[usize::from(bits)].to_le_bytes();
        }
        word_states
    }

    /// The x of the first live cell.
    pub fn left(self) -> i64 {
        self.x + i64::from(self.bits.trailing_zeros())
    }

    /// The x after the last live cell.
    pub fn right(self) -> i64 {
        self.x + 64 - i64::from(self.bits.leading_zeros())
    }
}

/// The states of the 64 cells of a word.
pub type WordStates = [State; 64];

/// The live cells of one generation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells {
    /// The words that hold a live cell, in reading order.
    words: Vec<Word>,
    /// The state of each live cell in reading order, as far as the last that is not 1. So a
    /// two-state pattern has none.
    states: Vec<State>,
    population: usize,
}

/// Some whole rows of a [`Cells`], which one thread can work on.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub words: &'a [Word],
    states: &'a [State],
}

impl<'a> Part<'a> {
    /// Each word, with the states of its 64 cells.
    pub fn words_with_states(self) -> impl Iterator<Item = (Word, WordStates)> + 'a {
        let mut states = self.states.iter();
        self.words.iter().map(move |&word| {
            let mut word_states = [0; 64];
            ones(word.bits).for_each(|bit| word_states[bit] = states.next().copied().unwrap_or(1));
            (word, word_states)
        })
    }
}

impl Cells {
    /// An empty set, with room for some of the words that are to come.
    pub fn expecting(word_count: usize) -> Self {
        Self { words: Vec::with_capacity(word_count.min(1 << 18)), ..Self::default() }
    }

    /// Takes words in any order.
    pub fn from_words(mut words: Vec<Word>) -> Self {
        words.sort();
        let mut cells = Self::default();
        words.into_iter().for_each(|word| cells.push(word));
        cells
    }

    pub fn from_points(points: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let word = |(x, y): (i64, i64)| Word { y, x: x & !63, bits: 1 << (x & 63) };
        Self::from_words(points.into_iter().map(word).collect())
    }

    /// Takes cells in any order. If a point is given twice, the higher state counts.
    pub fn from_states(cells: impl IntoIterator<Item = ((i64, i64), State)>) -> Self {
        let live = cells.into_iter().filter(|cell| cell.1 != 0);
        let mut live = Vec::from_iter(live.map(|((x, y), state)| (y, x, Reverse(state))));
        live.sort_unstable();
        live.dedup_by_key(|&mut (y, x, _)| (y, x));
        let mut cells = Self::default();
        for (y, x, Reverse(state)) in live {
            cells.push_with_states(Word { y, x: x & !63, bits: 1 << (x & 63) }, |_| state);
        }
        cells
    }

    /// Gives the live cells new states, which `state` returns one by one in reading order.
    pub fn with_states(mut self, state: impl FnMut() -> State) -> Self {
        self.states = std::iter::repeat_with(state).take(self.population).collect();
        while self.states.pop_if(|state| *state == 1).is_some() {}
        self
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// Each row that has a live cell.
    pub fn rows(&self) -> impl Iterator<Item = &[Word]> {
        self.words.chunk_by(|a, b| a.y == b.y)
    }

    pub fn points(&self) -> impl Iterator<Item = (i64, i64)> {
        self.words.iter().flat_map(|word| word.columns().map(|x| (x, word.y)))
    }

    /// The state of each of the [`points`](Self::points).
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.states.iter().copied().chain(std::iter::repeat(1)).take(self.population)
    }

    /// Each word, with the states of its 64 cells.
    pub fn words_with_states(&self) -> impl Iterator<Item = (Word, WordStates)> {
        Part { words: &self.words, states: &self.states }.words_with_states()
    }

    /// Splits the set between rows, into parts of at least `length` words. The last part may be
    /// shorter.
    pub fn parts(&self, length: usize) -> impl Iterator<Item = Part<'_>> {
        let mut rest = Part { words: &self.words, states: &self.states };
        std::iter::from_fn(move || {
            let y = rest.words.get(length).or(rest.words.last())?.y;
            let words = rest.words.split_off(..rest.words.partition_point(|word| word.y <= y))?;
            let live = words
                .iter()
                .take_while(|_| !rest.states.is_empty())
                .map(|word| word.bits.count_ones() as usize);
            let states = rest.states.split_off(..live.sum::<usize>().min(rest.states.len()))?;
            Some(Part { words, states })
        })
    }

    pub fn population(&self) -> u64 {
        self.population as u64
    }

    /// The bytes that the set takes.
    pub fn memory(&self) -> usize {
        size_of_val(&self.words[..]) + self.states.len()
    }

    pub fn highest_state(&self) -> State {
        self.states.iter().copied().max().unwrap_or(State::from(self.population > 0))
    }

    /// The bounding box, which is empty and at the origin if nothing lives.
    pub fn bounds(&self) -> Rect {
        let Some((first, last)) = self.words.first().zip(self.words.last()) else {
            return Rect::default();
        };
        let (mut left, mut right) = (i64::MAX, i64::MIN);
        for row in self.rows() {
            (left, right) = (left.min(row[0].left()), right.max(row[row.len() - 1].right()));
        }
        Rect { left, top: first.y, width: right - left, height: last.y - first.y + 1 }
    }

    /// Adds cells of state 1, in a word that is not before the last one.
    #[inline]
    pub fn push(&mut self, mut word: Word) {
        debug_assert!(self.words.last().is_none_or(|last| (last.y, last.x) <= (word.y, word.x)));
        match self.words.last_mut() {
            Some(last) if (last.y, last.x) == (word.y, word.x) => {
                word.bits &= !last.bits;
                last.bits |= word.bits;
            }
            _ if word.bits != 0 => self.words.push(word),
            _ => {}
        }
        self.population += word.bits.count_ones() as usize;
    }

    /// Adds a word that comes after all cells so far. `state` gives the state for each of its bits.
    #[inline]
    pub fn push_with_states(&mut self, word: Word, state: impl Fn(usize) -> State) {
        if ones(word.bits).any(|bit| state(bit) != 1) {
            self.states.resize(self.population, 1);
            self.states.extend(ones(word.bits).map(state));
            while self.states.pop_if(|last| *last == 1).is_some() {}
        }
        self.push(word);
    }

    /// Adds the 64 cells from (x, y) rightward. The live ones must come after all cells so far.
    #[inline]
    pub fn push_word_states(
        &mut self,
        x: i64,
        y: i64,
        word_states: &WordStates,
    ) -> Result<(), TooManyCells> {
        let word = Word { y, x, bits: nonzero_cells(word_states) };
        self.make_room(1)?;
        if word_states.iter().fold(0, |any, state| any | state) > 1 {
            reserve(&mut self.states, self.population + 64)?;
            self.push_with_states(word, |bit| word_states[bit]);
        } else {
            self.push(word);
        }
        Ok(())
    }

    /// Adds the cells of `later`, moved `down` rows. They must then lie below all cells so far.
    pub fn append(&mut self, later: &Self, down: i64) -> Result<(), TooManyCells> {
        self.make_room(later.words.len())?;
        if !later.states.is_empty() {
            reserve(&mut self.states, self.population + later.states.len())?;
            self.states.resize(self.population, 1);
            self.states.extend_from_slice(&later.states);
        }
        self.words.extend(later.words.iter().map(|&word| Word { y: word.y + down, ..word }));
        self.population += later.population;
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, word_count: usize) -> Result<(), TooManyCells> {
        let length = self.words.len() + word_count;
        if length > MOST_WORDS + 1 {
            return Err(TooManyCells::ForTheLimit);
        }
        reserve(&mut self.words, length)
    }

    /// Adds `length` live cells from (x, y) rightward. They must come after all cells so far.
    #[inline]
    pub fn push_run(
        &mut self,
        mut x: i64,
        y: i64,
        length: i64,
        state: State,
    ) -> Result<(), TooManyCells> {
        self.make_room((length / 64) as usize + 1)?;
        if state != 1 {
            reserve(&mut self.states, self.population + length as usize)?;
            self.states.resize(self.population, 1);
            self.states.resize(self.population + length as usize, state);
        }
        let end = x + length;
        while x < end {
            let taken = (end - x).min(64 - (x & 63));
            self.push(Word { y, x: x & !63, bits: (u64::MAX >> (64 - taken)) << (x & 63) });
            x += taken;
        }
        Ok(())
    }

    pub fn translated(&self, dx: i64, dy: i64) -> Self {
        let mut moved = Self { states: self.states.clone(), ..Self::default() };
        for word in &self.words {
            let (x, y) = ((word.x + dx) & !63, word.y + dy);
            let spread = u128::from(word.bits) << (dx & 63);
            moved.push(Word { y, x, bits: spread as u64 });
            moved.push(Word { y, x: x + 64, bits: (spread >> 64) as u64 });
        }
        moved
    }

    /// Like [`translated`](Self::translated), but reuses this set's memory where it can.
    pub fn into_translated(mut self, dx: i64, dy: i64) -> Self {
        if dx & 63 != 0 {
            let states = std::mem::take(&mut self.states);
            return Self { states, ..self.translated(dx, dy) };
        }
        for word in &mut self.words {
            (word.x, word.y) = (word.x + dx, word.y + dy);
        }
        self
    }

    /// Moves each cell to its `destination`. While they are sorted, each cell takes as much memory
    /// as a word, hence the limit.
    pub fn mapped(&self, destination: impl Fn((i64, i64)) -> (i64, i64)) -> Result<Self, Fault> {
        require!(
            self.population <= MOST_WORDS,
            "at most 2^24 live cells can be taken across an edge"
        );
        Ok(Self::from_states(self.points().map(destination).zip(self.states())))
    }

    pub fn cropped(&self, area: Rect) -> Self {
        let mut cropped = Self::default();
        for (word, word_states) in
            self.words_with_states().filter(|(word, _)| (area.top..area.bottom()).contains(&word.y))
        {
            let from = |x: i64| u64::MAX.unbounded_shl((x - word.x).clamp(0, 64) as u32);
            let bits = word.bits & from(area.left) & !from(area.right());
            cropped.push_with_states(Word { bits, ..word }, |bit| word_states[bit]);
        }
        cropped
    }

    /// Each cell is what `mix` makes of its states here and in `other`. Two dead cells stay dead.
    pub fn combined(&self, other: &Self, mix: impl Fn(State, State) -> State) -> Self {
        let (mut combined, mut states) = (Self::default(), [self.states(), other.states()]);
        for (word, other_bits) in self.beside(other) {
            let [own, others] = [(word.bits, 0), (other_bits, 1)].map(|(bits, side)| {
                let mut word_states = [0; 64];
                ones(bits).zip(&mut states[side]).for_each(|(bit, state)| word_states[bit] = state);
                word_states
            });
            let word_states: WordStates = std::array::from_fn(|bit| mix(own[bit], others[bit]));
            combined.push_with_states(Word { bits: nonzero_cells(&word_states), ..word }, |bit| {
                word_states[bit]
            });
        }
        combined
    }

    /// A copy in which every cell that lives in `stencil` is set to `state`.
    pub fn painted(&self, stencil: &Self, state: State) -> Self {
        self.combined(stencil, |old, covered| if covered == 0 { old } else { state })
    }

    /// The cells of all parts. Parts that overlap must have only state 1.
    pub fn union(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = Vec::from_iter(parts);
        if parts.iter().all(|part| part.states.is_empty()) {
            return Self::from_words(parts.into_iter().flat_map(|part| part.words).collect());
        }
        Self::from_states(parts.iter().flat_map(|part| part.points().zip(part.states())))
    }

    /// The cells that live in both sets, in state 1.
    pub fn intersection(&self, other: &Self) -> Self {
        let common = self.beside(other).map(|(word, bits)| Word { bits: word.bits & bits, ..word });
        Self::from_words(common.collect())
    }

    /// The number of cells that live in one set and not in the other.
    pub fn difference_count(&self, other: &Self) -> u64 {
        self.beside(other).map(|(word, bits)| u64::from((word.bits ^ bits).count_ones())).sum()
    }

    /// Merges two sets. For each place where either has a word, it yields this set's word, which
    /// may be empty, and the other set's bits.
    fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Word, u64)> {
        let mut sides = [self, other].map(|cells| cells.words.iter().peekable());
        std::iter::from_fn(move || {
            let (y, x) = sides
                .iter_mut()
                .filter_map(|side| side.peek().map(|word| (word.y, word.x)))
                .min()?;
            let [bits, other_bits] = sides.each_mut().map(|side| {
                side.next_if(|word| (word.y, word.x) == (y, x)).map_or(0, |word| word.bits)
            });
            Some((Word { y, x, bits }, other_bits))
        })
    }
}

/// Makes room for `length` items in all.
#[inline]
fn reserve<T>(list: &mut Vec<T>, length: usize) -> Result<(), TooManyCells> {
    let has_room =
        length <= list.capacity() || memory::attempt(|| list.try_reserve(length - list.len()));
    has_room.then_some(()).ok_or(TooManyCells::ForMemory)
}

#[cfg(test)]
impl Cells {
    pub fn from_map(map: &std::collections::BTreeMap<(i64, i64), State>) -> Self {
        Self::from_states(map.iter().map(|(&point, &state)| (point, state)))
    }

    pub fn to_map(&self) -> std::collections::BTreeMap<(i64, i64), State> {
        self.points().zip(self.states()).collect()
    }
}

/// Why a set of cells could not grow.
#[derive(Debug)]
pub enum TooManyCells {
    ForTheLimit,
    ForMemory,
}

impl TooManyCells {
    pub fn at(self, line: u64) -> Fault {
        let why = match self {
            Self::ForTheLimit => ": the limit is 2^30 cells, in runs of 64",
            Self::ForMemory => " for the memory that the system allows",
        };
        Fault::at(line, format!("the pattern is too large{why}"))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::{btree_map, btree_set};
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn words_behave_as_a_set_of_points(
            a in btree_set((-140..140i64, -2..2i64), 1..200),
            b in btree_set((-140..140i64, -2..2i64), 0..200),
            dx in -200..200i64,
        ) {
            let (cells_a, cells_b) = (Cells::from_points(a.clone()), Cells::from_points(b.clone()));
            prop_assert_eq!(&cells_a.points().collect::<BTreeSet<_>>(), &a);
            prop_assert_eq!(cells_a.translated(dx, 3), Cells::from_points(a.iter().map(|(x, y)| (x + dx, y + 3))));
            prop_assert_eq!(cells_a.difference_count(&cells_b), a.symmetric_difference(&b).count() as u64);
            prop_assert_eq!(cells_a.bounds().left, a.first().unwrap().0);
            prop_assert_eq!(cells_a.bounds().right(), a.last().unwrap().0 + 1);
        }

        #[test]
        fn states_behave_as_a_map(
            mut map in btree_map((-70..70i64, -1..1i64), 1..4u8, 0..60),
            stencil in btree_set((-70..70i64, -1..2i64), 0..60),
            state in 0..3u8,
        ) {
            let painted = Cells::from_map(&map).painted(&Cells::from_points(stencil.clone()), state);
            map.extend(stencil.into_iter().map(|point| (point, state)));
            map.retain(|_, state| *state != 0);
            prop_assert_eq!(&painted, &Cells::from_map(&map));
            for dx in [-64, 0, 5] {
                prop_assert_eq!(painted.clone().into_translated(dx, 2), painted.translated(dx, 2));
            }
            prop_assert_eq!(painted.translated(5, 0).translated(-5, 0).to_map(), map);
        }
    }
}
