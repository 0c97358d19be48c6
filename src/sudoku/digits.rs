//! The values of cells, and sets of them. A value is called a digit even on a board that writes it
//! as a letter or with two figures.

use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, BitOrAssign, RangeInclusive, Sub};

/// A value from 1 to 64, whatever symbol stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// Returns `None` for 0, which stands for an empty cell.
    pub fn new(number: u8) -> Option<Self> {
        NonZeroU8::new(number).map(Self)
    }

    pub fn from_index(index: usize) -> Self {
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The digit's position among all digits, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }

    /// What the digit counts in a sum, from 1.
    pub fn number(self) -> u32 {
        self.0.get().into()
    }
}

/// A set of digits, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub u64);

impl Digits {
    pub const NONE: Self = Self(0);

    pub fn only(digit: Digit) -> Self {
        Self(1 << digit.index())
    }

    /// The digits whose numbers lie in `range`.
    pub fn in_range(range: RangeInclusive<u32>) -> Self {
        let up_to = |number: u32| Self(!u64::MAX.unbounded_shl(number));
        up_to(*range.end()) - up_to(range.start().saturating_sub(1))
    }

    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_pair(self) -> bool {
        (self.0 & self.0.wrapping_sub(1)).is_power_of_two()
    }

    /// The digit, if there is exactly one.
    pub fn single(self) -> Option<Digit> {
        self.0.is_power_of_two().then(|| Digit::from_index(self.0.trailing_zeros() as usize))
    }

    pub fn iter(self) -> impl Iterator<Item = Digit> {
        crate::bits::ones(self.0).map(Digit::from_index)
    }

    /// The numbers of the lowest and the highest digit. The set must not be empty.
    pub fn bounds(self) -> [u32; 2] {
        [self.0.trailing_zeros() + 1, u64::BITS - self.0.leading_zeros()]
    }

    /// Every way to choose `count` of these digits that add up to `total`.
    pub fn combinations(self, count: usize, total: u32) -> Vec<Self> {
        fn choose(from: Digits, count: u32, total: u32, chosen: Digits, found: &mut Vec<Digits>) {
            found.extend((count == 0 && total == 0).then_some(chosen));
            let mut higher = from;
            for lowest in from.iter().take_while(|_| count > 0) {
                let (number, lowest) = (lowest.number(), Digits::only(lowest));
                if count * number > total || count * from.bounds()[1] < total {
                    break;
                }
                higher = higher - lowest;
                choose(higher, count - 1, total - number, chosen | lowest, found);
            }
        }
        let mut found = Vec::new();
        choose(self, count as u32, total, Self::NONE, &mut found);
        found
    }
}

impl FromIterator<Digit> for Digits {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |all, digit| all | Self::only(digit))
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Digits {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
