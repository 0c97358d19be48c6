//! A set of live cells that is compact for a soup and for two cells far apart.

use crate::bits::ones;
use crate::text::Fault;

/// No coordinate is further from zero than this, so sums and differences cannot overflow.
pub const FARTHEST: i64 = 1 << 60;

/// The most words in a set: 2^30 cells if they are packed.
const MOST_WORDS: usize = 1 << 24;

/// x grows to the right and y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub width: i64,
    pub height: i64,
}

impl Rect {
    pub fn at_origin(width: i64, height: i64) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    /// The first column beyond the rectangle.
    pub fn right(self) -> i64 {
        self.left + self.width
    }

    /// The first row below the rectangle.
    pub fn bottom(self) -> i64 {
        self.top + self.height
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn contains(self, inner: Self) -> bool {
        inner.is_empty() || self.intersection(inner) == inner
    }

    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let width = (self.right().min(other.right()) - left).max(0);
        let height = (self.bottom().min(other.bottom()) - top).max(0);
        Self { left, top, width, height }
    }

    pub fn translated(self, dx: i64, dy: i64) -> Self {
        Self { left: self.left + dx, top: self.top + dy, ..self }
    }
}

/// 64 neighbouring cells of a row. Bit 0 is the leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
}

/// The words that hold a live cell, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells(Vec<Word>);

impl Cells {
    /// Takes words in any order.
    fn from_words(mut words: Vec<Word>) -> Self {
        words.sort();
        let mut cells = Self::default();
        words.into_iter().for_each(|word| cells.push(word));
        cells
    }

    pub fn from_points(points: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let word = |(x, y): (i64, i64)| Word { y, x: x & !63, bits: 1 << (x & 63) };
        Self::from_words(points.into_iter().map(word).collect())
    }

    pub fn words(&self) -> &[Word] {
        &self.0
    }

    /// Each row that has a live cell.
    pub fn rows(&self) -> impl Iterator<Item = &[Word]> {
        self.0.chunk_by(|a, b| a.y == b.y)
    }

    pub fn points(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.iter().flat_map(|word| word.columns().map(|x| (x, word.y)))
    }

    pub fn population(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.bits.count_ones())).sum()
    }

    /// The bounding box, which is empty and at the origin if nothing lives.
    pub fn bounds(&self) -> Rect {
        let Some((first, last)) = self.0.first().zip(self.0.last()) else { return Rect::default() };
        let (mut left, mut right) = (i64::MAX, i64::MIN);
        for word in &self.0 {
            left = left.min(word.x + i64::from(word.bits.trailing_zeros()));
            right = right.max(word.x + 64 - i64::from(word.bits.leading_zeros()));
        }
        Rect { left, top: first.y, width: right - left, height: last.y - first.y + 1 }
    }

    /// Adds a word that is not before the last one.
    #[inline]
    pub fn push(&mut self, word: Word) {
        debug_assert!(self.0.last().is_none_or(|last| (last.y, last.x) <= (word.y, word.x)));
        match self.0.last_mut() {
            Some(last) if (last.y, last.x) == (word.y, word.x) => last.bits |= word.bits,
            _ if word.bits != 0 => self.0.push(word),
            _ => {}
        }
    }

    /// Adds `length` cells from (x, y) rightward, after all that is there.
    #[inline]
    pub fn push_run(&mut self, mut x: i64, y: i64, length: i64) -> Result<(), TooManyCells> {
        if self.0.len() + (length / 64) as usize > MOST_WORDS {
            return Err(TooManyCells);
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
        let mut moved = Self::default();
        for word in &self.0 {
            let (x, y) = ((word.x + dx) & !63, word.y + dy);
            let spread = u128::from(word.bits) << (dx & 63);
            moved.push(Word { y, x, bits: spread as u64 });
            moved.push(Word { y, x: x + 64, bits: (spread >> 64) as u64 });
        }
        moved
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::from_words([self.words(), other.words()].concat())
    }

    /// The number of cells that live in one set and not in the other.
    pub fn difference_count(&self, other: &Self) -> u64 {
        2 * self.union(other).population() - self.population() - other.population()
    }
}

#[derive(Debug)]
pub struct TooManyCells;

impl TooManyCells {
    pub fn at(self, line: u64) -> Fault {
        Fault::at(line, "the pattern is too large: the limit is 2^30 cells, in runs of 64")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::btree_set;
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
    }
}
